"""Putting things right: exceptions, overrides, regrades and reviews."""
