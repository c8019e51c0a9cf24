"""One self-test for all the families. `SEEDS=300 pytest -k best-slope` tries more versions than CI has time for."""

import json
import os
import random
import re
from fractions import Fraction
from itertools import product

import pytest

from exercises.checker.evaluation import evaluate
from exercises.families import LEVELS, catalogue
from exercises.questions.marking import mark
from exercises.questions.model import without_key
from exercises.questions.notation import in_notation, with_letters
from exercises.questions.selftest import faults
from tests.oracles import as_typed, worked_out
from tests.support.versions import versions

SEEDS = int(os.environ.get("SEEDS", 0))
FIRST_FOUR = {"best-slope", "loss-at-w", "best-constant", "risk-parabola"}
PICKED = {"choice", "multi", "order"}
PROOFS = {"blocks", "working"}

every_level = pytest.mark.parametrize(
    ("family", "level"), [(id, level) for id, family in catalogue().items() for level in family.level_names]
)


def tried(family, level, in_ci):
    return versions(family, level, SEEDS or in_ci)


def self_tested(family, level):
    """Naming the slips in a working is slow, so CI does it for one version. The oracles see more."""
    questions = tried(family, level, in_ci=3)
    is_slow = not SEEDS and any(part["kind"] == "working" for part in questions[0]["parts"])
    return questions[:1] if is_slow else questions


def random_values(symbols, chance):
    size = chance.randint(3, 6)
    values = {}
    for name, domain in symbols.items():
        low, high = (1, 9) if domain == "unit" else (1, 70) if "positive" in domain else (-70, 70)
        drawn = [Fraction(top, 1 if domain == "integer" else 11) for top in chance.choices(range(low, high), k=size)]
        values[name] = drawn if "data" in domain else drawn[0]
    return values


def confirm(question):
    answers = worked_out(question)
    for part in question["parts"]:
        where = question["seed"], part["id"], part["key"]
        if part["kind"] in PICKED | PROOFS and part["id"] not in answers:
            continue  # a matter of wording, not of calculation
        answer = answers[part["id"]]
        if callable(answer):
            chance = random.Random(question["seed"])
            for values in (random_values(part["symbols"], chance) for _ in range(4)):
                if (value := evaluate(part["key"], values)) is not None:
                    assert float(value) == pytest.approx(float(answer(**values))), where
        else:
            assert mark(question["parts"], {part["id"]: as_typed(answer)})[part["id"]].verdict == "correct", (
                *where,
                answer,
            )
            if part["kind"] == "number":
                assert float(evaluate(part["key"], {})) == pytest.approx(float(answer), abs=1e-6), where


@every_level
def test_keys_earn_full_marks_mistakes_are_named_and_everything_renders(family, level):
    for question in self_tested(family, level):
        assert not faults(question), question["seed"]
        assert question["hints"]
        assert all(
            part["mistakes"] or part.get("conditions") for part in question["parts"] if part["kind"] not in PICKED
        )


@every_level
def test_a_brute_force_oracle_confirms_each_key(family, level):
    for question in tried(family, level, in_ci=6 if level in LEVELS else 3):
        confirm(question)


@every_level
def test_a_seed_repeats_exactly_and_versions_take_as_many_parts(family, level):
    questions = tried(family, level, in_ci=10)
    assert [catalogue()[family].generate(each["seed"], level) for each in questions] == questions
    assert len({len(question["parts"]) for question in questions}) == 1


@every_level
def test_sixty_seeds_give_different_questions_whose_options_cannot_be_guessed(family, level):
    questions = versions(family, level, 60)
    seen = {
        json.dumps([each["text"], each["data"], each["figures"], [*map(without_key, each["parts"])]])
        for each in questions
    }
    assert len(seen) >= (55 if family in FIRST_FOUR else 12)
    picked = [part for question in questions for part in question["parts"] if part["kind"] in PICKED]
    for id in {part["id"] for part in picked}:
        keys = [part["key"] for part in picked if part["id"] == id]
        assert len(keys) < 20 or max(map(keys.count, keys)) <= 0.8 * len(keys), id


@pytest.mark.parametrize("family", [id for id, family in catalogue().items() if family.options])
def test_every_option_works_at_every_level(family):
    options = catalogue()[family].options
    for seed, (level, *values) in enumerate(product(LEVELS, *(option.values for option in options.values()))):
        question = catalogue()[family].generate(seed, level, dict(zip(options, values, strict=True)))
        assert not faults(question), (level, values)
        confirm(question)


@every_level
def test_the_other_notation_works_and_no_family_takes_its_letters(family, level):
    questions = versions(family, level, 4)
    for question in questions:
        assert with_letters(question, dict.fromkeys("Jmc", "TAKEN")) == question
        assert not {"R", "n", "h", "J", "m", "c"} & set(question["data"])
    for question in questions if SEEDS else questions[-1:]:  # one that the first test has not seen
        assert not faults(in_notation(question, "J, m, c")), question["seed"]


def texts_in(value, field=""):
    if isinstance(value, dict):
        return [pair for name, each in value.items() for pair in texts_in(each, field if field == "given" else name)]
    return [pair for each in value for pair in texts_in(each, field)] if isinstance(value, list) else [(field, value)]


@every_level
def test_a_courses_words_reach_all_the_prose_and_nothing_else(family, level):
    for question in versions(family, level, 3):
        assert in_notation(question, "R, n, h") == question
        worded = in_notation(question, "R, n, h; observation; empirical risk; mean squared error")
        for (field, was), (_, now) in zip(texts_in(question), texts_in(worded), strict=True):
            if field in ("id", "key", "answer", "when", "holds", "given", "family") or not isinstance(was, str):
                assert now == was
            else:
                assert re.findall(r"\$.+?\$", now) == re.findall(r"\$.+?\$", was)
                assert not re.search(r"(?i)\breadings?\b|\baverage (\**(squared|absolute)\** )?loss", now), field
                assert not re.search(r"(?i)\ba \W*(observation|empirical)|\ban \W*mean", now)
        for part in worded["parts"]:
            options = [json.dumps([each["text"], each.get("figure")]) for each in part.get("choices", [])]
            assert len(set(options)) == len(options)
