"""A request for each rule in tests/service/access/, with the objects that it names."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from lossquiz.api import api
from tests.service import access

RULES = [import_module(f"{access.__name__}.{found.name}") for found in pkgutil.iter_modules(access.__path__)]
BODY = {"title": "T", "items": [], "answers": {"slope": "1"}}


def _shape(rule):
    return re.sub(r"{.*?}", "*", rule)


@cache
def _fields():
    """Those that each call takes."""
    schema, found = api.get_openapi_schema(), {}
    for path, calls in schema["paths"].items():
        for method, call in calls.items():
            body = call.get("requestBody", {}).get("content", {}).get("application/json", {})
            names = re.findall(r"schemas/(\w+)", str(body))
            taken = [field for name in names for field in schema["components"]["schemas"][name]["properties"]]
            rule = f"{method.upper()} {path.removeprefix('/api/v1/')}"
            found[_shape(rule)] = taken
    return found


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
            if isinstance(body, dict) and self.method != "GET":  # several calls may share one body
                body = {name: value for name, value in body.items() if name in _fields()[_shape(self.rule)]}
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
