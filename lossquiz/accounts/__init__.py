"""People: signing in, passwords, API tokens and the administrator's pages."""
