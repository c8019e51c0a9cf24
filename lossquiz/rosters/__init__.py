"""Bringing a class in and seeing it out: rosters, invitations, a new term, and one person's data."""
