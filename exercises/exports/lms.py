"""What the files for Canvas and Moodle share: maths as LaTeX, figures as files, a part on its own, and XML."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from typing import IO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exercises.exports.quiz import digest, letter
from exercises.exports.writer import TABLE, Writer, bullets
from exercises.figures import Figure, to_svg
from exercises.figures.still import WIDTH
from exercises.kinds import kind_of
from exercises.kinds.tasks import Options, Task
from exercises.markup import new_parser
from exercises.pauses import may_pause
from exercises.questions.model import Content, Part

LATER = "later"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class LmsWriter(Writer):
    folder: str  # what the system replaces with the address of the figures

    def __init__(self, uploaded: Mapping[str, bytes] = {}) -> None:
        self._uploaded = uploaded
        self.images: dict[str, bytes] = {}
        parser = new_parser()
        parser.add_render_rule(
            "math_inline", lambda _, tokens, at, *__: self.maths(tokens[at].content, tokens[at].block)
        )
        parser.add_render_rule(
            "math_block", lambda _, tokens, at, *__: f"<p>{self.maths(tokens[at].content, True)}</p>"
        )
        parser.add_render_rule("table_open", lambda *_: TABLE)
        # Most of the wording is the same from one version to the next.
        self._block, self._inline = lru_cache(4096)(parser.render), lru_cache(4096)(parser.renderInline)

    @abstractmethod
    def maths(self, latex: str, is_displayed: bool) -> str: ...

    def block(self, markdown: str) -> str:
        return str(self._block(markdown))

    def inline(self, markdown: str) -> str:
        return str(self._inline(markdown))

    def picture(self, figure: Figure) -> str:
        if name := figure.get("image"):
            self.images[name] = self._uploaded[name]
        else:
            name = f"figure-{digest(figure).hex()[:16]}.svg"
            # Its ink is black, so it brings its own paper for a dark theme.
            self.images[name] = to_svg(figure).replace("<svg ", '<svg style="background:#fff" ', 1).encode()
        description = escape(figure["description"].replace("$", ""))
        return f'<img src="{self.folder}/{name}" alt="{description}" width="{WIDTH}">'

    def prompt(self, part: Part, place: int, task: Task) -> str:
        instruction = f" <em>{task.instruction}</em>" if task.instruction else ""
        asked = f"<p><strong>{letter(place)}</strong> {self.inline(part['prompt'])}{instruction}</p>"
        listed = [] if isinstance(task, Options) else self.lettered(part)
        return asked + self.figures(kind_of(part).figures) + "".join(f"<p>{each}</p>" for each in listed)

    def alone(self, question: Content, place: int, task: Task) -> str:
        """One part with all that it needs. It may build on what the prompts before it say."""
        earlier = bullets(
            f"{letter(before)} {self.inline(part['prompt'])}{bullets(self.lettered(part))}"
            + self.figures(kind_of(part).figures)
            for before, part in enumerate(question["parts"][:place])
        )
        context = earlier and f"<p><em>These steps come first. Do not answer them here.</em></p>{earlier}<hr>"
        return self.statement(question) + context + self.prompt(question["parts"][place], place, task)


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Adds each element of a path such as `name/text` inside the one before. The last gets the rest."""
    may_pause()
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def write_xml(file: IO[bytes], root: Element, comment: str = "", later: Iterable[Element] = ()) -> None:
    """Each `LATER` element is replaced by the next of `later`, so that a long document need not be in memory whole."""
    head = f"<!--\n{re.sub('-(?=-)', '- ', _allowed(comment))}\n-->\n" if comment else ""
    first, *others = _serialised(root).split(f"<{LATER} />".encode())
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{head}'.encode() + first)
    for element, rest in zip(later, others, strict=True):
        file.write(_serialised(element) + rest)


def _serialised(root: Element) -> bytes:
    for element in root.iter():
        element.text = element.text and _allowed(element.text)
        element.attrib = {name: _allowed(value) for name, value in element.attrib.items()}
    indent(root, " ")
    return tostring(root, "unicode").encode()


def _allowed(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
