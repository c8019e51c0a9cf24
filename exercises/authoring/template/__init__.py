"""A version of a template: its values are drawn, and then put into its wording and its keys."""
