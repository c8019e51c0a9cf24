"""What the staff read of a class: the gradebook and insight."""
