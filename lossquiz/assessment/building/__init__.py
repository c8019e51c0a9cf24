"""The instructor's side of a problem set: building, publishing and changing it."""
