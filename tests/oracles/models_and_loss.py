import re
from fractions import Fraction
from math import hypot, log
from statistics import fmean

from tests.oracles.brute_force import OTHER, letters, part, risk


def loss_at_w(question, x, y):
    given = question["given"]
    loss, w, rival = given["loss"], Fraction(given["w"]), Fraction(given["rival_w"])
    at = int(re.search(r"x = (\d+)", part(question, "residual")["prompt"])[1])
    winner = min(w, rival, key=lambda slope: risk(loss, x, y, slope))
    return {
        "residual": y[x.index(at)] - w * at,
        "loss": risk(loss, x, y, w),
        "other-loss": risk(OTHER[loss], x, y, w),
        "rival-loss": risk(loss, x, y, rival),
        "rival-other-loss": risk(OTHER[loss], x, y, rival),
        "winner": letters(question, "winner", f"$w = {float(winner):g}$"),
    }


def predict_residual(question, x, y):
    python = re.sub(r"(\d)([x(])", r"\1*\2", question["given"]["model"])
    intercept, at_one = (eval(python, {"x": value}) for value in (0, 1))
    at = int(re.search(r"x = (\d+)", part(question, "prediction")["prompt"])[1])
    prediction = eval(python, {"x": at})
    miss = y[x.index(at)] - prediction
    return {
        "intercept": intercept,
        "slope": at_one - intercept,
        "prediction": prediction,
        "residual": miss,
        "squared": miss * miss,
        "absolute": abs(miss),
        "side": letters(question, "side", "Above" if miss > 0 else "Below"),
    }


def compare_misses(question):
    residuals = {name: [int(miss) for miss in misses.split(",")] for name, misses in question["given"].items()}
    (chosen,) = [name for name in residuals if name in question["parts"][-1]["prompt"]] or [None]
    answers = {}
    for loss in OTHER:
        risks = {name: risk(loss, misses, misses, 0) for name, misses in residuals.items()}
        assert len(set(risks.values())) == len(risks)
        answers[f"rank-{loss}"] = letters(question, f"rank-{loss}", *sorted(risks, key=risks.get))
        answers[loss] = risks.get(chosen)
    return answers | {"single-miss": hypot(*residuals.get(chosen, []))}


def name_the_idea(question):
    loss = {
        r"(y - \hat y)^4": lambda miss: miss**4,
        r"|y - \hat y|^3": lambda miss: abs(miss) ** 3,
        r"\ln(1 + (y - \hat y)^2)": lambda miss: log(1 + miss * miss),
        r"\sqrt{1 + (y - \hat y)^2}": lambda miss: hypot(1, miss),
    }.get(question["given"].get("loss"))

    def average(y, x=None, h=0, w_0=0, w_1=0):
        return fmean(loss(b - (h + w_0 + w_1 * a)) for a, b in zip(x or y, y, strict=True))

    return {"risk": average}
