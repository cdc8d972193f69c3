"""Measurements of the product. Run each from the repository's root, as in `python -m eval.accuracy`."""
