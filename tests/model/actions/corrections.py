"""The staff put things right."""

from contextlib import nullcontext
from fractions import Fraction

from hypothesis import strategies as st

from tests.model.checks import Checks, close
from tests.model.reference import points, timing
from tests.model.reference.records import Timing
from tests.model.reference.texts import FAR_OFF
from tests.model.world import STAFF, WHICH, WHO, action

WHY = {"reason": "A reason"}
CORRECTIONS = [None, None, {}, {"risk": {"places": 5}}, {"risk": {"key": FAR_OFF[0]}}, {"risk": {"key": FAR_OFF[1]}}]


class Corrections(Checks):
    @action(3, who=WHO, which=WHICH, given=st.sampled_from([None, None, 0, 3, 7]), by=STAFF)
    def override(self, who, which, given, by):
        student, item = self.pick(who, which)
        path = f"/questions/{self.question_id(student, item)}/override"
        with self.attempt(given is None or (given <= item.worth != 0 and not item.dropped)), self.recorded():
            self.staff("POST", path, WHY | {"points": given}, by)
            student.work[item.id].override = given

    @action(
        2,
        who=WHO,
        which=WHICH,
        by=STAFF,
        when=lambda self: any(version.kept for each in self.course.students for version in each.versions()),
    )
    def lift_kept_points(self, who, which, by):
        student, item = self.pick(who, which)
        with self.attempt(True), self.recorded():
            self.staff("POST", f"/questions/{self.question_id(student, item)}/lift-kept-points", WHY, by)
            for version in student.work[item.id].versions:
                version.kept = {}

    @action(
        3,
        which=WHICH,
        worth=st.sampled_from([None, None, 0, 5, 10, 20]),
        corrections=st.sampled_from(CORRECTIONS),
        may_lower=st.booleans(),
    )
    def regrade(self, which, worth, corrections, may_lower):
        item = list(self.course.items.values())[which]
        worth, corrections = None if self.course.policy.draw else worth, corrections if "risk" in item.parts else None
        with self.attempt():
            body = WHY | {"item": item.id, "points": worth, "corrections": corrections}
            path = f"/regrades/{self.staff('POST', f'{self.path}/regrades', body)['id']}"
            self.catch_up()
            before, outcomes = self.points(), self.staff("GET", path)["outcomes"]
            with self.recorded():
                self.staff("POST", f"{path}/apply", {"may_lower": may_lower})
                with nullcontext() if may_lower else points.keeping_points(self.course, item):
                    points.forget_promises(self.course, item)
                    item.worth = item.worth if worth is None else Fraction(worth)
                    if corrections is not None:
                        risk = corrections.get("risk", {})
                        item.places, item.keys = risk.get("places", 2), {"risk": risk["key"]} if "key" in risk else {}
            self.catch_up()
            for student in self.course.students if item.dropped else ():
                self.learn_questions(student)
            gains = {each["username"]: each["after"] - each["before"] for each in outcomes}
            for name, now in self.points().items():
                assert not may_lower or close(gains.get(name, 0), now - before[name]), "The preview was wrong."
                assert may_lower or now >= before[name], "A regrade lowered a score that was to be kept."

    @action(1, which=WHICH, worth=st.sampled_from([0, 5, 10, 20]))
    def change_a_worth(self, which, worth):
        """In the builder, which keeps nobody's points."""
        item = list(self.course.items.values())[which]
        changed = list(self.course.items.values()) if self.course.policy.draw else [item]
        with self.attempt(), self.recorded():
            self.product.change_worths(self.set_id, [each.id for each in changed], worth)
            with timing.changing_time(self.course, self.course.students):
                for each in changed:
                    each.worth = Fraction(worth)

    @action(2, which=WHICH, weights=st.lists(st.sampled_from([0, 1, 3, 8]), max_size=5))
    def weigh_the_parts(self, which, weights):
        """Overrides and kept points stay as they are, in points."""
        item = list(self.course.items.values())[which]
        named = dict(zip(reversed(item.parts), weights, strict=False))
        path, has_weight = f"{self.path}/items/{item.id}/weights", any(named.get(id, 1) for id in item.parts)
        with self.attempt(has_weight), self.previewed("PUT", path, {"weights": named}):
            item.weights = named

    @action(1, which=WHICH)
    def drop_or_bring_back(self, which):
        item = list(self.course.items.values())[which]
        with self.attempt(), self.previewed("POST", f"/items/{item.id}/drop", WHY | {"dropped": not item.dropped}):
            item.dropped = not item.dropped
            for student in () if item.dropped else self.course.students:
                self.learn_questions(student)

    def _has_time(self, student):
        return timing.timing_now(self.course, student) is Timing.ON_TIME

    @action(1, who=WHO, which=WHICH, for_all=st.sampled_from([False, False, True]))
    def void(self, who, which, for_all):
        student, item = self.pick(who, which)
        path = f"/items/{item.id}/void" if for_all else f"/questions/{self.question_id(student, item)}/void"
        with self.attempt(None if for_all else self._has_time(student)), self.previewed("POST", path, WHY):
            for each in self.course.students if for_all else [student]:
                if item.id in each.work and self._has_time(each):
                    each.work[item.id].versions = []
