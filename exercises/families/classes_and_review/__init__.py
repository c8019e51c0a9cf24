NUMBER = 8
TITLE = "Classes, new data, review"
