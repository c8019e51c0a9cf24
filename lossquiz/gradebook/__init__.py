"""What staff see of the class's work."""
