"""Tries an authored question on many versions, a few seconds' worth at a time."""

import json
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import TypedDict

from exercises.authoring.definitions import Definition, FromLoss, Reworded, Template
from exercises.authoring.family import TESTED_SEEDS, Authored, family_of
from exercises.authoring.faults import Fault, Path
from exercises.authoring.loss import working as workings
from exercises.authoring.loss.subject import Subject
from exercises.authoring.loss.working import Working
from exercises.checker.wording import code
from exercises.kinds import kind_of
from exercises.questions.model import Part, Question
from exercises.questions.rules import parts_named
from exercises.questions.selftest import faults_in_part

MOST_FAILED = 20  # versions, after which more would tell the author nothing
SECONDS_A_VERSION, SECONDS_IN_ALL = 5, 600
TOO_SLOW = "This takes too long to test. Ask for fewer parts or mistakes, or for simpler formulas."


class Failure(TypedDict):
    seed: int | None  # None where no version could be made
    path: list[str | int]
    message: str


class Report(TypedDict):
    working: Working | None
    tested: int
    seconds: float
    failures: list[Failure]
    # Against the revision before:
    new_keys: list[str]  # the parts whose key changed while the student's question stayed the same
    new_questions: int  # the versions whose numbers, parts or options changed


def new_report() -> Report:
    return {"working": None, "tested": 0, "seconds": 0, "failures": [], "new_keys": [], "new_questions": 0}


def is_finished(report: Report) -> bool:
    seeds = {failure["seed"] for failure in report["failures"]}
    return report["tested"] == len(TESTED_SEEDS) or None in seeds or len(seeds) >= MOST_FAILED


def advance(report: Report, definition: Definition, before: Authored | None, seconds: float) -> None:
    """Takes the test further by one visit to the solver, or by about these seconds of versions."""
    start = time.monotonic()
    _advance(report, definition, before, start + seconds)
    report["seconds"] += time.monotonic() - start
    if report["seconds"] > SECONDS_IN_ALL and not is_finished(report):
        report["failures"].append(_failure(None, Fault(TOO_SLOW)))


def _advance(report: Report, definition: Definition, before: Authored | None, end: float) -> None:
    working = report["working"]
    if isinstance(definition, FromLoss) and not (working and workings.is_complete(working)):
        subject = Subject.of(definition)
        try:
            report["working"] = (
                workings.extend_working(subject, working) if working else workings.start_working(subject)
            )
        except Fault as fault:
            report["failures"].append(_failure(None, fault))
        return
    family = family_of("", definition, working)
    while not is_finished(report):
        seed = TESTED_SEEDS[report["tested"]]
        made, faults = try_version(family, definition, seed)
        report["tested"] += 1
        report["failures"] += [_failure(seed, fault) for fault in faults]
        if made and before:
            _compare(report, before.generate(seed), made)
        if time.monotonic() > end:
            return


def try_version(family: Authored, definition: Definition, seed: int) -> tuple[Question | None, list[Fault]]:
    """One version, if it can be made, and what is wrong with it."""
    try:
        made = family.version(seed)
    except Fault as fault:
        return None, [fault]
    faults, end = list[Fault](), time.thread_time() + SECONDS_A_VERSION
    for place in range(len(made["parts"])):
        if time.thread_time() > end:
            return made, [Fault(TOO_SLOW)]
        faults += _faults(definition, made["parts"], place)
    return made, faults


def _failure(seed: int | None, fault: Fault) -> Failure:
    return {"seed": seed, "path": list(fault.path), "message": str(fault)}


def _faults(definition: Definition, parts: list[Part], place: int) -> Iterator[Fault]:
    part = parts[place]
    own = [each.id for each in definition.parts] if isinstance(definition, Template | Reworded) else []
    # Of a built-in part, rewording can change only the rules, and those only by leaving a part out.
    if isinstance(definition, Reworded) and part["id"] not in own and not (definition.left_out and part.get("follows")):
        return
    named = {id for rule in part.get("follows", []) for id in parts_named(rule)}
    said = _said_of(json.dumps([part, [each for each in parts[:place] if each["id"] in named]]))
    if not said:
        return
    if not isinstance(definition, Template | Reworded) or part["id"] not in own:
        yield from (Fault(f"In part {code(part['id'])}, {each}") for each in said)
        return
    path: Path = ("parts", place := own.index(part["id"]))
    if clashes := [mistake for mistake in part["mistakes"] if _is_right(part, mistake["answer"])]:
        for mistake in clashes:
            number = definition.parts[place].mistake_ids.index(mistake["id"])
            message = "This mistake comes out the same as the key. Add a condition that keeps them apart."
            yield Fault(message, *path, "mistakes", number, "answer")
    else:
        yield from (Fault(f"In the checker, {each}", *path, "key") for each in said)


@lru_cache(maxsize=64)  # a formula for any data is the same in every version
def _said_of(part_and_earlier: str) -> list[str]:
    return faults_in_part(*json.loads(part_and_earlier))


def _is_right(part: Part, answer: str) -> bool:
    kind = kind_of(part)
    return kind.matches(kind.example(answer), part["key"])


def _compare(report: Report, old: Question, new: Question) -> None:
    def asked(made: Question) -> object:
        return made["data"], made["given"], [kind_of(part).terms for part in made["parts"]]

    if asked(old) != asked(new):
        report["new_questions"] += 1
        return
    for was, now in zip(old["parts"], new["parts"], strict=True):
        if kind_of(was).judged_by != kind_of(now).judged_by and now["id"] not in report["new_keys"]:
            report["new_keys"].append(now["id"])
