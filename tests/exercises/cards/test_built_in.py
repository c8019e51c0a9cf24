import math
import random
import re
import statistics
import tomllib
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from exercises.cards import built_in_decks
from exercises.cards.card import checked_side
from exercises.checker.evaluation import evaluate
from exercises.families import catalogue
from exercises.kinds import kind_of
from exercises.lessons import passage_at

WHOLE, *TOPICS = built_in_decks().values()
CARDS = {card.id: card for card in WHOLE.cards}
IDEAS = tomllib.loads(Path(__file__).with_name("ideas.toml").read_text("utf-8"))


def lowest(risk):
    """Where a convex function is least, by ternary search."""
    low, high = -200.0, 200.0
    for _ in range(120):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (low, right) if risk(left) < risk(right) else (left, high)
    return low


def least(risk):
    return risk(lowest(risk))


def slope(function, at):
    return (function(at + 1e-3) - function(at - 1e-3)) / 2e-3


def descend(function, start, size):
    return start - size * slope(function, start)


def mse(y, h):
    return np.mean((y - h) ** 2)


def mae(y, h):
    return np.mean(abs(y - h))


def fitted(r, sigma_x, sigma_y):
    """The slope and the risk of a fit to four points that have those statistics."""
    x, noise = np.array([-1, -1, 1, 1]), np.array([-1, 1, -1, 1])
    x, y = sigma_x * x, sigma_y * (r * x + math.sqrt(1 - r * r) * noise)
    line = np.polyfit(x, y, 1)
    return line[0], mse(y, np.polyval(line, x))


# What each front asks for, by search, by differences or from the definition.
ORACLES = {
    "residual": lambda y, h: y - h,
    "squared-loss": mse,
    "absolute-loss": mae,
    "origin-model": lambda w, x: np.polyval([w, 0], x),
    "origin-risk": lambda w, x, y: mse(y, w * x),
    "best-slope": lambda x, y: lowest(lambda w: mse(y, w * x)),
    "slope-by-hand": lambda: lowest(lambda w: mse(np.array([2, 3, 7]), w * np.array([1, 2, 3]))),
    "squared-risk": mse,
    "squared-derivative": lambda h, y: slope(lambda h: mse(y, h), h),
    "second-derivative": lambda h, y: slope(lambda h: slope(lambda h: mse(y, h), h), h),
    "risk-from-variance": lambda h, mu, sigma: mse(np.array([mu - sigma, mu + sigma]), h),
    "absolute-risk": mae,
    "absolute-derivative": lambda h, y: slope(lambda h: mae(y, h), h),
    "median-by-hand": lambda: least(lambda h: mae(np.array([9, 1, 30, 4, 6]), h)),
    "variance": lambda y: least(lambda h: mse(y, h)),
    "standard-deviation": lambda v: statistics.pstdev([-math.sqrt(v), math.sqrt(v)]),
    "least-absolute-risk": lambda y: least(lambda h: mae(y, h)),
    "zero-one-risk": lambda h, y: np.mean(y != h),
    "lp-loss": lambda y, h, p: np.linalg.norm([y - h], p) ** p,
    "lp-risk": lambda h, p, y: np.linalg.norm(y - h, p) ** p / len(y),
    "midrange": lambda y: lowest(lambda h: max(abs(y - h))),
    "weighted-mean": lambda w, y: lowest(lambda h: sum(w * (y - h) ** 2)),
    "linear-model": lambda w0, w1, x: np.polyval([w1, w0], x),
    "line-risk": lambda w0, w1, x, y: mse(y, np.polyval([w1, w0], x)),
    "intercept-partial": lambda w0, w1, x, y: slope(lambda w0: mse(y, w0 + w1 * x), w0),
    "slope-partial": lambda w0, w1, x, y: slope(lambda w1: mse(y, w0 + w1 * x), w1),
    "best-intercept": lambda w1, x, y: lowest(lambda w0: mse(y, w0 + w1 * x)),
    "slope-from-r": lambda r, sigma_x, sigma_y: fitted(r, sigma_x, sigma_y)[0],
    "risk-from-r": lambda r, sigma_y: fitted(r, 3, sigma_y)[1],
    "cross-entropy": lambda y, p: -math.log(p if y else 1 - p),
    "split-a-sum": lambda a, b, y: sum(a * y + b),
    "descent-update": lambda w, alpha, s: descend(lambda w: s * w, w, alpha),
    "descent-by-hand": lambda: descend(lambda w: (w - 1) ** 2, descend(lambda w: (w - 1) ** 2, 9, 0.25), 0.25),
    "descent-factor": lambda a, alpha: descend(lambda w: a * w**2, 1, alpha),
    "chord-by-hand": lambda: np.interp(5, [2, 6], [3, 11]),
    "scaled-column": lambda w, k: np.polyfit(k * np.arange(3), w * np.arange(3), 1)[0],
    "ridge-slope": lambda x, y, **at: lowest(lambda w: mse(y, w * x) + at["lambda"] * w**2),
    "lasso-threshold": lambda x, y: abs(slope(lambda w: mse(y, w * x), 0)),
    "sigmoid": lambda z: (1 + math.tanh(z / 2)) / 2,
    "score-at-cut": lambda t: lowest(lambda z: np.logaddexp(0, z) - t * z),
    "logistic-slope": lambda w, x, y: slope(lambda w: np.logaddexp(0, w * x) - y * w * x, w),
    "hinge-loss": lambda y, z: 1 - y * z if y * z < 1 else 0,
}


def drawn(rng, card):
    size = rng.randint(2, 7)
    numbers = {
        "real": lambda: rng.randint(-6, 6),
        "positive": lambda: rng.randint(1, 4),
        "unit": lambda: Fraction(rng.randint(1, 9), 10),
        "data": lambda: [rng.choice([-5, -2, -1, 1, 2, 3, 6]) for _ in range(size)],
        "positive-data": lambda: [rng.randint(1, 5) for _ in range(size)],
    }
    values = {name: numbers[domain]() for name, domain in card.typed.get("symbols", {}).items()}
    if "r" in values:
        values["r"] = Fraction(values["r"], 6)
    if card.id == "cross-entropy":
        values["y"] = rng.randint(0, 1)
    if card.typed.get("off_data"):
        values["h"] += Fraction(1, 2)
    return values


MATRICES = {"X": np.array([[1, 2], [-3, 1], [4, 5]]), "y": np.array([7, -2, 3]), "w": np.array([2, -5])}
ON_MATRICES = {
    "matrix-risk": lambda X, y, w: mse(y, X @ w),
    "best-weights": lambda X, y, w: np.linalg.lstsq(X, y)[0],
    "hat-matrix": lambda X, y, w: X @ np.linalg.pinv(X),
}


@pytest.mark.parametrize("id", ON_MATRICES)
def test_a_key_with_matrices_is_true_and_is_graded(id):
    key, expected = CARDS[id].typed["key"], ON_MATRICES[id](**MATRICES)
    written = re.sub(r"\b[Xywn]\b", lambda name: f"({MATRICES.get(name[0], np.array(3)).tolist()})", key)
    part = {"id": id, "kind": "matrix", "key": written, "places": 4, "mistakes": []}
    assert kind_of(part).judge(str(np.atleast_1d(expected).round(4).tolist())).verdict == "correct"
    assert [CARDS[id].mark(answer).verdict for answer in (f"2*({key})/2", f"2*({key})")] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    "card", [card for card in WHOLE.cards if card.typed and card.id not in ON_MATRICES], ids=lambda card: card.id
)
def test_a_typed_key_is_true_and_is_graded(card):
    rng, key = random.Random(card.id), card.typed["key"]
    for _ in range(12):
        values = drawn(rng, card)
        expected = ORACLES[card.id](**{name: np.array(value, float)[()] for name, value in values.items()})
        assert float(evaluate(key, values)) == pytest.approx(expected, abs=1e-5), values
    assert [card.mark(answer).verdict for answer in (f"2*({key})/2", f"({key}) + 1")] == ["correct", "incorrect"]


@pytest.mark.parametrize("group", IDEAS)
def test_each_idea_has_its_card(group):
    for idea, id, words in IDEAS[group]:
        assert words in CARDS[id].front + CARDS[id].back, idea


def test_no_card_is_there_twice_and_each_can_be_shown():
    assert len(WHOLE.cards) == len(CARDS) == len({card.front for card in WHOLE.cards})
    for card in WHOLE.cards:
        assert re.fullmatch(r"[a-z][a-z-]{,63}", card.id)  # a number would be a course's card
        assert checked_side(card.front, "front") == card.front
        assert checked_side(card.back, "back") == card.back.strip()


def test_each_card_leads_to_a_passage_of_the_lessons():
    assert [card.id for card in WHOLE.cards if passage_at(card.passage) is None] == []


def test_each_topic_has_a_deck():
    assert [deck.title for deck in TOPICS] == list(dict.fromkeys(family.topic for family in catalogue().values()))
