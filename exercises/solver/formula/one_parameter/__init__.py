"""The constant model and the line through the origin, under a formula loss."""
