"""LaTeX as tokens in nested groups. What is not balanced stays as it is, for the converter to judge."""

import re
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

BREAK = r"\\"
_TOKEN = re.compile(r"\\(?:begin|end)\s*\{[a-zA-Z]+\*?\}|\\(?:operatorname|tag|hspace)\*|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{(.*)\}")


class Group(NamedTuple):
    r"""What is between braces, `\begin` and `\end`, or `\left` and `\right`."""

    opener: str
    items: "list[Item]"
    closer: str

    @property
    def environment(self) -> str:
        found = _ENVIRONMENT.fullmatch(self.opener)
        return found[2] if found and self.closer else ""


Item = str | Group


def parsed(latex: str) -> list[Item]:
    return _group("", deque(_TOKEN.findall(latex))).items


def written(items: Iterable[Item]) -> str:
    return "".join(each if isinstance(each, str) else each.opener + written(each.items) + each.closer for each in items)


def take_argument(rest: deque[Item]) -> list[Item]:
    """Takes a command's next argument, without its braces."""
    skip_spaces(rest)
    first = rest.popleft() if rest else " "
    return first.items if isinstance(first, Group) and first.opener == "{" else [first]


def take_option(rest: deque[Item], pattern: str) -> str:
    """Takes an option such as `[4pt]` if it comes next and fits the pattern. Other brackets are maths."""
    ahead = "".join(each if isinstance(each, str) else "{" for each, _ in zip(rest, range(16), strict=False))
    found = re.match(rf"\[({pattern})\]", ahead)
    for _ in found[0] if found else "":
        rest.popleft()
    return found[1] if found else ""


def skip_spaces(rest: deque[Item]) -> None:
    while rest and is_space(rest[0]):
        rest.popleft()


def is_space(item: Item) -> bool:
    return isinstance(item, str) and item.isspace()


def _group(opener: str, tokens: deque[str]) -> Group:
    items: list[Item] = []
    closer = {"{": "}", r"\left": r"\right"}.get(opener) or "".join(opener.replace("begin", "end", 1).split())
    while tokens:
        token = tokens.popleft()
        if opener and "".join(token.split()) == closer:
            return Group(opener, items, token)
        if token == "}" and opener:  # it closes something further out
            tokens.appendleft(token)
            break
        opens = token in ("{", r"\left") or (token.startswith(r"\begin") and token.endswith("}"))
        items.append(_group(token, tokens) if opens else token)
    return Group(opener, items, "")
