"""Putting things right: exceptions, overrides, regrades, reviews and marking by hand."""
