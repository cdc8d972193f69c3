"""Sound and shape confusion graphs. Nothing here needs torch."""
