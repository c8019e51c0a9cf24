"""What must hold for any text at all. The tests and the fuzzer share it."""

import re
from unittest import TestCase
from xml.etree import ElementTree

from latex2mathml.converter import convert
from markdown_it import MarkdownIt

from exercises.checker import Spec, check

SYMBOLS = {"h": "real", "w0": "real", "tau": "unit", "x": "data", "y": "data"}
KEYS = {"number": "5/2", "expression": "2h + 1", "equation": "h = ybar", "set": "[3, 4]"}
MARKDOWN = MarkdownIt()


def assert_promises_kept(kind, response):
    fields = {"kind": kind, "key": KEYS[kind], "symbols": SYMBOLS}
    with TestCase().assertNoLogs("exercises.checker"):  # `check` logs a fault instead of raising it
        result = check(Spec.of(fields), response)
    assert bool(result.message) == (result.verdict != "correct")
    for text in (result.message, result.revealed):
        assert text.isprintable()
        assert not re.search(r"</?(?!p>|code>)\w", MARKDOWN.render(text))
    if result.verdict != "invalid":
        mathml = ElementTree.fromstring(convert(result.read_as))
        assert "\\" not in "".join(mathml.itertext())
        typed_back = check(Spec.of(fields | {"key": response, "places": "exact"}), result.read_as)
        # LaTeX is longer, and may pass a limit that the text kept. A formula may also be beyond comparing.
        if not re.search("at most|could not be checked: (it|no)", typed_back.message):
            assert (typed_back.verdict, typed_back.read_as) == ("correct", result.read_as)
