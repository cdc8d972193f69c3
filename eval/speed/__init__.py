"""The measurements of time and memory. Run them with `python -m eval.speed`."""
