NUMBER = 11
TITLE = "Convexity"
