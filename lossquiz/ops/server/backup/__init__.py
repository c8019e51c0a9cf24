"""Backing up a whole installation while it serves, and restoring it on either database."""
