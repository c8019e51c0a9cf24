"""The report's two charts. Its bars are drawn in the templates."""

from collections import defaultdict
from collections.abc import Sequence

from exercises.figures import Figure
from lossquiz.insight.scores import QuestionStats
from lossquiz.insight.statistics import BINS, Distribution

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
    """Flagged questions are hollow. Those at about the same place share a label."""
    figure: Figure = {
        "description": "Each question's discrimination against its difficulty. The table has the same values.",
        "x_label": "difficulty: marks lost (%)",
        "y_label": "discrimination",
        "covers": [(0, 0), (100, 1)],
    }
    near = defaultdict(list)
    for question in questions:
        if question.difficulty is not None and question.discrimination is not None:
            x, y = 100 * question.difficulty, question.discrimination
            (figure.setdefault("rings", []) if question.flags else figure.setdefault("points", [])).append((x, y))
            near[round(x / 8), round(y / 0.15)].append((y, x, question.position))
    if numbered:
        figure["notes"] = [
            {"text": ", ".join(str(position) for *_, position in group), "at": max(group)[1::-1]}
            for group in near.values()
        ]
    return figure if near else None
