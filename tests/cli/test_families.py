import json
import subprocess
from pathlib import Path

from tests.support.servers import LOSSQUIZ, clean_environment

CHECKED = {"number", "expression", "equation", "set"}


def lossquiz(*words, cwd, input=None):
    return subprocess.run(
        [LOSSQUIZ, *words], cwd=cwd, env=clean_environment(), input=input, capture_output=True, text=True
    )


def test_generated_parts_go_straight_into_check_and_nothing_is_written(tmp_path):
    families = json.loads(lossquiz("families", "--json", cwd=tmp_path).stdout)
    assert {"id": "best-slope", "title": "Best slope", "topic": "Line through the origin"} in families
    parts = []
    for family in families[::19]:
        lines = lossquiz("generate", family["id"], "--seed", "7", "--count", "2", "--jsonl", cwd=tmp_path).stdout
        questions = [json.loads(line) for line in lines.splitlines()]
        assert [question["seed"] for question in questions] == [7, 8]
        parts += [part for question in questions for part in question["parts"] if part["kind"] in CHECKED]
    asked = "\n".join(json.dumps({**part, "response": part["key"]}) for part in parts)
    replies = lossquiz("check", "--jsonl", cwd=tmp_path, input=asked).stdout.splitlines()
    assert [json.loads(reply)["verdict"] for reply in replies] == ["correct"] * len(parts)
    assert not list(tmp_path.iterdir())


def test_the_manuals_catalogue_is_current(tmp_path):
    page = Path(__file__).parents[2] / "docs" / "catalogue.md"
    assert page.read_text("utf-8") == lossquiz("families", "--markdown", cwd=tmp_path).stdout, "Run `make catalogue`."


def test_a_person_gets_the_question_with_its_key(tmp_path):
    assert "Key: `" in lossquiz("generate", "loss-at-w", cwd=tmp_path).stdout


def test_a_level_an_option_and_a_notation_can_be_chosen(tmp_path):
    words = "generate best-constant --level 1 --option readings=7 --notation J,m,c --jsonl"
    question = json.loads(lossquiz(*words.split(), cwd=tmp_path).stdout)
    assert (len(question["parts"]), len(question["data"]["y"])) == (4, 7)
    assert "$c$" in question["text"]


def test_an_unknown_family_is_named(tmp_path):
    done = lossquiz("generate", "best-slop", cwd=tmp_path)
    assert done.returncode == 2
    assert "best-slop" in done.stderr
