"""Characters that a reader cannot see."""
