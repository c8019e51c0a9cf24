NUMBER = 3
TITLE = "Constant model, squared loss"
