"""Signs that only look like a Han character."""
