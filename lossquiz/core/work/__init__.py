"""Background work that survives crashes: rows that say what is to do, and the sweeper that sees it done."""
