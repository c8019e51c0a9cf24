"""Time passes or steps back, and the workers fall behind."""

from datetime import timedelta

from hypothesis import strategies as st

from tests.model.reference import timing
from tests.model.world import TICK, WHO, World, action


class Clock(World):
    @action(16, minutes=st.sampled_from([1, 10, 10, 25, 25, 60, 20 * 60, -1, -15]))
    def wait(self, minutes):
        """Never back into an exam whose time ran out: only a hand-in is promised to outlast that."""
        course, to = self.course, self.course.now + timedelta(minutes=minutes)
        ends = [timing.due_at(course, each) for each in course.students if course.is_exam and not each.handed_in_at]
        if not any(end and to <= end < course.now for end in ends):
            self.move_clock(to)

    @action(5, who=WHO, ticks=st.sampled_from([-3, -1, 0, 1, 100]))
    def reach_a_deadline(self, who, ticks):
        """With -1, the next action comes at its very moment."""
        student = self.course.students[who]
        deadlines = timing.due_at(self.course, student), timing.closes_at(self.course, student)
        if ahead := [each for each in deadlines if each and each > self.course.now]:
            self.move_clock(ahead[0] + ticks * TICK)

    @action(4, steps=st.integers(1, 4), when=lambda self: not self.product.is_lagging)
    def workers_lag(self, steps):
        self.product.is_lagging, self.lag = True, steps
