"""What the families about a constant prediction share."""

MODEL = "The model predicts one constant $h$ for every reading."
CENTRE = {"squared": "mean", "absolute": "median", "zero-one": "mode", "max": "midrange"}
