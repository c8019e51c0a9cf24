"""The product and the reference model side by side, with what every action needs."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import count
from types import SimpleNamespace

import time_machine
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

from tests.model.lms import Lms
from tests.model.product import Product, Refused
from tests.model.reference import attempts, drafts
from tests.model.reference.records import WRITTEN, Course, Item, Student, Version, Work
from tests.oracles import right_answers

START = datetime(2027, 3, 26, 9, tzinfo=UTC)  # two days before the clocks change in Berlin
TICK = timedelta(seconds=2)
LATE_DAYS = 2
QUESTIONS = [
    ({"family": "best-slope", "level": 1, "justification": "Why?"}, ["sum-xy", "sum-xx", "slope", "risk", WRITTEN]),
    ({"family": "loss-at-w", "level": 1}, ["residual", "loss", "rival-loss", "winner"]),
]

# Some are likelier than others, so that actions pile up on the same work.
WHO, WHICH = st.sampled_from([0, 0, 0, 0, 1, 1, 2]), st.sampled_from([0, 0, 1])
STAFF = st.sampled_from(["teacher", "assistant"])
ACTIONS = []


def action(weight, when=lambda self: True, **arguments):
    """Offers a method as a step. Hypothesis's own rules are equally likely, and students act far more than staff."""

    def offer(method):
        ACTIONS.append((method.__name__, weight, when, st.fixed_dictionaries(arguments)))
        return method

    return offer


def moment(text):
    return text and datetime.fromisoformat(text)


class World(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.product, self.names = Product(), (f"student{n}" for n in count())
        self.clock = self.product.enter_context(time_machine.travel(START, tick=False))
        self.actor = None  # the student whose step this is
        self.latest = START  # the furthest that the clock has been

    def teardown(self):
        self.product.close()

    def publish(self, policy, draws, secret):
        self.product.add("teacher")
        course = {"title": "Risk", "time_zone": "Europe/Berlin", "late_days": LATE_DAYS}
        self.course_id = self.staff("POST", "/courses", course)["id"]
        self.product.add("assistant", self.course_id, "assistant")
        questions = [*QUESTIONS, QUESTIONS[0]] if draws else QUESTIONS
        body = {"title": "Set", "items": [asked | {"points": 10} for asked, _ in questions], **policy}
        made = self.staff("POST", f"/courses/{self.course_id}/problem-sets", body | ({"draw": 2} if draws else {}))
        self.set_id, self.path = made["id"], f"/problem-sets/{made['id']}"
        self.product.seed(self.set_id, secret)
        self.staff("POST", f"{self.path}/publish")
        ids = [item["id"] for item in self.staff("GET", f"{self.path}/items")["items"]]
        items = {id: Item(id, parts, Fraction(10)) for id, (_, parts) in zip(ids, questions, strict=True)}
        self.course, self.lms = Course(START, None, items), Lms(self.course_id, self.set_id)
        self.take_policy(made)
        for _ in range(3):
            self.enrol()

    def take_policy(self, reply):
        """From the product, whose defaults give way to what was chosen."""
        dates = {name: moment(reply[name]) for name in ("opens_at", "due_at", "released_at")}
        self.course.policy = SimpleNamespace(**reply | dates)

    def enrol(self):
        student = Student(next(self.names), {})
        self.product.add(student.name, self.course_id)
        self.lms.add(student.name, self.product.members[student.name])
        self.learn_questions(student)
        self.course.students.append(student)

    def learn_questions(self, student):
        """Which ones they have depends on the draw, and on what was dropped when theirs were made."""
        student.work = {id: student.work.get(id, Work()) for id in self.product.issue(self.set_id, student.name)}

    def staff(self, method, path, body=None, name="teacher"):
        return self.product.call(name, method, path, body)

    def own(self, student, method, path, body=None):
        self.actor = student
        return self.product.call(student.name, method, path, body)

    def pick(self, who, which):
        student = self.course.students[who]
        return student, self.course.items[list(student.work)[which % len(student.work)]]

    def question_id(self, student, item):
        """For the staff, who need not wait for the student to open it."""
        if versions := student.work[item.id].versions:
            return versions[-1].id
        return self.product.issue(self.set_id, student.name)[item.id]

    def open(self, student, item):
        """The student's current version, which they may be seeing for the first time."""
        versions = student.work[item.id].versions
        if not versions:
            id = self.question_id(student, item)
            versions.append(self.version_of(self.own(student, "GET", f"/questions/{id}")))
        return versions[-1]

    @staticmethod
    def version_of(question):
        options = {p["id"]: [choice["id"] for choice in p["choices"]] for p in question["parts"] if "choices" in p}
        places = max(part.get("places", 0) for part in question["parts"])
        return Version(question["id"], right_answers(question), options, places)

    @contextmanager
    def attempt(self, allowed=None):
        """The model changes only if the product accepts. `allowed` is what the manual says of that, if anything."""
        try:
            yield
        except Refused:
            if allowed:
                raise
        else:
            assert allowed is None or allowed, "This should have been refused."

    def move_clock(self, to):
        self.course.now, self.latest = to, max(self.latest, to)
        self.clock.move_to(to)

    def catch_up(self):
        self.move_clock(self.course.now + timedelta(milliseconds=1))
        self.product.work(self.lms)
        drafts.grade_due_drafts(self.course)
        attempts.keep_promises(self.course)
