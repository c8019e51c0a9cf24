import pytest

from exercises.questions.words import in_words


@pytest.mark.parametrize(
    ("word", "was", "now"),
    [
        (
            "observation",
            "A reading is a **reading**. Readings vary.",
            "An observation is an **observation**. Observations vary.",
        ),
        ("data point", "A reading's loss, in two readings", "A data point's loss, in two data points"),
        (
            "example",
            r"Proofreading $\text{reading}$ `reading` reading",
            r"Proofreading $\text{reading}$ `reading` example",
        ),
        (
            "empirical risk",
            "Average loss: an average loss, two average losses",
            "Empirical risk: an empirical risk, two empirical risks",
        ),
        ("empirical risk", "the average squared loss", "the average squared loss"),
        ("mean squared error", "An average squared loss", "A mean squared error"),
        ("mean squared error", "their average **absolute** losses", "their mean **absolute** errors"),
    ],
)
def test_plurals_capitals_and_articles(word, was, now):
    assert in_words({"text": was}, [word]) == {"text": now}


def test_an_authors_own_text_is_kept():
    asked = {"text": "Meter readings. Sort the readings."}
    assert in_words(asked, ["example"], ["Meter readings."]) == {"text": "Meter readings. Sort the examples."}
