"""Words that have a recommended spelling."""
