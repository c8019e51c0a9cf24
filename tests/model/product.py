"""The product, as the search drives it: the API's views with no middleware, and workers that run only when told."""

import json
from contextlib import ExitStack
from dataclasses import replace
from decimal import Decimal
from functools import cache
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.db.models import Q
from django.test import Client, RequestFactory
from django.urls import resolve
from django.utils import timezone

from exercises.kinds import KINDS
from exercises.verdicts import Verdict
from lossquiz.accounts.models import User
from lossquiz.accounts.tokens import new_token
from lossquiz.assessment.building.services import ItemSpec, update_problem_set
from lossquiz.assessment.grading import abridging
from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.grading.totals import grades
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import Event, Item, ProblemSet
from lossquiz.core.refusal import Refusal
from lossquiz.core.work import dispatch, jobs
from lossquiz.courses.models import Membership
from lossquiz.lti.models import LmsJob
from tests.model.reference.records import WRITTEN
from tests.model.reference.texts import PARTLY_RIGHT, UNFINISHED

REFUSALS = 403, 409, 422
_resolved = cache(resolve)


def _with_part_credit(kind, text, judge=KINDS["number"].judge):
    """Lets the search's cheap questions stand for those with part credit, which the score function cannot tell."""
    marking = replace(judge(kind, text), partial=PARTLY_RIGHT.get(text, 0))
    return replace(marking, verdict=Verdict.INVALID, is_unfinished=True) if text == UNFINISHED else marking


class Refused(Exception):
    pass


class Product(ExitStack):
    """Whatever happens in it is rolled back, ids included, so that the same steps draw the same questions again."""

    def __init__(self):
        super().__init__()
        self.users, self.tokens, self.members = {}, {}, {}
        self.left_out = set()  # the students for whom the problem set does not exist
        self.is_lagging = self.has_written = False
        if connection.vendor == "postgresql":  # where a rollback leaves dead rows, and does not reset sequences
            connection.cursor().execute("VACUUM")
            connection.cursor().execute("SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'")
        self.enter_context(transaction.atomic())
        self.callback(transaction.set_rollback, True)
        self.enter_context(connection.execute_wrapper(self._note_writes))
        self.enter_context(patch.object(dispatch, "at_once", self._at_once))
        self.enter_context(patch.multiple(abridging, LONG=2, RECENT=1))  # or no history here would be long enough
        self.enter_context(patch("lossquiz.core.work.ledger.PRESENCE", 0))
        self.enter_context(patch.object(KINDS["number"], "judge", _with_part_credit))

    def _note_writes(self, execute, sql, *rest):
        self.has_written |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *rest)

    def _at_once(self, job):
        if not self.is_lagging:
            job.task().run([job.pk])

    def add(self, name, course=None, role="student"):
        self.users[name] = user = User.objects.create(username=name, name=name.title(), can_teach=course is None)
        token, self.tokens[name] = new_token(user, "search")
        token.save()
        if course:
            self.members[name] = Membership.objects.create(course_id=course, user=user, role=role).pk

    def seed(self, problem_set, secret):
        ProblemSet.objects.filter(pk=problem_set).update(secret=str(secret))

    def issue(self, problem_set, name):
        """The ids of the student's current questions, by item."""
        questions = issue(ProblemSet.objects.get(pk=problem_set), self.users[name].pk, "graded")
        return dict(questions.values_list("item", "pk"))

    def change_worths(self, problem_set, ids, points):
        """Only the builder's page does this."""
        items = Item.objects.filter(pk__in=ids)
        wanted = {e.pk: ItemSpec(e.family, Decimal(points), e.level, e.options, e.justification) for e in items}
        try:
            update_problem_set(self.users["teacher"], problem_set, wanted)
        except Refusal as refusal:
            raise Refused(str(refusal)) from None

    def last_event(self):
        return Event.objects.order_by("pk").values_list("pk", flat=True).last() or 0

    def has_event(self, name, after, **fields):
        return Event.objects.filter(Q(student=None) | Q(student=self.users[name]), pk__gt=after, **fields).exists()

    def call(self, name, method, path, body=None):
        text = "" if body is None else json.dumps(body, default=str)
        return self._reply(self._factory(name).generic(method, f"/api/v1{path}", text, "application/json"))

    def upload(self, name, path, content):
        return self._reply(self._factory(name).post(f"/api/v1{path}", {"file": SimpleUploadedFile("page", content)}))

    def marker_of(self, submission):
        return Submission.objects.get(pk=submission).verdicts.filter(parts__has_key=WRITTEN).latest("pk").by.username

    def _factory(self, name):
        return RequestFactory(headers={"Authorization": f"Bearer {self.tokens[name]}"})

    def _reply(self, request):
        view, request.arrived_at = _resolved(request.path), timezone.now()
        reply = view.func(request, **view.kwargs)
        if reply.status_code in REFUSALS or (reply.status_code == 404 and request.user.username in self.left_out):
            raise Refused(json.loads(reply.content)["detail"])
        assert reply.status_code < 300, reply.content
        return json.loads(reply.content or "null")

    def page(self, name, path):
        browser = Client()
        browser.force_login(self.users[name])
        reply = browser.get(path)
        assert reply.status_code == 200
        return reply.text

    def grades(self):
        """What the gradebook's cells are made of."""
        (problem_set,) = ProblemSet.objects.select_related("course")
        students = list(Membership.objects.filter(role="student"))
        names = {user.pk: name for name, user in self.users.items()}
        return {names[id]: grade for (id, _), grade in grades([problem_set], students).items()}

    def due_jobs(self):
        """In one query, as a sweep that finds nothing would be most of a step's cost."""
        kinds = list(jobs.kinds().values())
        tables = [(kind._meta.pk.column, kind._meta.db_table) for kind in kinds]
        selects = (f"SELECT {n}, {id} FROM {table} WHERE leased_until <= %s" for n, (id, table) in enumerate(tables))
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(f"{' UNION ALL '.join(selects)} ORDER BY 1, 2", [now] * len(kinds))
            return [(kinds[n], id) for n, id in cursor.fetchall()]

    def work(self, lms):
        """Until nothing is left to do. A job that raises is logged by the product, and fails the search here."""
        for _ in range(20):
            if not (due := self.due_jobs()):
                return
            local = [(kind, id) for kind, id in due if not issubclass(kind, LmsJob)]
            for kind, id in local:
                kind.task().run([id])
                assert not kind.objects.filter(pk=id, tries__gt=0), f"A {kind.__name__} failed."
            if not local:
                lms.receive()
        raise AssertionError(f"The work never ends: {due}")
