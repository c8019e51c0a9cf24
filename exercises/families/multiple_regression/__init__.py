NUMBER = 12
TITLE = "Multiple regression"
