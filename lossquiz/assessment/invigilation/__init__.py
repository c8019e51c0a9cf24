"""Watching over an exam while it runs."""
