"""A line of a working becomes terms and statements: lines -> notation -> meaning -> terms, statements."""
