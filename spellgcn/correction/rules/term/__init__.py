"""The user's terms."""
