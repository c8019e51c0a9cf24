NUMBER = 5
TITLE = "Centre and spread"
