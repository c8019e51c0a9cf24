"""Written answers: pages, equal answers, marks and rubrics."""

from fractions import Fraction
from io import BytesIO
from math import floor

from hypothesis import strategies as st
from PIL import Image

from tests.model.actions.students import Students
from tests.model.reference import drafts
from tests.model.reference.marks import percent_of, worth_of
from tests.model.reference.records import WRITTEN
from tests.model.world import STAFF, WHO, action

MARKS = st.sampled_from([0, 50, 100]) | st.lists(st.integers(0, 2), max_size=2)
POINTS = st.sampled_from(["-3", "-0.5", "0.75", "2"])


def _can_mark(self):
    return not self.product.is_lagging and self.has_marking


class Marking(Students):
    def _with_rubric(self):
        return [item for item in self.course.items.values() if item.rubric]

    def _versions(self):
        return {version.id: version for each in self.course.students for version in each.versions()}

    def _mark_for(self, item, chosen):
        """The model's mark and the call's. A list has places in the rubric, which is begun if need be."""
        if not isinstance(chosen, list):
            return chosen, {"part": WRITTEN, "percent": chosen}
        for points in ("-0.5", "0.75")[len(item.rubric) :]:
            added = self.staff("POST", f"/items/{item.id}/rubrics", {"part": WRITTEN, "text": "A", "points": points})
            item.rubric[added["id"]] = Fraction(points)
        ids = {list(item.rubric)[place % len(item.rubric)] for place in chosen}
        return ids, {"part": WRITTEN, "rubric": list(ids)}

    @action(3, who=WHO)
    def attach_a_page(self, who):
        if WRITTEN not in self.pick(who, 0)[1].parts:
            return
        with self.attempt(self._may_answer(who, 0)):
            student, _, version = self._at(who, 0)
            self.actor, self.pages = student, self.pages + 1
            Image.new("L", (self.pages, 1)).save(file := BytesIO(), "png")
            reply = self.product.upload(student.name, f"/questions/{version.id}/attach/{WRITTEN}", file.getvalue())
            drafts.type_draft(self.course, student, version, {WRITTEN: reply["draft"]})

    @action(3, who=WHO)
    def write_what_others_do(self, who):
        student, item = self.pick(who, 0)
        sent = [each.texts.get(WRITTEN) for version in student.versions() for each in version.answers]
        if WRITTEN in item.parts and "It is flat" not in sent:
            with self.attempt(self._may_answer(who, 0)):
                student, _, version = self._at(who, 0)
                self.own(student, "POST", f"/questions/{version.id}/submissions", {"answers": {WRITTEN: "It is flat"}})
                drafts.submit(self.course, student, version, {WRITTEN: "It is flat"})

    @action(6, place=st.integers(0, 2), chosen=MARKS, by=STAFF, when=_can_mark)
    def mark(self, place, chosen, by):
        """From the list, or as it is handed out with its equals, unless the other marker holds them all."""
        queue = self.staff("GET", f"/courses/{self.course_id}/marking", name=by)["items"]
        waiting = queue[place % len(queue)]
        item = self.course.items[waiting["item"]]
        if place:
            waiting = self.staff("POST", f"/items/{item.id}/marking/next", name=by)["answer"] or waiting
        (mark, body), equal = self._mark_for(item, chosen), waiting.get("equal", [])
        with self.attempt(True), self.recorded():
            self.staff("POST", f"/submissions/{waiting['submission']}/marks", body | {"equal": equal}, by)
            for each in queue:
                if each["submission"] in (waiting["submission"], *equal):
                    self._versions()[each["question"]].marks[waiting["text"]] = mark
            self.marks.append((self._versions()[waiting["question"]], waiting))

    @action(2, chosen=MARKS, by=STAFF, has_seen=st.booleans(), when=lambda self: self.marks)
    def mark_again(self, chosen, by, has_seen):
        version, waiting = self.marks.pop()
        if self._versions().get(version.id) is version:
            item = self.course.items[waiting["item"]]
            seen = percent_of(version.marks[waiting["text"]], item, worth_of(item, WRITTEN))
            mark, body = self._mark_for(item, chosen)
            is_own = by == self.product.marker_of(waiting["submission"])
            with self.attempt(has_seen or is_own), self.recorded():
                body |= {"replaces": floor(seen + Fraction(1, 2))} if has_seen else {}
                self.staff("POST", f"/submissions/{waiting['submission']}/marks", body, by)
                version.marks[waiting["text"]] = mark

    @action(4, place=st.integers(0, 1), points=st.none() | POINTS, when=_with_rubric)
    def change_or_remove_a_rubric_item(self, place, points):
        item = self._with_rubric()[0]
        id = list(item.rubric)[place % len(item.rubric)]
        with (
            self.attempt(True),
            self.previewed(
                "PATCH" if points else "DELETE", f"/rubric-items/{id}", {"points": points} if points else {}
            ),
        ):
            item.rubric = {each: was for each, was in item.rubric.items() if points or each != id}
            item.rubric |= {id: Fraction(points)} if points else {}

    @action(1, when=_with_rubric)
    def change_where_a_rubric_starts(self):
        item = self._with_rubric()[0]
        body = {"part": WRITTEN, "starts_full": not item.starts_full}
        with self.attempt(True), self.previewed("PATCH", f"/items/{item.id}/rubrics", body):
            item.starts_full = not item.starts_full
