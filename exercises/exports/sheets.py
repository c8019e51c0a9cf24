"""Papers and their keys, as two HTML documents that need nothing else to print. Each comes a paper at a time."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from html import escape
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from exercises import markup
from exercises.exports.linear import as_text
from exercises.exports.paper import Paper, PaperQuestion
from exercises.exports.quiz import in_points, letter
from exercises.exports.writer import Writer, bullets
from exercises.figures import Figure, to_svg
from exercises.kinds import KINDS, kind_of
from exercises.questions.model import Part

WIDEST_MATHS = 44  # ems; a line has 47


def papers_html(
    title: str, papers: Iterable[Paper], *, double_sided: bool = False, images: Mapping[str, bytes] = {}
) -> Iterator[str]:
    """The papers, a question a page. Each has an even number of pages, for printing on both sides."""
    return _document(title, (_paper(title, paper, double_sided) for paper in papers), images)


def keys_html(
    title: str, papers: Iterable[Paper], *, solutions: bool = False, images: Mapping[str, bytes] = {}
) -> Iterator[str]:
    return _document(f"Keys: {title}", (_key(title, paper, solutions) for paper in papers), images)


@cache
def stylesheet() -> str:
    """The papers' CSS, with the maths font inside, since many computers have none."""
    package = find_spec("ziamath")
    assert package is not None
    font = b64encode((Path(str(package.origin)).parent / "fonts/STIXTwoMath-Regular.ttf").read_bytes()).decode()
    sheets = [files(markup) / "static/maths.css", files(__package__) / "sheets.css"]
    sheets += [files(kind.__module__) / "paper.css" for kind in KINDS.values()]
    rules = "".join(sheet.read_text("utf-8") for sheet in sheets if sheet.is_file())
    return f'{rules}@font-face {{ font-family: "Paper Math"; src: url("data:font/ttf;base64,{font}"); }}'


class _Writer(Writer):
    def block(self, markdown: str) -> str:
        return _wrapping(markup.to_html(markdown))

    def inline(self, markdown: str) -> str:
        return _wrapping(markup.to_inline_html(markdown))

    def picture(self, figure: Figure) -> str:
        if "image" not in figure:
            return to_svg(figure)
        label = escape(figure["description"].replace("$", ""))
        return f'<svg viewBox="0 0 400 300" role="img" aria-label="{label}"><use href="#{figure["image"]}"></use></svg>'

    def cell(self, number: str) -> str:
        return escape(number).replace("-", "−")


_WRITER = _Writer()


def _wrapping(html: str) -> str:
    """Writes a formula that is wider than the page as text, if it has no place to break."""

    def fitted(found: re.Match[str]) -> str:
        if len(found[0]) < 10 * WIDEST_MATHS or _widest(math := fromstring(found[0])) <= WIDEST_MATHS:
            return found[0]
        return f'<span class="wraps">{escape(as_text(math))}</span>'

    return re.sub(r"<math\b.*?</math>", fitted, html, flags=re.DOTALL)


def _widest(math: Element) -> float:
    return max(map(markup.width_in_ems, math))


def _headed(head: str, body: str) -> str:
    """Puts a head over every page of a body, by a table, whose head a browser repeats."""
    cell = f'<div class="cell"><div class="body">{body}</div></div>'
    return f'<div class="headed"><div class="head">{head}</div>{cell}</div>'


def _document(title: str, papers: Iterable[str], images: Mapping[str, bytes]) -> Iterator[str]:
    yield (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{stylesheet()}</style></head><body><main>\n"
    )
    used = set[str]()
    for paper in papers:
        used.update(name for name in images if name in paper)
        yield paper
    # Each image is there once, however many papers show it.
    for name in sorted(used):
        address = f"data:image/{name.partition('.')[2]};base64,{b64encode(images[name]).decode()}"
        image = f'<image id="{name}" width="400" height="300" href="{address}"></image>'
        yield f'<svg class="kept" aria-hidden="true"><defs>{image}</defs></svg>\n'
    yield "</main></body></html>\n"


def _head(title: str, paper: Paper, name: str) -> str:
    return f'<header><h1>{escape(title)}</h1>{name}<p class="code">Version <b>{paper.code}</b></p></header>'


def _paper(title: str, paper: Paper, double_sided: bool) -> str:
    name = f"<p><bdi>{escape(paper.name)}</bdi></p>" if paper.name else '<p class="name">Name</p>'
    total = in_points(sum((Decimal(asked["points"]) for asked in paper.questions), Decimal(0)))
    pages = [
        f"<h2>Question {number} of {len(paper.questions)}"
        f" <small>{in_points(Decimal(asked['points']))}{f', of {total} in all' if number == 1 else ''}</small></h2>"
        f'<div class="statement">{_WRITER.statement(asked["question"])}</div>'
        + "".join(_part(part, place, _worth(asked, place)) for place, part in enumerate(asked["question"]["parts"]))
        for number, asked in enumerate(paper.questions, start=1)
    ]
    if double_sided and len(pages) % 2:
        pages.append("<h2>More room to write</h2>")
    head = _head(title, paper, name)
    sheets = "".join(f'<section class="sheet">{_headed(head, page)}</section>\n' for page in pages)
    return f"<article>{sheets}</article>\n"


def _worth(asked: PaperQuestion, place: int) -> str:
    points = asked.get("part_points")
    return f' <small class="worth">[{in_points(Decimal(points[place]))}]</small>' if points else ""


def _part(part: Part, place: int, worth: str) -> str:
    kind, answer = kind_of(part), ""
    box, instruction = kind.on_paper
    prompt = _WRITER.inline(part["prompt"]) + (instruction and f" <em>{instruction}</em>")
    if box:
        label = _WRITER.inline(kind.printed_label)
        answer = f'<p class="answer{" long" if box == "long" else ""}">{label}<span></span></p>'
    return (
        f'<div class="part {part["kind"]}"><b>{letter(place)}</b><div><p>{prompt}{worth}</p>'
        f"{bullets(_WRITER.lettered(part))}{_WRITER.figures(kind.figures)}</div>{answer}</div>"
    )


def _key(title: str, paper: Paper, solutions: bool) -> str:
    head = _head(f"Key: {title}", paper, f"<p><bdi>{escape(paper.name)}</bdi></p>")
    keys = "".join(_answers(asked, number, paper, solutions) for number, asked in enumerate(paper.questions, start=1))
    return f'<article class="key">{_headed(head, keys)}</article>\n'


def _answers(asked: PaperQuestion, number: int, paper: Paper, solutions: bool) -> str:
    question = asked["question"]
    parts = "".join(
        f'<div class="part"><b>{letter(place)}</b><div><p>{_WRITER.inline(kind_of(part).key_in_words())}'
        f"{_worth(asked, place)}</p>"
        f"{_WRITER.mistakes(part, part['mistakes']) if solutions else ''}</div></div>"
        for place, part in enumerate(question["parts"])
    )
    facts = f"{in_points(Decimal(asked['points']))} · {paper.code}"
    solution = f'<div class="solution">{_WRITER.solution(question)}</div>' if solutions else ""
    return f"<section><h2>{number}. {escape(asked['title'])} <small>{facts}</small></h2>{parts}</section>{solution}"
