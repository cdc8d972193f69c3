"""Findings as people and programs read them, one kind of report in each file."""
