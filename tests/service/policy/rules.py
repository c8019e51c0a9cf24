"""What the tests of the manual's rules share."""

from tests.service.policy.conftest import ok

DUE, LATE, NEXT_WEEK = "2027-03-02T12:00Z", "2027-03-03T12:00Z", "2027-03-09T12:00Z"
EXAM = {"kind": "exam", "minutes": 50, "due_at": "2027-03-01T12:00Z"}
TEN, WRITTEN = [{"points": 10}], [{"justification": "Why?", "points": 10}]


def history(work, student):
    return " ".join(event["text"] for event in work.work(student)["history"])


def override(teacher, asked, points):
    ok(teacher.api(f"{asked.path}/override", {"points": points, "reason": "Why"}))


def slip(asked):
    """A sum that is a little off, and the slope that follows from it."""
    wrong = int(asked.right["sum-xy"]) + 1
    return str(wrong), f"{wrong}/({asked.right['sum-xx']})"
