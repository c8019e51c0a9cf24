"""Proof blocks, against brute force over every order."""

import random
from collections import Counter
from itertools import permutations
from statistics import fmean

import pytest

from exercises.families.shared.draw import Draw
from exercises.families.shared.proofs import Step, blocks, in_order, shown
from exercises.kinds import kind_of
from exercises.kinds.tasks import Essay, Order
from exercises.questions.marking import mark
from exercises.questions.model import without_key
from exercises.questions.selftest import faults_in_part
from tests.exercises.authoring.making import template, version

SHAPES = {
    "chain": in_order(*"PQRSTU"),
    "short": in_order(*"PQRS"),
    "two-lemmas": [
        Step(name, name, after) for name, after in zip("PQRSTU", ["", "P", "", "R", "QS", "T"], strict=True)
    ],
    "loose": [Step(name, name, after) for name, after in zip("PQRST", ["", "", "", "PQR", "S"], strict=True)],
}
WRONG = [("converse", "X", "That is the converse."), ("", "Y", "That is false.")]


def made(shape, seed=1):
    return blocks(Draw(seed, 1, {}, {}), "proof", "Prove it.", SHAPES[shape], WRONG)


def marked(part, texts):
    letters = {choice["text"]: choice["id"] for choice in part["choices"]}
    return mark([part], {"proof": ", ".join(letters[text] for text in texts)})["proof"]


def common_length(one, other):
    row = [0] * (len(other) + 1)
    for each in one:
        above = row[:]
        for at, its in enumerate(other):
            row[at + 1] = above[at] + 1 if each == its else max(row[at], above[at + 1])
    return row[-1]


@pytest.mark.parametrize("shape", SHAPES)
def test_verdict_and_distance_agree_with_every_proof_written_out(shape):
    part, steps, chance = made(shape), SHAPES[shape], random.Random(1)
    texts = {step.name: step.text for step in steps}
    proofs = [
        order
        for order in permutations(texts.values())
        if all(order.index(texts[name]) < order.index(step.text) for step in steps for name in step.after)
    ]
    assert faults_in_part(part, []) == []
    assert all(marked(part, proof).verdict == "correct" for proof in proofs)
    assert isinstance(kind_of(part).lms_task(many_boxes=True), Order if len(proofs) == 1 else Essay)
    for _ in range(100):
        answer = tuple(chance.sample([*texts.values(), "X", "Y"], chance.randint(1, len(steps) + 2)))
        distance = min(len(answer) + len(proof) - 2 * common_length(answer, proof) for proof in proofs)
        sound = max(
            size for size in range(9) for proof in proofs if size <= len(answer) and answer[:size] == proof[:size]
        )
        marking = marked(part, answer)
        assert (marking.verdict == "correct") == (distance == 0)
        assert not distance or f"takes {distance} change" in marking.reason
        assert not distance or marking.marks == "+" * sound + "x" * (sound < len(answer))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_guess_of_any_length_earns_next_to_nothing(shape):
    part, chance = made(shape), random.Random(2)
    texts = [choice["text"] for choice in part["choices"]]
    for length in range(1, len(texts) + 1):
        assert fmean(marked(part, chance.sample(texts, length)).earned for _ in range(100)) < 7


def test_the_nearer_a_proof_the_more_it_earns_and_the_first_fault_is_named():
    part = made("chain")
    short, moved, strayed = (marked(part, texts) for texts in ("PQRST", "PRQSTU", "PQXRSTUY"))
    assert 100 > short.partial > moved.partial == strayed.partial >= 40
    assert (strayed.mistake, strayed.message) == ("converse", "That is the converse.")
    assert f"Block {part['mistakes'][0]['answer'].upper()} is the first" in strayed.reason
    assert (marked(part, "PYX").mistake, marked(part, "PYX").message) == ("", "That is false.")
    assert marked(part, "QX").mistake == ""
    assert shown(part).splitlines()[:2] == ["1. P", "2. Q"]


def test_the_open_part_tells_neither_the_order_nor_what_belongs():
    shown = [without_key(made("short", seed)) for seed in range(300)]
    assert {name for part in shown for name in part} == {"id", "kind", "prompt", "choices"}
    places = Counter((choice["id"], choice["text"]) for part in shown for choice in part["choices"])
    assert len(places) == 36
    assert max(places.values()) < 75


def test_a_part_that_is_easily_guessed_is_refused():
    part = blocks(Draw(1, 1, {}, {}), "proof", "Prove it.", SHAPES["short"])
    assert faults_in_part(part, []) == ["a guess is right 1 time in 24. Add more blocks."]


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ("A\nB\nC", "needs 4 steps"),
        ("A\nB [after 3]\nC\nD\nE", "Step 2 can rest only"),
        ("A\nB [after one]\nC\nD\nE", "Step 2 must be"),
        ("A\nB\nC\nD\nA", "Two blocks are the same"),
    ],
)
def test_an_author_is_told_what_is_wrong_with_the_steps(steps, said):
    with pytest.raises(ValueError, match=said) as raised:
        version(template(key="", part={"kind": "blocks", "steps": steps}))
    assert raised.value.path == ("parts", 0, "steps")
