"""Fitting a visitor's own data under several losses."""
