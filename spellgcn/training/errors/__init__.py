"""Make the mistakes that people and machines make, in correct text."""
