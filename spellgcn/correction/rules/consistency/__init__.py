"""Words that have more than one spelling."""
