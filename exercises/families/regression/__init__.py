NUMBER = 7
TITLE = "Regression and correlation"
