"""An LMS's gradebook column, filled from the product's outbox with no network between them."""

from unittest.mock import patch

from lossquiz.lti import outbox, sending
from lossquiz.lti.models import ColumnJob, Context, Link, Person, Platform, Site


class Lms:
    def __init__(self, course, problem_set):
        self.site, self.column = Site.objects.create(), {}
        self.context = Context.objects.create(site=self.site, course_id=course)
        self.link = Link.objects.create(
            context=self.context,
            platform=Platform.objects.create(site=self.site),
            problem_set_id=problem_set,
            column_url="https://lms.invalid/column",
            column_key="column",
        )

    def add(self, name, member):
        person = Person.objects.create(context=self.context, sub=name, member_id=member, is_learner=True)
        outbox.open_cells([self.link], [person])

    def receive(self):
        ColumnJob.objects.all().delete()
        cells = sending.due_cells(self.site.pk)
        sending.settle([cell for cell in cells if not cell.needs_call])
        with patch.object(sending.advantage, "call", self._take):
            for cell in cells:
                if cell.needs_call:
                    sending.send(cell)

    def _take(self, platform, scope, url, media_type, score):
        self.column[score["userId"]] = score["scoreGiven"] / score["scoreMaximum"] if "scoreGiven" in score else None
