import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from exercises.questions.marking import Marking
from lossquiz.grading.scoring import Answer, Policy, score

START = datetime(2027, 1, 1, tzinfo=UTC)
VERDICTS = {"r": Marking("correct"), "w": Marking("incorrect"), "x": Marking("invalid"), "p": None}


def at(minute):
    return START + timedelta(minutes=minute)


def answers(texts):
    """One a minute. The first letter says how each was marked: right, wrong, unreadable or pending."""
    return [Answer(i, "a", text, at(i), VERDICTS[text[0]]) for i, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("texts", "policy", "standings", "right"),
    [
        ("w1 r", Policy(), "COUNTED COUNTED", True),
        ("r w1", Policy(), "COUNTED ALREADY_RIGHT", True),
        ("x x w1 w1 r", Policy(attempts=2), "UNREADABLE UNREADABLE COUNTED REPEATED COUNTED", True),
        ("w1 w2 r", Policy(attempts=2), "COUNTED COUNTED NO_ATTEMPTS", False),
        ("w1 r", Policy(due_at=at(1)), "COUNTED COUNTED", True),
        ("w1 w2 r", Policy(due_at=at(1)), "COUNTED COUNTED LATE", False),
        ("w1 r", Policy(revealed_at=at(1)), "COUNTED AFTER_SOLUTION", False),
        ("p r", Policy(attempts=1), "WAITING WAITING", False),
        ("p r", Policy(attempts=2), "WAITING COUNTED", True),
    ],
)
def test_each_answer_has_its_reason(texts, policy, standings, right):
    part = score(["a"], answers(texts.split()), policy).parts["a"]
    assert [entry.standing.name for entry in part.entries] == standings.split()
    assert part.right is right


def test_an_answer_that_comes_right_by_follow_through_needs_no_second_attempt():
    given = [Answer(i, "a", "7", at(i), VERDICTS[verdict]) for i, verdict in enumerate("wr")]
    assert score(["a"], given, Policy(attempts=1)).credit == 1


def test_wrong_answers_sent_while_closed_cost_no_attempts_once_the_date_is_moved():
    given = [replace(answer, was_late=True) for answer in answers(["w1", "w2", "r"])]
    assert score(["a"], given, Policy(attempts=2, due_at=at(9))).credit == 1


def test_six_sixths_are_exactly_full_marks():
    given = [Answer(1, part, "r", START, VERDICTS["r"]) for part in "abcdef"]
    assert score("abcdef", given, Policy()).credit == 1


def test_the_score_agrees_with_the_rule_in_words_in_whatever_order_it_is_read():
    chance = random.Random(1)
    for _ in range(2000):
        texts = chance.choices(["r", "w1", "w2", "w3", "x"], k=chance.randint(0, 7))
        attempts, due, revealed = chance.choice([None, 1, 2, 3]), chance.randint(0, 8), chance.randint(0, 8)
        in_time = texts[: min(due + 1, revealed)]
        expected = "r" in list(dict.fromkeys(text for text in in_time if text != "x"))[:attempts]
        shuffled = chance.sample(answers(texts), len(texts))
        assert score(["a"], shuffled, Policy(attempts, at(due), at(revealed))).credit == expected
