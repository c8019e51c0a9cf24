"""From sheets of text to a list of people, in two steps: find the table, then read its rows. No database."""
