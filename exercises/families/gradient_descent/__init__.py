NUMBER = 10
TITLE = "Gradient descent"
