"""A question's pieces as HTML that reads well with no stylesheet. Each format writes its own maths and figures."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from exercises.figures import Figure
from exercises.kinds import kind_of
from exercises.kinds.part import Mistake
from exercises.questions.model import Content, Part

TABLE = '<table border="1" cellpadding="6" cellspacing="0">'
ROW_CHARACTERS, CELL_PADDING = 66, 3


class Writer(ABC):
    @abstractmethod
    def block(self, markdown: str) -> str: ...

    @abstractmethod
    def inline(self, markdown: str) -> str: ...

    @abstractmethod
    def picture(self, figure: Figure) -> str: ...

    def cell(self, number: str) -> str:
        return escape(number)

    def statement(self, question: Content) -> str:
        tables = self._tables(question["data"], question["headings"])
        return f"<div>{self.block(question['text'])}{tables}</div>{self.figures(question['figures'])}"

    def solution(self, question: Content) -> str:
        return self.block(question["solution"]) + self.figures(question["solution_figures"])

    def figures(self, figures: Sequence[Figure]) -> str:
        def titled(figure: Figure) -> str:
            title = f"<strong>{self.inline(figure['title'])}</strong><br>" if "title" in figure else ""
            return f"<p>{title}{self.picture(figure)}</p>"

        return f'<div class="figures">{"".join(map(titled, figures))}</div>' if figures else ""

    def lettered(self, part: Part) -> list[str]:
        options = kind_of(part).options
        return [f"<strong>{each['id'].upper()}.</strong> {self.inline(each['text'])}" for each in options]

    def mistakes(self, part: Part, mistakes: Sequence[Mistake]) -> str:
        in_words = kind_of(part).mistake_in_words
        return bullets(self.inline(f"{in_words(each['answer'])}: {each['feedback']}") for each in mistakes)

    def _tables(self, data: Mapping[str, list[str]], headings: Mapping[str, str]) -> str:
        """A question's data as tables. Long series go on in another, so that none is wider than a page."""
        widest = max((len(value) for values in data.values() for value in values), default=0)
        columns = max(1, ROW_CHARACTERS // (widest + CELL_PADDING))

        def row(name: str, start: int) -> str:
            heading = self.inline(", ".join(filter(None, [f"${name}$", "continued" if start else headings[name]])))
            cells = "".join(f"<td>{self.cell(value)}</td>" for value in data[name][start : start + columns])
            return f'<tr><th scope="row">{heading}</th>{cells}</tr>' if cells else ""

        starts = range(0, max(map(len, data.values()), default=0), columns)
        return "".join(f"{TABLE}{''.join(row(name, start) for name in data)}</table>" for start in starts)


def bullets(items: Iterable[str]) -> str:
    listed = "".join(f"<li>{item}</li>" for item in items)
    return f"<ul>{listed}</ul>" if listed else ""
