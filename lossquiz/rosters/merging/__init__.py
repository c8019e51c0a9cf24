"""Making one person of two accounts in a course."""
