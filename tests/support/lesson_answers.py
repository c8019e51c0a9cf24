"""The right answers to the lessons' questions, worked out from their wording and written as a student might."""

ANSWERS = {
    "models-and-loss": {"residual": "-2", "average": "6.5", "word": "b", "formula": "(1/n) sum(abs(w x_i - y_i))"},
    "through-the-origin": {
        "expand": "((4 - w)^2 + (2 - 3w)^2)/2",
        "slope": "1.86",
        "turn": "b",
        "feature": "sum(y_i x_i^2)/sum((x_i^2)^2)",
    },
    "constant-model": {"derivative": "2(c - mean(y))", "best": "7", "shifted": "25", "twin": "12, 8"},
    "absolute-loss": {"slope": "1/5", "all": "6 <= h <= 10", "walk": "8.2", "graph": "3"},
    "centre-and-spread": {"mode": "5/8", "midrange": "10", "rescale": "36", "pool": "75"},
    "other-losses": {"costs": "9", "weights": "70", "disguise": "1.5 sum(y_i)/n", "filter": "5"},
    "regression": {
        "partial": "(2/n) sum((a + b x_i - y_i) x_i)",
        "intercept": "3",
        "summary": "-3",
        "units": "20",
        "nested": "b",
    },
    "classes-and-review": {"share": "0.25", "entropy": "ln(5)", "pick": "b", "claim": "b"},
    "derivations-and-proofs": {"split": "n(3ybar - h)", "global": "c", "refute": "b"},
    "gradient-descent": {"steps": "31/5", "range": "0 < α < 0.25", "both": "1.2", "back": "5"},
    "convexity": {"coefficient": "k >= 3", "which": "c", "bound": "12", "rule": "b"},
    "multiple-regression": {"size": "11", "missing": "1", "solve": "(4, 2)", "groups": "-6", "compare": "c"},
    "regularisation": {"ridge": "1.5", "lasso": "-2.5", "fits": "320", "choose": "b"},
    "classification": {"chance": "0.8", "recall": "3/4", "slope": "-0.6", "hinge": "0.7"},
}
