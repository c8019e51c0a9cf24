"""Telling people what needs their attention: on their first page, by email and in their calendar."""
