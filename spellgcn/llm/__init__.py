"""The second reader: the user's own large model, held to small fixes of Han characters."""
