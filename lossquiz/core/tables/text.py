"""From a file's bytes to text. A file that is not Unicode does not say its encoding, so a person checks the guess."""

import re
from itertools import islice
from typing import NamedTuple

import chardet

_CERTAIN = re.compile(r"ascii|utf-(8|16|32).*", re.IGNORECASE)
# From the start of a word to its end, where it has a byte beyond ASCII. No multi-byte encoding uses these separators.
_FOREIGN_WORD = re.compile(rb'(?<![^\s,;"])[^\s,;"\x80-\xff]{0,40}[\x80-\xff][^\s,;"]*')
_LINES_OF_NUMBERS = re.compile(rb"\n[-+.,;\d\t \r\n]+\n")  # which would outweigh a table's few letters
_MOST_WORDS, _LONGEST_SAMPLE = 200, 30


class Guess(NamedTuple):
    encoding: str
    sample: str  # words that another encoding would spell differently

    def __str__(self) -> str:
        return f"The file is not Unicode, and was read as {self.encoding}: “{self.sample}”."


class Decoded(NamedTuple):
    text: str
    guess: Guess | None  # None for Unicode


def decode(content: bytes, encoding: str = "") -> Decoded:
    """The text in the chosen encoding, or else the likeliest. Raises a `ValueError` that names the cause."""
    name = encoding or chardet.detect(_LINES_OF_NUMBERS.sub(b"\n", content), max_bytes=len(content) + 1)["encoding"]
    if not name:
        raise ValueError("The file is neither text nor a spreadsheet. Save it as XLSX or CSV.")
    try:
        if "idna" in name.lower() or "puny" in name.lower():  # for host names, and quadratic on anything longer
            raise LookupError
        text = content.decode(name)
        text.encode()
    except UnicodeError:
        raise ValueError(f"The file is not text in {name}. Give its encoding, or save it in UTF-8.") from None
    except (LookupError, ValueError):
        raise ValueError(f"“{name:.40}” is not an encoding. Give one such as utf-8 or windows-1250.") from None
    guess = None if _CERTAIN.fullmatch(name) else Guess(name, _sample(_foreign_words(content), name))
    return Decoded(text.removeprefix("\ufeff"), guess)


def other_guesses(content: bytes, guess: Guess) -> list[Guess]:
    """The encodings to offer: this guess, and then each that spells the file another way, the likeliest first."""
    words = _foreign_words(content)
    by_spelling = {words.decode(guess.encoding, "replace"): guess}
    for found in chardet.detect_all(words, ignore_threshold=True):
        if name := found["encoding"]:
            by_spelling.setdefault(words.decode(name, "replace"), Guess(name, _sample(words, name)))
    return list(by_spelling.values())


def _foreign_words(content: bytes) -> bytes:
    return b" ".join(dict.fromkeys(word[0][:100] for word in islice(_FOREIGN_WORD.finditer(content), _MOST_WORDS)))


def _sample(words: bytes, encoding: str) -> str:
    return "".join(filter(str.isprintable, words.decode(encoding, "replace")[:_LONGEST_SAMPLE])).strip()
