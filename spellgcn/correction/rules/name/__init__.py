"""Places and official titles that do not go together."""
