"""Correcting text. With the int8 engine, nothing here needs torch."""
