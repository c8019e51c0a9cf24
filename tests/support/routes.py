"""A request for each rule in tests/service/access/, with the objects that it names."""

import pkgutil
from importlib import import_module
from typing import Any, NamedTuple

from tests.service import access

RULES = [import_module(f"{access.__name__}.{found.name}") for found in pkgutil.iter_modules(access.__path__)]
BODY = {"title": "T", "items": [], "answers": {"slope": "1"}}


class Route(NamedTuple):
    rule: str
    allowed: set[str]
    is_call: bool
    method: str
    path: str
    body: Any

    def ask(self, who):
        if self.is_call:
            body = self.body if self.body is not None or self.method == "GET" else BODY
            return who.api(f"/{self.path}", body, method=self.method)
        return (who.post if self.method == "POST" else who.get)(f"/{self.path}", self.body)


def routes_of(rules, world):
    """`world` has `people`, a `course`, a `homework` in it, and the student's `question`, which they now answer."""
    student = world.people["student"]
    ids = {
        "course": world.course.pk,
        "code": world.course.join_code,
        "set": world.homework.pk,
        "user": student.user.pk,
        "member": student.member.pk,
        "token": student.user.tokens.get().pk,
        "question": world.question.pk,
        "submission": student.answer(world.question, slope="1")["id"],
        "part": "slope",
        "hint": 1,
        "ready": "through-the-origin",
        "text": "x",
    }
    ids |= rules.ids(world) if hasattr(rules, "ids") else {}
    bodies = rules.bodies(ids) if hasattr(rules, "bodies") else {}
    return [
        Route(rule, allowed, table is rules.CALLS, *rule.format(**ids).split(" "), bodies.get(rule))
        for table in (rules.CALLS, rules.PAGES)
        for rule, allowed in table.items()
    ]
