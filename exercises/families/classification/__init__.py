NUMBER = 14
TITLE = "Logistic and hinge loss"
