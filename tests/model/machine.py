"""The search. To add a feature: teach `reference` its rule, and give it an `@action` in `actions`."""

from collections import Counter
from datetime import timedelta

from hypothesis import HealthCheck, Phase, settings
from hypothesis import seed as seeded
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from tests.model.actions.clock import Clock
from tests.model.actions.corrections import Corrections
from tests.model.actions.marking import Marking
from tests.model.actions.people import People
from tests.model.actions.sittings import Sittings
from tests.model.actions.students import USUAL
from tests.model.reference import points, timing, windows
from tests.model.world import ACTIONS, START, TICK, WHICH, WHO

STEPS_A_HISTORY = 80
DUE = {"due_at": START + timedelta(hours=3)}
EXAM = {"kind": "exam", "minutes": 50}
POLICIES = [
    DUE,
    DUE | EXAM,
    DUE | {"late_window": 2},
    DUE | {"attempts": 1},
    DUE | {"attempts": 2, "penalty": 25, "versions": 3, "late_window": 1},
    DUE | {"attempts": None, "counts": "last", "versions": 3, "late_window": 1},
    DUE | {"verdicts": "after_close", "late_window": 1},
    DUE | EXAM | {"attempts": 2},
    DUE | EXAM | {"verdicts": "on_release", "solutions": "on_release"},
    EXAM,
    {},
]


class Machine(Marking, Clock, Sittings, Corrections, People):
    counts = Counter()

    @initialize(
        policy=st.sampled_from(POLICIES),
        draws=st.sampled_from([False] * 4 + [True]),
        secret=st.integers(0, 9),
        first=st.lists(st.tuples(WHO, WHICH, USUAL), max_size=2),
    )
    def begin(self, policy, draws, secret, first):
        self.publish(policy, draws, secret)
        self.lag, self.marks, self.insights, self.phase = 0, [], [], None
        self.pages = 0
        for answer in first:  # or a history in which no student acts would show little
            self.answer(*answer)
        self.counts.update(histories=1, steps=-1)

    def next_steps(self):
        offered = [(name, arguments) for name, weight, when, arguments in ACTIONS if when(self) for _ in range(weight)]
        return st.sampled_from(offered).flatmap(lambda chosen: st.tuples(st.just(chosen[0]), chosen[1]))

    @rule(step=st.runner().flatmap(next_steps))
    def act(self, step):
        (name, arguments), self.actor = step, None
        getattr(self, name)(**arguments)

    @invariant()
    def agrees_with_the_model(self):
        self.counts.update(steps=1)
        next_step = self.course.now.replace(microsecond=0) + TICK
        self.move_clock(next_step - TICK / 4)
        self.product.is_lagging, self.lag = self.lag > 0, self.lag - 1
        for student in self.course.students:
            student.has_begun = points.has_begun(self.course, student)
        self.product.left_out = {each.name for each in self.course.students if not windows.is_given(self.course, each)}
        if not self.product.is_lagging:
            self.catch_up()
        self.compare()
        self.move_clock(next_step)

    def compare(self):
        """Unless nothing was written and no deadline has passed, when all would read as it did."""
        course, is_ahead = self.course, self.course.now == self.latest
        times = [(timing.timing_now(course, each), timing.is_withheld(course, each)) for each in course.students]
        phase, self.phase = self.phase, (times, is_ahead, self.product.is_lagging)
        if phase == self.phase and not self.product.has_written:
            return
        self.counts.update(comparisons=1)
        self.check_gradebook()
        if not self.product.is_lagging:
            for student in [self.actor] if self.actor and phase == self.phase else course.students:
                self.check_pages(student)
            self.check_insight()
            if is_ahead:  # scores are stamped, so the outbox waits for a clock that stepped back
                self.check_lms()
        self.product.has_written = False


def search(seed, histories, *, shrinks=True):
    phases = [Phase.generate, Phase.shrink] if shrinks else [Phase.generate]
    chosen = settings(
        max_examples=histories,
        stateful_step_count=STEPS_A_HISTORY,
        phases=phases,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seeded(seed)(lambda: Machine()), settings=chosen)
