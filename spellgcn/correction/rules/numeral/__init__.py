"""Numbers, sums of money, units and document numbers."""
