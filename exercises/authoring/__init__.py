"""Questions that an instructor writes without code: from a loss, from a template, or on their own data."""
