"""Proofreading files: finding them, reading their prose, reporting and writing back."""
