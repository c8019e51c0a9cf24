from copy import copy
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Annotated, Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Field, Schema
from pydantic import AfterValidator, AwareDatetime, create_model

from exercises.families import USUAL_LEVEL, Family, catalogue
from exercises.families.search import families_matching
from exercises.ready_sets import ReadySet, ready_sets
from lossquiz.accounts.request import Request
from lossquiz.api.previews import PREVIEWED, made_or_previewed
from lossquiz.api.routing import NO_CONTENT, Router
from lossquiz.api.schemas import Line, showing
from lossquiz.assessment.building import services
from lossquiz.assessment.problemsets import generation, weighing
from lossquiz.assessment.problemsets.access import assignment_of, is_given, problem_set_for, problem_sets_of
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.assessment.problemsets.policy import CONDITIONS, TYPES
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF, Membership

router = Router(__name__, tags=["problem sets"])


@showing(Family, "id title topic summary")
class FamilyOut(Schema):
    levels: list[str]
    options: dict[str, list[str]]

    @staticmethod
    def resolve_options(family: Family) -> dict[str, list[str]]:
        return {name: list(option.values) for name, option in family.options.items()}


@showing(ReadySet, "id title summary")
class ReadySetOut(Schema):
    """A problem set that can be adopted as it is."""


class ItemIn(Schema):
    family: str = Field(max_length=64)
    points: Decimal = services.DEFAULT_POINTS
    level: int = USUAL_LEVEL
    options: dict[str, str] = {}
    justification: Line = ""
    weights: dict[str, Decimal] | None = None


class WeightsIn(Schema):
    weights: dict[str, Decimal] | None  # a part that is not named weighs 1; null gives each its usual weight


@showing(weighing.WeighedPart, "id kind prompt")
class PartOut(Schema):
    weight: float
    points: float


@showing(Item, "id position family points level justification dropped")
class ItemOut(Schema):
    options: dict[str, str]
    weights: dict[str, float] | None


def _declared(name: str) -> tuple[Any, Any]:
    field, kind = ProblemSet._meta.get_field(name), AwareDatetime if TYPES[name] is datetime else TYPES[name]
    if name in CONDITIONS:
        return Annotated[Line | None, AfterValidator(lambda text: text or "")], ""
    return (kind | None, None) if field.null else (kind, field.default)  # type: ignore[union-attr]


# What is left out keeps its value, or in a new problem set takes the one that is usual for the kind.
_settings: dict[str, Any] = {name: _declared(name) for name in TYPES}
PolicyFields: Any = create_model("PolicyFields", __base__=Schema, **_settings)


class ProblemSetIn(PolicyFields):  # type: ignore[misc]
    title: Line
    items: list[ItemIn]


class ProblemSetChange(PolicyFields):  # type: ignore[misc]
    title: Line = ""
    reopen: bool = False  # gives an exam's new time to those whose time has run out


@showing(ProblemSet, "id title published_at released_at")
class ProblemSetOut(PolicyFields):  # type: ignore[misc]
    points: float


router.forward("POST /courses/{id:id}/ready-sets/{ready_set}", "adopt_ready_set", services.adopt, ProblemSetOut)
router.forward("GET /problem-sets/{id:id}/progress", "get_progress", generation.progress, generation.GenerationStatus)
router.forward("DELETE /problem-sets/{id:id}", "delete_problem_set", services.delete_problem_set, NO_CONTENT)
router.forward("DELETE /problem-sets/{id:id}/items/{id:item_id}", "remove_item", services.remove_item, NO_CONTENT)


@router.get("/families", response=list[FamilyOut])
def list_families(request: Request, search: str = "") -> list[Family]:
    return families_matching(search, catalogue().values())


@router.get("/ready-sets", response=list[ReadySetOut])
def list_ready_sets(request: Request) -> list[ReadySet]:
    return list(ready_sets().values())


@router.get("/courses/{id:id}/problem-sets", response=list[ProblemSetOut])
def list_problem_sets(request: Request, id: int) -> list[ProblemSet]:
    member = membership(request.user, id)
    return [_as_seen(each, member) for each in problem_sets_of(member) if is_given(each, member)]


@router.post("/courses/{id:id}/problem-sets", response=ProblemSetOut)
def create_problem_set(request: Request, id: int, body: ProblemSetIn) -> ProblemSet:
    items = [services.ItemSpec(**item.model_dump()) for item in body.items]
    return services.create_problem_set(
        request.user, id, items, **body.model_dump(exclude={"items"}, exclude_unset=True)
    )


@router.get("/problem-sets/{id:id}", response=ProblemSetOut)
def get_problem_set(request: Request, id: int) -> ProblemSet:
    return _as_seen(*problem_set_for(request.user, id))


@router.post("/problem-sets/{id:id}/publish", response=generation.GenerationStatus)
def publish(request: Request, id: int) -> generation.GenerationStatus:
    services.publish(request.user, id)
    return generation.progress(request.user, id)


@router.patch("/problem-sets/{id:id}", response={200: ProblemSetOut, **PREVIEWED})
def change_problem_set(request: Request, id: int, body: ProblemSetChange, preview: bool = False) -> Any:
    change = partial(services.update_problem_set, request.user, id, {}, **body.model_dump(exclude_unset=True))
    return made_or_previewed(request, preview, change, lambda _: get_problem_set(request, id))


@router.post("/problem-sets/{id:id}/release", response=ProblemSetOut)
def release_results(request: Request, id: int, released: bool = True) -> ProblemSet:
    services.release(request.user, id, released=released)
    return get_problem_set(request, id)


@router.get("/problem-sets/{id:id}/items", response=list[ItemOut])
def list_items(request: Request, id: int) -> QuerySet[Item]:
    return problem_set_for(request.user, id, STAFF)[0].items.all()


@router.post("/problem-sets/{id:id}/items", response=ItemOut)
def add_item(request: Request, id: int, body: ItemIn) -> Item:
    return services.add_item(request.user, id, services.ItemSpec(**body.model_dump()))


@router.get("/problem-sets/{id:id}/items/{id:item_id}/parts", response=list[PartOut])
def list_parts(request: Request, id: int, item_id: int) -> list[weighing.WeighedPart]:
    return weighing.parts_of(get_object_or_404(problem_set_for(request.user, id, STAFF)[0].items, pk=item_id))


@router.put("/problem-sets/{id:id}/items/{id:item_id}/weights", response={200: ItemOut, **PREVIEWED})
def weigh_parts(request: Request, id: int, item_id: int, body: WeightsIn, preview: bool = False) -> Any:
    return made_or_previewed(request, preview, partial(services.weigh_parts, request.user, id, item_id, body.weights))


def _as_seen(problem_set: ProblemSet, member: Membership) -> ProblemSet:
    """For a student, a copy of the set with their sitting's dates and none of its secrets."""
    if member.is_staff:
        return problem_set
    seen = copy(problem_set)
    vars(seen).update(dict.fromkeys(CONDITIONS, ""))
    if problem_set.sittings:
        seen.opens_at, seen.due_at, _ = assignment_of(problem_set, member).usual_window
    return seen
