"""Whether one step is true: by a proof where there is one, and otherwise by a search for an example against it."""
