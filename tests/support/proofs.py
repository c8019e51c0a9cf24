"""R(h) = var(y) + (h − ȳ)², as an author would set it and as students might prove it."""

GIVENS = {
    "symbols": {"h": "real", "y": "data"},
    "let": {"R(h)": "1/n sum((y_i - h)^2)"},
    "goal": "var(y) + (h - ybar)^2",
}
BY_CENTRING = [
    "= 1/n sum(((y_i - ybar) + (ybar - h))^2)  # add and take away the mean",
    "= 1/n sum((y_i - ybar)^2 + 2(y_i - ybar)(ybar - h) + (ybar - h)^2)",
    "= 1/n sum((y_i - ybar)^2) + 2(ybar - h)/n sum(y_i - ybar) + (ybar - h)^2",
    "= 1/n sum((y_i - ybar)^2) + (ybar - h)^2",
    "= var(y) + (h - ybar)^2",
]
BY_EXPANDING = [
    "= 1/n sum(y_i^2 - 2h y_i + h^2)",
    "= 1/n sum(y_i^2) - 2h/n sum(y_i) + h^2",
    "= 1/n sum(y_i^2) - 2h ybar + h^2",
    "= 1/n sum(y_i^2) - ybar^2 + (h - ybar)^2",
    "= var(y) + (h - ybar)^2",
]
WITH_A_SLIP = [
    BY_CENTRING[0],
    *(line.replace("+ (ybar - h)^2", "- (ybar - h)^2") for line in BY_CENTRING[1:4]),
    "= var(y) - (h - ybar)^2",
]
STOPPED_FALSE = ["= 1/n sum(y_i^2 - 2h y_i + h^2)", "= 1/n sum(y_i^2) - 2h/n sum(y_i) + h^2/n"]
LEAP = ["= var(y) + (h - ybar)^2"]
STEPS = ["A square is never negative.", r"So $R(h) \ge \sigma_y^2$.", r"At $h = \bar{y}$ it is 0. [after nothing]"]
STEPS += [r"So the mean is best. [after 2, 3]"]
NEW_LINE = "\n"
DOCUMENT = f"""version = 1

[[questions]]
name = "split-risk"
kind = "template"
title = "Split the risk"
text = "The mean is the best constant under squared loss."

[[questions.parts]]
id = "proof"
kind = "working"
prompt = "Split the risk in two."
symbols = "h, y data"
names = "R(h) = {GIVENS["let"]["R(h)"]}"
start = "R(h)"
goal = "{GIVENS["goal"]}"
lines = '''{NEW_LINE.join(BY_CENTRING)}'''

[[questions.parts]]
id = "why"
kind = "blocks"
prompt = "Why is the mean best?"
steps = '''{NEW_LINE.join(STEPS)}'''
mistakes = [{{ answer = "A flat point is always lowest.", feedback = "It may be highest." }}, {{ answer = "The risk is 0 at the mean.", feedback = "Only if all readings agree." }}]
"""  # noqa: E501
