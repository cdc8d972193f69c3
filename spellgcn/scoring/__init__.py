"""Metrics for spelling correction. Nothing here needs a model."""
