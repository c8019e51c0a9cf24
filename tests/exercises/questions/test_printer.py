"""No mark depends on how anything is printed."""

from dataclasses import replace

import pytest

from exercises.authoring.examples import examples
from exercises.authoring.family import family_of
from exercises.authoring.loss.subject import Subject
from exercises.authoring.loss.working import start_working
from exercises.checker.read import Kind, read_tree
from exercises.checker.read.latex import latex, serialise
from exercises.checker.read.trees import outline
from exercises.checker.read.vocabulary import symbols_of
from exercises.families import catalogue
from exercises.families.shared.parts import expression, number, set_of
from exercises.kinds import kind_of
from exercises.questions.marking import mark
from exercises.questions.notation import NOTATIONS
from exercises.questions.selftest import faults_in_part
from tests.exercises.questions.test_following import CASES, PARTS


def blot(node):
    return r"\square"


def change(monkeypatch, *printers):
    """By their code, which reaches every module that has imported them."""
    for printer in printers:
        monkeypatch.setattr(printer, "__code__", blot.__code__)


def marks(parts, answers):
    return {id: replace(marking, read_as="") for id, marking in mark(parts, answers).items()}


def test_follow_through_needs_no_printer(monkeypatch):
    before = [marks(PARTS, answers) for answers, _ in CASES]
    change(monkeypatch, latex, serialise)
    assert mark(PARTS, {"top": "40"})["top"].read_as == r"\square"
    assert [marks(PARTS, answers) for answers, _ in CASES] == before


@pytest.mark.parametrize("family", catalogue())
def test_a_familys_keys_mistakes_and_rules_need_no_printer(family, monkeypatch):
    change(monkeypatch, latex, serialise)
    parts = catalogue()[family].generate(0, 3, notation="J, m, c")["parts"]
    assert [fault for place, part in enumerate(parts) for fault in faults_in_part(part, parts[:place])] == []


@pytest.mark.parametrize("name", ["weighted-slope", "stocking-bread", "penalised-slope"])
def test_an_own_question_has_the_same_keys_and_rules_under_another_display(name, monkeypatch):
    def parts():
        definition = examples()[name]
        working = start_working(Subject.of(definition)) if definition.kind == "loss" else None
        return family_of("own", definition, working).version(1, "J, m, c")["parts"]

    before = parts()
    change(monkeypatch, latex)
    assert parts() == before
    keys = {part["id"]: kind_of(part).example(part["key"]) for part in before}
    assert {marking.verdict for marking in mark(before, keys).values()} == {"correct"}


def test_an_answer_is_followed_whatever_its_length_in_print():
    terms = " + ".join(["abs(w)/60"] * 60)  # in LaTeX, and used twice, it is longer than an answer may be
    parts = [
        expression("risk", "", "", "2 abs(w)", [], {"w": "real"}),
        number("rise", "", "", 4, [], follows=["<risk at w=3> - <risk at w=1>"]),
    ]
    assert mark(parts, {"risk": terms, "rise": "2"})["rise"].verdict == "correct"


@pytest.mark.parametrize("modes", ["{2 + 4, 9}", "6 or 9", "h = 6, h = 9", "{6} U {9}"])
def test_a_sets_member_is_followed_whole(modes):
    parts = [set_of("modes", "", "", "{7, 9}", []), number("twice", "", "", 14, [], follows=["2 <modes[1]>"])]
    assert mark(parts, {"modes": modes, "twice": "12"})["twice"].verdict == "correct"


@pytest.mark.parametrize("family", catalogue())
def test_a_notation_changes_a_formulas_tree_in_its_letters_alone(family):
    letters = NOTATIONS["J, m, c"]

    def trees(notation):
        for part in catalogue()[family].generate(0, 3, notation=notation)["parts"]:
            if part["kind"] in ("expression", "equation"):
                for text in part["key"], *(mistake["answer"] for mistake in part["mistakes"]):
                    yield read_tree(text, Kind(part["kind"]), symbols_of(part.get("symbols", {})))

    def renamed(node, letters=letters):
        text = letters.get(node.text, node.text) if node.kind in ("symbol", "size") else node.text
        kind = "symbol" if node.kind == "size" else node.kind  # a matrix's size is read as a symbol, unless it is `n`
        args = tuple(renamed(each, letters) for each in node.args)
        return node._replace(kind=kind, text=text, args=args) if node.text or args else node

    assert [outline(renamed(tree, {})) for tree in trees("J, m, c")] == [
        outline(renamed(tree)) for tree in trees("R, n, h")
    ]


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("(a + 1)/2", r"\frac{a+1}{2}", True),
        ("1/n sum(y_i)", r"\frac1n \sum y_{i}", True),
        ("|a|^2", "abs(a)^{2}", True),
        ("a/2", "2/a", False),
        ("a + 1", "1 + a", False),
        ("(a + 1) a", "a + 1 a", False),
    ],
)
def test_trees_are_alike_if_only_their_spelling_differs(one, other, are_alike):
    trees = [read_tree(text, Kind.EXPRESSION, symbols_of({"a": "real", "y": "data"})) for text in (one, other)]
    assert (outline(trees[0]) == outline(trees[1])) == are_alike
