NUMBER = 4
TITLE = "Absolute loss"
