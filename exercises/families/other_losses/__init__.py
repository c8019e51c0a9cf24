NUMBER = 6
TITLE = "Other losses"
