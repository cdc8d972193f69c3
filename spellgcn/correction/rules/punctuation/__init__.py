"""Punctuation in Chinese prose."""
