"""Bringing a class in: rosters from files, and invitations."""
