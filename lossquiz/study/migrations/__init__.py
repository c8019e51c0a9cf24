"""One folder for each label under which 0.1.0 made the tables. Databases and backups know them by those labels."""
