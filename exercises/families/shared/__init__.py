"""What the families share: drawing data, writing numbers, building parts, stories and common mistakes."""
