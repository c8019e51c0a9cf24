"""Questions without end, which never change a grade."""
