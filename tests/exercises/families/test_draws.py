"""A regrade makes a stored question again from its seed, so no upgrade may change what a seed draws.

`draws.json` was made by release 0.1.0, on NumPy 2.4.6. Add a line for a new family, and never change one.
"""

import json
import statistics
from bisect import bisect
from hashlib import sha256
from pathlib import Path

import pytest

from exercises.authoring.definitions import read_definition
from exercises.authoring.examples import examples
from exercises.authoring.family import family_of
from exercises.authoring.loss.subject import Subject
from exercises.authoring.loss.working import start_working
from exercises.families import LEVELS, catalogue
from exercises.families.shared.draw import OWN_WORKING, Draw

PINNED = json.loads(Path(__file__).with_name("draws.json").read_text())
WITH_OWN_WORKING = {  # every level of these, as of 0.2.0
    "one-parameter-model": "564653c63e9d5955",
    "derive-mean": "9f2520ade0eebd3f",
    "custom-derive": "0a5a3dd5fc7d42b8",
    "normal-equations": "783d10f3e0ee2eef",
}
SEEDS = [0, 2**40 + 1, 3**160, 7**91]  # a student's has 256 bits
AS_RELEASED = {"custom-derive": {"losses": "few"}}  # a migration gives these options to stored items
TABLE = {"x": [row * 7 % 101 for row in range(300)], "y": [row * row % 89 for row in range(300)]}
OWN = {name: examples()[name] for name in ("weighted-slope", "first-template", "stocking-bread", "penalised-slope")}
OWN["own-data"] = read_definition({"kind": "data", "title": "T", "family": "fit-line", **TABLE})


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def drawn(family, level):
    """All but the wording, which may change."""
    return [
        [each["data"], each["given"], [[*map(part.get, ("id", "kind", "symbols", "choices", "key"))] for part in parts]]
        for each in (family.generate(seed, level, AS_RELEASED.get(family.id, {})) for seed in SEEDS)
        for parts in [each["parts"]]
    ]


def of_family(id):
    return digest([drawn(catalogue()[id], level) for level in LEVELS])


def of_own_working(id):
    versions = [catalogue()[id].generate(seed, level) for seed in SEEDS for level in catalogue()[id].level_names]
    return digest([[each["data"], each["given"], [part["key"] for part in each["parts"]]] for each in versions])


def of_own(name):
    working = start_working(Subject.of(OWN[name])) if OWN[name].kind == "loss" else None
    return digest(drawn(family_of("own", OWN[name], working), 2))


def of_stream():
    """Long enough to meet the bell's tail, and each way in which one kind of draw can follow another."""
    return digest(
        [
            [draw.pick(range(2**53)), draw.shuffled(range(size)), [round(x, 8) for x in draw.normal(100)]]
            for draw in (Draw(seed, 1, {}, {}) for seed in SEEDS)
            for size in range(70)
        ]
    )


@pytest.mark.parametrize("id", catalogue())
def test_a_family_draws_what_it_always_has(id):
    assert of_family(id) == PINNED.get(id)


@pytest.mark.parametrize("id", [id for id, family in catalogue().items() if OWN_WORKING in family.level_names])
def test_a_level_of_own_working_does_too(id):
    assert of_own_working(id) == WITH_OWN_WORKING.get(id)


def test_no_family_has_gone():
    assert set(PINNED) - {*OWN, "stream"} == set(catalogue())


@pytest.mark.parametrize("name", OWN)
def test_an_own_question_draws_what_it_always_has(name):
    assert of_own(name) == PINNED[name]


def test_the_stream_is_what_it_always_was():
    assert of_stream() == PINNED["stream"]


def test_noise_is_normal():
    noise = sorted(Draw(1, 1, {}, {}).normal(40_000))
    for x in -3, -1, 0, 0.5, 2:
        assert bisect(noise, x) / len(noise) == pytest.approx(statistics.NormalDist().cdf(x), abs=0.006)
