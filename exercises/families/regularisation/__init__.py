NUMBER = 13
TITLE = "Regularisation and validation"
