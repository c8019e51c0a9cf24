import re

import pytest

from exercises.families import catalogue
from exercises.lessons import content_of, lessons
from exercises.questions.marking import mark
from exercises.questions.selftest import faults
from tests.support.lesson_answers import ANSWERS

each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.slug)

# Worked out on paper from each example's readings.
WORKED = {
    "models-and-loss": [r"\frac{10}{4} = 2.5", r"\frac{6}{4} = 1.5", r"\frac{14.5}{4} = 3.625", r"\frac{5}{4} = 1.25"],
    "through-the-origin": ["7.5w^2 - 24w + 20.25", "7.5 (w - 1.6)^2 + 1.05", r"98 / 130 \approx 0.75"],
    "constant-model": ["60 / 5 = 12", "54 + (9 - 12)^2 = 63", "absolute loss is 5,"],
    "absolute-loss": ["$[5, 7]$", "−1, −2/3, 0, 1/3, 2/3, 1", r"= \frac{13}{3}"],
    "centre-and-spread": ["is 0.6.", "of 3.6.", "is 23.6,", "by 6.5.", "goes to 33,", "to 76."],
    "other-losses": ["h^* = 30", "8, 0, 12, 4, 30", "is 10.8.", "13.2 pounds"],
    "regression": ["3 / 2 = 1.5", r"5 - 1.5 \times 3 = 0.5", r"\approx 0.87", "(1 - 0.75) = 1.5"],
    "classes-and-review": [r"\approx 0.51", r"\approx 0.31", r"\approx 1.23", r"\approx 0.56"],
    "derivations-and-proofs": ["the mean 4 and the variance 9.5", "(6 - 4)^2 = 13.5"],
    "gradient-descent": ["5w^2 - 25w + 32.5", "(-25) = 1.25", "(-12.5) = 1.875", "$w^* = 2.5$ by $0.5$", "above $0.2$"],
    "convexity": ["$[3, 5.5]$", r"\times 0.5 = 8$"],
    "multiple-regression": ["w^* = (20, 2, 2)", "e = (-1, 3, -3, 1)", "20 / 4 = 5", "rises to 9.", "variance, 29."],
    "regularisation": ["$b/a = 2$", r"5/(2.5 + 5) \approx 0.67", "(5 - 5/2)/2.5 = 1$", r"\ge 10$", "are 8, 6 and 8."],
    "classification": [r"R'(0) = -\frac{1}{3}", "$w = 0.5$", r"R \approx 0.59", r"w^* \approx 0.76", "$[0.5, 1]$"],
}


def blocks(lesson):
    return [block for section in content_of(lesson).sections for block in section.blocks]


def test_there_is_a_lesson_for_each_topic_in_order():
    topics = dict.fromkeys(family.topic for family in catalogue().values())
    assert [lesson.topic for lesson in lessons()] == list(topics)


@each_lesson
def test_a_lesson_predicts_shows_explains_asks_and_sums_up(lesson):
    content, kinds = content_of(lesson), [block.kind for block in blocks(lesson)]
    assert kinds[:3] == ["prose", "prediction", "live"]
    assert kinds.count("outcome") == 1
    assert sorted(block.value.part["id"] for block in blocks(lesson) if block.kind == "ask") == sorted(lesson.asked)
    assert [section.anchor for section in content.sections[-2:]] == ["example", "uses"]
    assert len(content.card) >= 5


@each_lesson
def test_the_text_renders_and_each_question_passes_the_self_test(lesson):
    content = content_of(lesson)
    texts = [block.value for block in blocks(lesson) if block.kind == "prose"]
    texts += [ask.why for ask in content.asks.values()]
    texts += [f"{name} ${formula}$ {note}" for name, formula, note in content.card]
    stills = [block.value for block in blocks(lesson) if block.kind == "still"]
    parts = [ask.part for ask in content.asks.values()]
    whole = {"text": "", "solution": "", "hints": texts, "figures": stills, "solution_figures": [], "parts": parts}
    assert faults(whole) == []
    assert not re.search(r"@|:::|\{#", " ".join(texts))
    assert {mistake["id"] for part in parts for mistake in part["mistakes"]} <= set(lesson.headings)


@each_lesson
def test_answers_worked_out_apart_are_marked_right(lesson):
    marked = mark([content_of(lesson).asks[id].part for id in lesson.asked], ANSWERS[lesson.slug])
    assert {id: marking.verdict for id, marking in marked.items()} == dict.fromkeys(lesson.asked, "correct")


@each_lesson
def test_the_worked_example_has_the_right_numbers(lesson):
    (example,) = content_of(lesson).sections[-2].blocks
    assert [line for line in WORKED[lesson.slug] if line not in example.value] == []
