"""Takes parts out of a question, and mends what referred to them."""

import re
from collections.abc import Collection
from string import ascii_lowercase

from exercises.kinds import kind_of
from exercises.kinds.part import Follow
from exercises.questions.model import Content, Part
from exercises.questions.rules import parts_named
from exercises.questions.words import with_prose

GONE = "art that is left out"
_MENTION = re.compile(r"\b([Pp])art \(([a-z])\)")


def without(content: Content, ids: Collection[str]) -> Content:
    gone = [part for part in content["parts"] if part["id"] in ids]
    if not gone:
        return content
    kept = [_following_no(gone, part) for part in content["parts"] if part["id"] not in ids]
    was = (letter for letter, part in zip(ascii_lowercase, content["parts"], strict=False) if part["id"] not in ids)
    letters = dict(zip(was, ascii_lowercase, strict=False))

    def mention(found: re.Match[str]) -> str:
        if found[2] in letters:
            return f"{found[1]}art ({letters[found[2]]})"
        return f"{'A' if found[1] == 'P' else 'a'} p{GONE}"

    shorter: Content = {**content, "parts": kept}
    return with_prose(shorter, lambda text: _MENTION.sub(mention, text))


def _following_no(gone: list[Part], part: Part) -> Part:
    """The part with rules that take the key of each number that is gone, as they do that of one left unanswered."""
    rules, ids = part.get("follows", []), {each["id"] for each in gone}
    if not any(parts_named(rule) & ids for rule in rules):
        return part
    mended = [_with_keys(rule, gone) for rule in rules]
    usable = [rule for rule in mended if parts_named(rule) and not parts_named(rule) & ids]
    # The rules of a part with options decide among them together.
    return {**part, "follows": [] if kind_of(part).has_options and len(usable) < len(rules) else usable}


def _with_keys(rule: Follow, gone: list[Part]) -> Follow:
    def mended(formula: str) -> str:
        for part in gone:
            if re.fullmatch(r"-?[\d./]+", part["key"]):
                formula = formula.replace(f"<{part['id']}>", f"({part['key']})")
        return formula

    return (
        {"answer": mended(rule["answer"]), "when": mended(rule["when"])}
        if "when" in rule
        else {"answer": mended(rule["answer"])}
    )
