"""The line with an intercept, under a formula loss."""
