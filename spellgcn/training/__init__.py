"""Training. `recipe` is light; the rest needs the train extra."""
