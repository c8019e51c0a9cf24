"""What the checker and the solver share: exact and interval numbers, roots, and the functions of a formula."""
