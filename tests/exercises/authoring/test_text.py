import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.authoring.examples import examples
from exercises.authoring.faults import Faults
from exercises.authoring.text.reading import BadFile, read_document
from exercises.authoring.text.writing import write_document
from tests.exercises.authoring.making import template
from tests.exercises.authoring.test_own_data import TABLES, on_data

FILE = """\
version = 1  # [not a table]

[[questions]]
name = "first"
kind = "loss"
title = "First"
loss = "(y - h)^2"

[[questions]]
name = "second"
kind = "template"
title = "Second"
text = '''
[[questions]]
key = "no key" # '
'''
hints = [
  "One ]",
  "Two",
]

[[questions.parts]]
id = "a"
prompt = "A"
key = "1"

[[questions.parts]]
id = "b"
prompt = "B"
key = "2"
mistakes = [{ answer = "3", feedback = "No" }]
"""


def test_what_is_written_reads_back_the_same():
    questions = {
        **examples(),
        "houses": on_data("fit-line", TABLES["houses"], decimals=0),
        "tiny": on_data("best-slope", TABLES["tiny"]),
    }
    text = write_document(questions)
    assert read_document(text).questions == questions
    assert write_document(read_document(text.replace("\n", "\r\n")).questions) == text
    assert r"\frac{1}{n}" in text
    assert max(len(line) for line in text[text.index("houses") :].splitlines()) <= 110


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text("ab'\"\\\n\t #=[]é", min_size=1, max_size=12))
def test_any_wording_survives_as_toml(text):
    try:
        definition = template(text=text, title=text)
    except Faults:
        return
    (written,) = tomllib.loads(write_document({"name": definition}))["questions"]
    assert (written["text"], written["title"]) == (definition.text, definition.title)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("version = 1", "version = 2", 1, "version = 1"),
        ("version = 1", "", 1, "version = 1"),
        ('title = "First"', "title = First", 6, "not TOML"),
        ('title = "First"', r'title = "\hat y"', 6, "single quotes"),
        ('title = "First"', "", 3, "needed"),
        ('loss = "(y - h)^2"', 'loss = "y - h"\nreadings = 99', 8, "less than or equal to 8"),
        ('loss = "(y - h)^2"', 'loss = "y - h"\nmodle = "line"', 8, "no field `modle`"),
        ('kind = "loss"', "kind = [1]", 5, "`loss`, `template`, `data` or `reworded`"),
        ('name = "second"', 'name = "first"', 10, "earlier question"),
        ('"Two"', r"'$\nonsense$'", 19, "not a LaTeX command"),
        ('id = "b"', 'id = "a"', 28, "taken"),
        ('key = "2"', "key = 2", 30, "in quotes"),
        (', feedback = "No"', "", 31, "needed"),
    ],
)
def test_a_bad_file_names_its_line(old, new, line, cause):
    with pytest.raises(BadFile) as raised:
        read_document(FILE.replace(old, new))
    (problem,) = raised.value.problems
    assert problem.startswith((f"Line {line}:", f"Line {line} ("))
    assert cause in problem


@pytest.mark.parametrize(
    "text",
    ["", "version = 1", "version = 1\nquestions = 3", "a = " + "[" * 5000, "a = " + "9" * 5000, " " * 2_000_001],
    ids=len,
)
def test_a_file_with_nothing_to_read_is_refused(text):
    with pytest.raises(BadFile):
        read_document(text)


QUESTION = 'version = 1\n[[questions]]\nname = "a"\ntitle = "T"\n'


@pytest.mark.parametrize("quotes", ['"', '"""'])
@pytest.mark.parametrize("command", [r"\theta", r"\times", r"\neq", r"\frac", r"\beta", r"\rho"])
def test_latex_between_double_quotes_is_refused_and_not_mangled(command, quotes):
    def with_setting(setting):
        return read_document(f'{QUESTION}kind = "loss"\nloss = "h" # "\\tau"\nsetting = {setting}')

    with pytest.raises(BadFile, match=r"Line 7: .* single quotes"):
        with_setting(f"{quotes}$2 {command} 3 4${quotes}")
    for setting in f"'$2 {command} 3 4$'", f"{quotes}$2 \\{command} 3 4${quotes}":
        assert with_setting(setting).questions["a"].setting == f"$2 {command} 3 4$"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f'{QUESTION}kind = "data"\nfamily = "best-constant"\ny = [\n1, 2, # three, four\n3,\n\nnan, 5, 6]', 11),
        (
            'version = 1\nquestions = [\n{ name = "a", kind = "loss", title = ",[", loss = "h" },\n{ name = "b" },\n]',
            4,
        ),
    ],
)
def test_an_entry_of_a_long_list_has_its_own_line(text, line):
    with pytest.raises(BadFile, match=f"^Line {line} "):
        read_document(text)
