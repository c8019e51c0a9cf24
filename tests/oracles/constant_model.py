from tests.oracles.brute_force import OTHER, best_constants, risk


def best_constant(question, y):
    loss, ones = question["given"]["loss"], [1] * len(y)
    best, other_best = best_constants(loss, y), best_constants(OTHER[loss], y)
    h, other_h = (best[0] + best[-1]) / 2, (other_best[0] + other_best[-1]) / 2
    return {
        "constant": best[0],
        "risk": risk(loss, ones, y, h),
        "other-constant": other_best[-1],
        "other-risk": risk(OTHER[loss], ones, y, other_h),
        "risk-swapped": risk(loss, ones, y, other_h),
        "other-risk-swapped": risk(OTHER[loss], ones, y, h),
    }
