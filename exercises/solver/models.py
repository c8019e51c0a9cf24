"""The three models, and where their parameters are sought."""

PARAMETERS = {"constant": ("h",), "origin": ("w",), "line": ("w0", "w1")}
PREDICTIONS = {"constant": "h", "origin": "w x", "line": "w0 + w1 x"}
DOMAINS = ("real", "positive")


def check_model(model: str, domain: str) -> None:
    if model not in PARAMETERS:
        raise ValueError(f"The model must be one of {', '.join(PARAMETERS)}.")
    if domain not in DOMAINS:
        raise ValueError(f"The domain must be {' or '.join(DOMAINS)}.")
    if domain == "positive" and model == "line":
        raise ValueError("A positive domain is for the one-parameter models, constant and origin.")
