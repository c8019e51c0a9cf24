"""Follow-through for a part that is dragged."""

from exercises.questions.model import Part


def following(dragged: Part, place: str) -> Part:
    """Also right within a step of `place`, a formula in the earlier answers."""
    step = dragged["handle"]["step"]
    return {**dragged, "follows": [{"answer": f"[{place} - {step}, {place} + {step}]"}]}
