"""The images in a course's own questions. Each is named by its content, so a name means one picture for ever."""

import time
from collections.abc import Iterable
from hashlib import sha256

from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Length
from django.http import Http404, HttpResponse

from exercises.authoring.definitions import Definition, Template
from exercises.authoring.faults import Fault, Faults
from exercises.authoring.text.reading import Document
from exercises.questions.model import Content
from exercises.questions.selftest import figures_of
from lossquiz.accounts.models import User
from lossquiz.authoring import records
from lossquiz.authoring.access import shared_with
from lossquiz.authoring.drafts import Draft
from lossquiz.authoring.models import Image
from lossquiz.core.images import cleaned
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import places_of

LONGEST_SIDE, MOST_BYTES, MOST_IN_A_COURSE = 1200, 300_000, 100_000_000
SECONDS_A_FILE = 20


def add(course_id: int, content: bytes) -> str:
    """Cleans and keeps an image, and gives its name. One that the course gave out comes back as it is."""
    held = Image.objects.filter(course_id=course_id)
    if known := held.filter(name__startswith=_digest(content)).values_list("name", flat=True).first():
        return known
    image = cleaned(content, longest_side=LONGEST_SIDE, most_bytes=MOST_BYTES)
    _keep(course_id, name := f"{_digest(image.content)}.{image.format}", image.content)
    return name


def with_images_added(course_id: int, document: Document) -> Document:
    """The file with the names of its images in place of their contents. Raises `BadFile`."""
    names, end = {}, time.thread_time() + SECONDS_A_FILE
    for label in document.images:
        try:
            if time.thread_time() > end:
                raise Refusal("The file's images take too long to read. Import fewer at a time.")
            names[label] = add(course_id, document.image(label))
        except Refusal as refusal:
            raise document.refusal([Fault(str(refusal), "images", label)]) from None
    document = document.with_images_named(names)
    for place, definition in enumerate(document.questions.values()):
        try:
            require_held(course_id, definition)
        except Faults as faults:
            raise document.refusal(faults.found, "questions", place) from None
    return document


def require_held(course_id: int, definition: Definition) -> None:
    for place, figure in enumerate(definition.figures if isinstance(definition, Template) else ()):
        if figure.image and not Image.objects.filter(course_id=course_id, name=figure.image).exists():
            message = "There is no such image. Upload it, or put it in the file under `[images]`."
            raise Faults([Fault(message, "figures", place, "image")])


def carry(draft: Draft, source_id: int, course_id: int) -> None:
    """Gives a course its own copy of the images in another's draft."""
    for name, content in contents(source_id, (each.get("image", "") for each in draft.get("figures", []))).items():
        _keep(course_id, name, content)


def contents(course_id: int, names: Iterable[str]) -> dict[str, bytes]:
    found = Image.objects.filter(course_id=course_id, name__in=set(names)).order_by("name")
    return {name: bytes(content) for name, content in found.values_list("name", "content")}


def shown_in(course_id: int, questions: Iterable[Content]) -> dict[str, bytes]:
    if not Image.objects.filter(course_id=course_id).exists():
        return {}
    figures = (figure for question in questions for figure in figures_of(question))
    return contents(course_id, (figure["image"] for figure in figures if "image" in figure))


def response(user: User, name: str) -> HttpResponse:
    """For a member of a course that has it, or a colleague with whom a question that shows it is shared.

    Nobody can guess a name, so a solution's image is as secret as its page.
    """
    held = Image.objects.filter(name=name).values_list("content", flat=True)
    found = held.filter(course_id__in=places_of(user).values("course_id")).first()
    if found is None and _is_shared_with(user, name):
        found = held.first()
    if found is None:
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(found), content_type=f"image/{name.partition('.')[2]}", headers=headers)


def _is_shared_with(user: User, name: str) -> bool:
    shared = shared_with(user).filter(course__in=Image.objects.filter(name=name).values("course_id"))
    figures = records.latest_revisions().filter(question__in=shared).values_list("definition__figures", flat=True)
    return any(figure.get("image") == name for each in figures for figure in each or [])


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


@transaction.atomic
def _keep(course_id: int, name: str, content: bytes) -> None:
    records.lock(course_id)
    held = Image.objects.filter(course_id=course_id)
    if held.filter(name=name).exists():
        return
    if held.aggregate(size=Sum(Length("content"), default=0))["size"] + len(content) > MOST_IN_A_COURSE:
        raise Refusal(f"A course holds at most {MOST_IN_A_COURSE // 10**6} MB of images.")
    held.create(course_id=course_id, name=name, content=content)
