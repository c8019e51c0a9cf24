"""The lessons' pages, and each reader's progress through them."""
