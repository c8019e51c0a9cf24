NUMBER = 1
TITLE = "Models and loss"
