"""The pages where students find their work and answer it."""
