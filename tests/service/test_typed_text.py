"""Whatever is typed into any box for text, every page, paper and export that links lead to still opens."""

import html
import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from exercises.markup import to_inline_html
from lossquiz.accounts.models import User
from lossquiz.authoring.models import OwnQuestion
from tests.service.authoring.conftest import Editor, few_versions  # noqa: F401
from tests.support.typed_text import AWKWARD, typed_text

FIELDS = [
    *["course", "name", "section", "set", "prompt", "answer", "written", "comment", "review", "reply", "reason"],
    *["deck", "front", "back", "title", "statement", "part", "feedback", "hint", "solution"],
]
SHARED = "/learn/", "/practice/", "/explore/", "/static/", "/accounts/logout/", "/catalogue/"


def done(reply):
    assert reply.status_code < 300, reply.text
    return reply.json() if reply.content else None


def own_question(teacher, course, typed):
    """Its family. The editor names the boxes whose maths is incomplete, and those are put right."""
    editor = Editor(teacher, teacher.post(f"/courses/{course.pk}/own-questions/", {"example": "first-template"}).url)
    boxes = {"title": "title", "text": "statement", "parts-0-prompt": "part", "hints": "hint", "solution": "solution"}
    boxes["parts-0-mistakes-0-feedback"] = "feedback"
    preview = editor.type(**{box: f"{{{{y}}}}, {{{{h}}}}: {typed[field]}" for box, field in boxes.items()})
    while at_fault := set(re.findall(r'href="#id_([^"]*)"', preview)):
        assert at_fault <= boxes.keys(), preview
        assert "The fault is ours" not in preview
        boxes = {box: field for box, field in boxes.items() if box not in at_fault}
        preview = editor.type(**dict.fromkeys(at_fault, "2*3*4 at ${{y}} and ${{h}}"))
    assert "Revision 1 is published" in editor.publish()
    return OwnQuestion.objects.get(revisions__number=1).family


def pages_from_home(who):
    paths, kinds = ["/"], set()
    for path in paths:
        reply = who.get(path, follow=True)
        assert reply.status_code == 200, path
        if reply["Content-Type"].startswith("text/html"):
            page = reply.getvalue().decode()
            yield path, page
            for link in map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', page)):
                kind = re.sub(r"(?<!^/questions/)\b\d+|\?.*|(?<=^/cards/)[a-z-]+(?=/)", "*", link)
                if kind not in kinds and not link.startswith(SHARED):
                    kinds.add(kind)
                    paths.append(link)


def type_everywhere(teacher, course, student, typed):
    """Gives the ids of the problem set and its first question, and each text as one line."""
    line = {field: " ".join(f"x {text}".split()) for field, text in typed.items()}
    done(teacher.api(f"/courses/{course.pk}", {"title": line["course"]}, "PATCH"))
    User.objects.filter(pk=student.user.pk).update(name=line["name"])
    course.memberships.filter(user=student.user).update(section=line["section"][:40])
    deck = done(teacher.api(f"/courses/{course.pk}/decks", {"title": line["deck"]}))["id"]
    card = teacher.api(f"/decks/{deck}/cards", {"front": f"x {typed['front']}", "back": f"x {typed['back']}"})
    assert card.status_code < 300 or "cannot be shown" in card.text

    families = "best-constant", own_question(teacher, course, typed)
    items = [{"family": family, "points": 4, "justification": line["prompt"]} for family in families]
    id = done(teacher.api(f"/courses/{course.pk}/problem-sets", {"title": line["set"], "items": items}))["id"]
    done(teacher.api(f"/problem-sets/{id}/publish", {}))
    first, own = (each["id"] for each in done(student.api(f"/problem-sets/{id}/questions"))["items"])
    for question, part in (own, "loss"), (first, "constant"):
        answers = {part: f"x {typed['answer']}", "justification": f"x {typed['written']}"}
        submission = done(student.api(f"/questions/{question}/submissions", {"answers": answers}))["id"]
    mark = {"part": "justification", "percent": 50, "comment": line["comment"], "keep": True}
    done(teacher.api(f"/submissions/{submission}/marks", mark))
    review = done(student.api(f"/questions/{first}/reviews", {"message": f"x {typed['review']}"}))["id"]
    done(teacher.api(f"/reviews/{review}/reply", {"message": f"x {typed['reply']}"}))
    done(teacher.api(f"/questions/{own}/override", {"points": 1, "reason": line["reason"]}))
    return id, first, line


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=2,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(typed=st.fixed_dictionaries(dict.fromkeys(FIELDS, typed_text(6))))
@example(typed=dict.fromkeys(FIELDS, " ".join(AWKWARD)))
def test_no_typed_text_breaks_a_page_a_paper_or_an_export(teacher, course, student, typed):
    with transaction.atomic():
        id, question, line = type_everywhere(teacher, course, student, typed)
        printing = done(teacher.api(f"/problem-sets/{id}/printings", {"versions": "named"}))["id"]
        pages = {f"staff {path}": page for path, page in pages_from_home(teacher)} | dict(pages_from_home(student))
        for name in "papers.html", "keys.html?solutions=true":
            pages[name] = teacher.api(f"/printings/{printing}/{name}").getvalue().decode()
        assert len(pages) > 35
        assert not [path for path, page in pages.items() if "<b>&amp;</i>" in page]
        boxes = re.findall(r'<[^>]*name="(?:comment|[^"]*-justification|front|back)"[^>]*>', "".join(pages.values()))
        assert len(boxes) >= 4
        assert [box for box in boxes if not re.search('data-preview|hidden|type="file"', box)] == []
        assert to_inline_html(line["prompt"]) in pages["papers.html"]
        for field in "prompt", "comment":
            assert to_inline_html(line[field]) in pages[f"/questions/{question}/"]

        moodle, qti = (
            teacher.api(f"/problem-sets/{id}/export", {"format": format, "count": 1}, "GET").getvalue()
            for format in ("moodle", "qti")
        )
        package = zipfile.ZipFile(io.BytesIO(qti))
        for file in moodle, *(package.read(name) for name in package.namelist() if name.endswith(".xml")):
            assert len(ElementTree.fromstring(file))
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    ("kind", "text", "shown"),
    [
        ("line", "- $x^2$", "- <math"),
        ("text", "- $x^2$", "<li><math"),
        ("line", "$w^$", "Check its braces"),
        ("text", "x" * 2001, "longer than 2,000 characters"),
    ],
    ids=range(4),
)
def test_a_preview_shows_the_text_as_its_page_will_and_says_what_is_wrong(teacher, kind, text, shown):
    assert shown in teacher.post(f"/preview/{kind}/", {"text": text}).text
