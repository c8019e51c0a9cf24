NUMBER = 2
TITLE = "Line through the origin"
