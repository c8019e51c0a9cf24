"""Handwritten work: pages that a student attaches to a written answer."""
