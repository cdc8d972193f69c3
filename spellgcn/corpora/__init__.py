"""Readers for sentence pairs, prose and predictions. Nothing here needs torch."""
