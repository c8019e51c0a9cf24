"""A generated question as plain data, and the marking of one response to it."""
