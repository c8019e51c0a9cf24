"""The few texts that students type here, and which of them are right."""

from fractions import Fraction

from tests.model.reference.records import WRITTEN

UNREADABLE = "(("
UNFINISHED = "54321"  # stands for a working that leaps or stops short
FAR_OFF = "98765", "87654", "76543", "65432", UNFINISHED
# Per cent. The search has the product's numbers give this part credit.
PARTLY_RIGHT = {"76543": 30, "65432": 90, UNFINISHED: 40}


def typed(version, part, manner, now):
    """`close` is a slip in the first sum, what follows from it, or a risk that is right to two places."""
    if part == WRITTEN:
        return f"Because it is {now}"
    right = version.right[part]
    if manner in ("right", "unreadable"):
        return right if manner == "right" else UNREADABLE
    if part in version.options:
        wrong = [option for option in version.options[part] if option != right]
        return wrong[manner == "close"]
    if manner == "close":
        return _close(version, part)
    return FAR_OFF[manner]


def _close(version, part):
    right = Fraction(version.right[part])
    match part:
        case "sum-xy":
            return str(right + right // 5)
        case "slope":
            return str(Fraction(_close(version, "sum-xy")) / Fraction(version.right["sum-xx"]))
        case "risk":
            return f"{float(right) + 0.002:.3f}"
    return FAR_OFF[0]


def is_readable(text, *, is_final=True):
    """Unfinished work is an answer only if the student cannot be told to go on with it."""
    return text not in ("", UNREADABLE) and (is_final or text != UNFINISHED)


def is_right(item, version, part, text, followed):
    """`followed` has the student's own answers to the earlier parts."""
    if part in item.keys:
        return text == item.keys[part]
    if text == version.right[part]:
        return True
    if part == "risk":
        return text == _close(version, part) and min(version.places, item.places) <= 2
    if part == "slope":
        sums = followed.get("sum-xy"), followed.get("sum-xx", version.right["sum-xx"])
        return text == _close(version, part) and sums == (_close(version, "sum-xy"), version.right["sum-xx"])
    return False
