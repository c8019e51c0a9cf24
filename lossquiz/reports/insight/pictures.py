"""The report's two charts. Its bars are drawn in the templates."""

from collections.abc import Sequence

from exercises.figures import Figure, Note, Point
from lossquiz.reports.insight.scores import QuestionStats
from lossquiz.reports.insight.statistics import BINS, Distribution

_WIDTH = 100 // BINS


def histogram(scores: Distribution) -> Figure | None:
    if scores.median is None:
        return None
    columns = [(place * _WIDTH, (place + 1) * _WIDTH, count) for place, count in enumerate(scores.bins)]
    counts = ", ".join(f"{count} from {low} to {high}%" for low, high, count in columns if count)
    return {
        "description": f"A histogram of the students' scores: {counts}.",
        "x_label": "score (%)",
        "y_label": "students",
        "columns": list(columns),
        "pins": [{"label": "median", "x": 100 * scores.median}],
    }


def question_map(questions: Sequence[QuestionStats], numbered: bool) -> Figure | None:
    """The chart of each question's discrimination against its difficulty. Flagged questions are hollow."""
    places: list[tuple[QuestionStats, Point]] = [
        (each, (100 * each.difficulty, each.discrimination))
        for each in questions
        if each.difficulty is not None and each.discrimination is not None
    ]
    if not places:
        return None
    return {
        "description": "Each question's discrimination against its difficulty. The table has the same values.",
        "x_label": "difficulty: marks lost (%)",
        "y_label": "discrimination",
        "covers": [(0, 0), (50, 1)],
        "points": [place for question, place in places if not question.flags],
        "rings": [place for question, place in places if question.flags],
        "notes": _numbers(places) if numbered else [],
    }


def _numbers(places: list[tuple[QuestionStats, Point]]) -> list[Note]:
    """Labels the chart's points. Those that are too close for a label each share the highest one's."""
    notes: list[Note] = []
    for question, (x, y) in sorted(places, key=lambda place: -place[1][1]):
        if near := [note for note in notes if abs(note["at"][0] - x) < 6 and note["at"][1] - y < 0.14]:
            near[0]["text"] += f", {question.position}"
        else:
            notes.append({"text": str(question.position), "at": (x, y)})
    return notes
