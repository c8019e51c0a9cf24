import re
from fractions import Fraction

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
