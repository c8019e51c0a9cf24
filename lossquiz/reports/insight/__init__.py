"""What the class's answers show."""
