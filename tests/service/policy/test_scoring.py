import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import permutations

import pytest

from exercises.questions.marking import Marking
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.rulings import Ruling
from lossquiz.assessment.grading.scoring import Work, score
from lossquiz.assessment.problemsets.terms import Terms, Timing

START = datetime(2027, 1, 1, tzinfo=UTC)
VERDICTS = {"r": Marking("correct"), "w": Marking("incorrect"), "x": Marking("invalid"), "p": None}
VERDICTS |= {"h": Marking("incorrect", partial=50), "q": Marking("incorrect", partial=25)}


def at(minute):
    return START + timedelta(minutes=minute)


def answers(texts):
    """One a minute. The first letter says how each was marked: right, wrong, unreadable, pending, half or
    a quarter right. `!` is a draft.
    """
    return [Answer(i, "a", text, at(i), VERDICTS[text[0]], from_draft="!" in text) for i, text in enumerate(texts)]


def due(minute, closes=None, **terms):
    return Terms(due_at=at(minute), closes_at=at(closes or minute), late_credit=75, **terms)


@pytest.mark.parametrize(
    ("texts", "terms", "standings", "credit"),
    [
        ("w1 r", Terms(), "COUNTED COUNTED", 1),
        ("r w1", Terms(), "COUNTED ALREADY_RIGHT", 1),
        ("x x w1 w1 r", Terms(attempts=2), "UNREADABLE UNREADABLE COUNTED REPEATED COUNTED", 1),
        ("w1 w2 r", Terms(attempts=2), "COUNTED COUNTED NO_ATTEMPTS", 0),
        ("w1 r", due(1), "COUNTED COUNTED", 1),
        ("w1 w2 r", due(1), "COUNTED COUNTED LATE", 0),
        ("w1 w2 r", due(1, 5), "COUNTED COUNTED COUNTED", 0.75),
        ("p r", Terms(attempts=1), "WAITING WAITING", 0),
        ("p r", Terms(attempts=2), "WAITING COUNTED", 1),
        ("w1 x w1 w2 r", Terms(penalty=25), "COUNTED UNREADABLE REPEATED COUNTED COUNTED", 0.5),
        ("w1 w2 r", Terms(penalty=60), "COUNTED COUNTED COUNTED", 0),
        ("r w1", Terms(last_counts=True), "COUNTED COUNTED", 0),
        ("r w1 r x", Terms(last_counts=True, attempts=2), "COUNTED COUNTED COUNTED UNREADABLE", 1),
        ("r w1", due(0, 5, last_counts=True), "COUNTED ALREADY_RIGHT", 1),
        ("r w!", Terms(last_counts=True), "COUNTED ALREADY_RIGHT", 1),
        ("w! r", Terms(attempts=1, penalty=50), "WRONG_DRAFT COUNTED", 1),
        ("w1 r!", Terms(attempts=1), "COUNTED NO_ATTEMPTS", 0),
        ("q h q2 h", Terms(), "COUNTED COUNTED COUNTED REPEATED", 0.5),
        ("h q", Terms(last_counts=True), "COUNTED COUNTED", 0.25),
        ("q h", Terms(attempts=1), "COUNTED NO_ATTEMPTS", 0.25),
        ("w1 h", Terms(penalty=25), "COUNTED COUNTED", 0.375),
        ("w1 w2 h", due(1, 5), "COUNTED COUNTED COUNTED", 0.375),
        ("h r w1", Terms(penalty=75), "COUNTED COUNTED ALREADY_RIGHT", 0.5),
        ("h! q", Terms(attempts=1), "WRONG_DRAFT COUNTED", 0.5),
    ],
)
def test_each_answer_has_its_reason(texts, terms, standings, credit):
    scored = score(Work("a", answers(texts.split()), terms))
    assert [entry.standing.name for entry in scored.entries] == standings.split()
    assert scored.credit == credit


@pytest.mark.parametrize(
    ("texts", "terms", "followed"),
    [
        ("w1 w2 x", Terms(), "w2"),
        ("w1 w2 w1", Terms(attempts=2), "w1"),
        ("w1 w2 w3", Terms(attempts=2), "w2"),
        ("r w1", Terms(), "r"),
        ("r w1", Terms(last_counts=True), "w1"),
        ("w1 w2!", Terms(), "w2!"),
    ],
)
def test_only_an_answer_that_counts_is_followed(texts, terms, followed):
    assert score(Work("a", answers(texts.split()), terms)).parts["a"].standing.text == followed


def test_part_credit_solves_nothing_is_withheld_and_waits_on_new_numbers():
    work = Work("a", answers(["h"]), Terms(attempts=3, option_attempts=1))
    scored = score(work)
    assert (scored.right, scored.parts["a"].attempts_left) == (0, 2)
    assert scored.reasons == ["(a): 50% of the credit, for being partly right."]
    assert score(work.without_verdicts()).credit == 0
    assert score(work.after(score(replace(work, answers=answers(["q"]))))).credit == 0.25


def test_an_answer_that_comes_right_by_follow_through_needs_no_second_attempt():
    given = [Answer(i, "a", "7", at(i), VERDICTS[verdict]) for i, verdict in enumerate("wr")]
    assert score(Work("a", given, Terms(attempts=1, penalty=50))).credit == 1


@pytest.mark.parametrize(("told", "credit"), [(Timing.CLOSED, 0), (Timing.FORGIVEN, 1), (Timing.OVER, 0)])
def test_what_an_extension_makes_of_answers_that_were_checked_for_free(told, credit):
    given = [replace(answer, told=told) for answer in answers(["w1", "w2", "r"])]
    assert score(Work("a", given, due(9, attempts=2))).credit == credit


@pytest.mark.parametrize(
    ("texts", "standings", "credit"),
    [
        ("r w1 w2", "REPLACED REPLACED COUNTED", 0),
        ("w1 r! x", "REPLACED COUNTED UNREADABLE", 1),
        ("r w!", "REPLACED COUNTED", 0),
        ("r w1 r r", "REPLACED REPLACED COUNTED REPEATED", 1),
    ],
)
@pytest.mark.parametrize("terms", [Terms(last_counts=True), Terms(attempts=1, penalty=50)])
def test_blind_answers_are_one_answer_whatever_the_terms_become(texts, standings, credit, terms):
    scored = score(Work("a", [replace(answer, is_blind=True) for answer in answers(texts.split())], terms))
    assert ([entry.standing.name for entry in scored.entries], scored.credit) == (standings.split(), credit)


def test_six_sixths_are_exactly_full_marks():
    given = [Answer(1, part, "r", START, VERDICTS["r"]) for part in "abcdef"]
    assert score(Work("abcdef", given, Terms())).credit == 1


def test_three_right_answers_sent_late_under_a_75_per_cent_rule_give_75_per_cent():
    scored = score(
        Work("abc", [Answer(i, part, "r", at(i + 1), VERDICTS["r"]) for i, part in enumerate("abc")], due(0, 9))
    )
    assert scored.credit == Fraction(3, 4)
    assert scored.reasons == ["(a), (b), (c): 75% of the credit, for being late."]


OVERRIDE, LIFT, KEEP = Ruling(Fraction(3)), Ruling(None), Ruling(Fraction(0), is_floor=True, parts={"b": Fraction(4)})


@pytest.mark.parametrize(
    ("rulings", "points"),
    [
        ([], 5),
        ([KEEP], 9),
        ([KEEP, KEEP], 9),
        ([KEEP, OVERRIDE], 3),
        ([KEEP, LIFT], 9),
        ([Ruling(Fraction(6), True)], 6),
    ],
)
def test_rulings_hold_in_any_order(rulings, points):
    for order in permutations(rulings):
        assert score(Work("ab", answers(["r"]), Terms(), worth=Fraction(10), rulings=order)).credit * 10 == points


def test_the_score_agrees_with_the_rule_in_words_in_whatever_order_it_is_read():
    chance = random.Random(1)
    for _ in range(3000):
        texts = chance.choices(["r", "w1", "w2", "w3", "x"], k=chance.randint(0, 7))
        attempts, penalty = chance.choice([None, 1, 2, 3]), chance.choice([0, 20])
        on_time, closes = sorted(chance.choices(range(1, 9), k=2))
        in_time = texts[: closes + 1]
        tried = list(dict.fromkeys(text for text in in_time if text != "x"))[:attempts]
        expected = 0
        if "r" in tried:
            expected = Fraction(100 - penalty * tried.index("r"), 100) * (
                1 if texts.index("r") <= on_time else Fraction(3, 4)
            )
        shuffled = chance.sample(answers(texts), len(texts))
        terms = due(on_time, closes, attempts=attempts, penalty=penalty)
        assert score(Work("a", shuffled, terms)).credit == expected


def test_whatever_comes_late_or_as_a_draft_lowers_nothing():
    chance = random.Random(2)
    for _ in range(2000):
        texts = chance.choices(["r", "r2", "w1", "w2", "x"], k=chance.randint(1, 5))
        more = chance.choices(["r", "r!", "w1", "w3", "w!"], k=3)
        rules = {"attempts": chance.choice([None, 2]), "penalty": 30, "last_counts": chance.random() < 0.5}
        late, open_ = due(len(texts) - 1, 99, **rules), due(99, **rules)
        before = score(Work("a", answers(texts), late)).credit
        assert score(Work("a", answers(texts + more), late)).credit >= before
        assert score(Work("a", answers(texts + [text for text in more if "!" in text]), open_)).credit >= before


def test_without_verdicts_right_and_wrong_work_score_alike():
    right, wrong = ([Answer(i, "a", str(i % 2), at(i), VERDICTS[v]) for i, v in enumerate(vs)] for vs in ("rwr", "wwr"))
    terms = Terms(last_counts=True)
    shown = [
        score(Work("a", given, terms, rulings=[Ruling(Fraction(1))]).without_verdicts()) for given in (right, wrong)
    ]
    assert shown[0].entries == shown[1].entries
    assert [(each.credit, each.reasons) for each in shown] == [(0, [])] * 2
