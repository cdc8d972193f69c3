"""Offsets as browsers and LanguageTool count them."""

from itertools import accumulate


def utf16_offsets(text: str) -> list[int]:
    """For each offset into `text`, its end included, the same place in UTF-16 units."""
    return [0, *accumulate(1 + (char > "\uffff") for char in text)]
