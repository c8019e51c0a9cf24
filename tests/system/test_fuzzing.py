"""schemathesis sends every API call values that fit its schema and values that do not. None may be a server error.

For a longer run, set FUZZ_EXAMPLES to the number for each call, and FUZZ_SEED to any number.
"""

import os
import subprocess
import sys
from pathlib import Path

import tomlkit

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 0)), os.environ.get("FUZZ_SEED", "1")
STUDENTS_CALLS = r"/questions/.id.(?!/override|/void)|/problem-sets/.id./(me|start|hand-in|late-days)"


def real_objects(site):
    """By path, since an id picked at random would seldom get past a 404."""
    teacher, (student, other, *_), course = site.instructor, site.students, f"/courses/{site.course}"
    site.sql(f"UPDATE accounts_user SET is_admin = true WHERE username = '{teacher['username']}'")
    problem_set, spare = site.publish(["best-slope"]), site.publish(["best-slope"], title="Spare")
    (question,), (voided,) = site.questions(student, problem_set), site.questions(other, spare)
    asked, here = f"/questions/{question['id']}", f"/problem-sets/{problem_set}"
    deck = site.api(teacher, f"{course}/decks", {"title": "Deck"})["id"]
    printing = site.api(teacher, f"{here}/printings", {"versions": 1})["id"]
    ((member, account),) = site.sql("SELECT id, user_id FROM courses_membership ORDER BY id DESC LIMIT 1")
    ids = {
        "/courses/": site.course,
        "/accounts/": account,
        "/problem-sets/": problem_set,
        "/items/.id": site.api(teacher, f"/problem-sets/{spare}/items")["items"][0]["id"],
        "/questions/.id.(?!/void)": question["id"],
        "/questions/.id./void": voided["id"],
        "/submissions/": site.api(student, f"{asked}/submissions", {"answers": {"slope": "1"}})["id"],
        "/reviews/": site.api(student, f"{asked}/reviews", {"message": "Why?"})["id"],
        "/regrades/": site.api(teacher, f"{here}/regrades", {"reason": "Why not?"})["id"],
        "/decks/": site.api(teacher, f"/decks/{deck}/cards", {"front": "a", "back": "b"})["id"],
        "/printings/": printing,
        "/exports/": site.api(teacher, f"{here}/exports", {"format": "qti", "versions": 1})["id"],
    }
    named = {"path.name": deck, "path.username": student["username"], "path.member_id": member}
    named |= {"body.family": "best-slope", "body.items[*].family": "best-slope", "body.part": "slope"}
    return [
        {"include-path-regex": f"^/api/v1{path}", "parameters": {"path.id": id, **named}} for path, id in ids.items()
    ]


def test_no_call_is_a_server_error(request, tmp_path):
    site = request.getfixturevalue(os.environ.get("FUZZ_SITE", "embedded"))
    config = {
        "headers": {"Authorization": f"Bearer {site.instructor['token']}"},
        "operations": [
            {"include-path-regex": STUDENTS_CALLS, "headers": {"Authorization": f"Bearer {site.students[0]['token']}"}},
            # These would take the objects away from the calls that come after them.
            {"include-method": "DELETE", "parameters": {"path.id": 999}},
            *real_objects(site),
        ],
    }
    (tmp_path / "schemathesis.toml").write_text(tomlkit.dumps(config))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/openapi.json"]
    command += ["--checks=not_a_server_error", "--request-timeout=120"]
    options = [f"--seed={SEED}", "--suppress-health-check=all", "--max-redirects=0"]
    effort = [f"--phases={'coverage,' if EXAMPLES else ''}fuzzing", f"--max-examples={EXAMPLES or 4}", "--no-shrink"]
    done = subprocess.run([*command, *options, *effort], cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout)
    assert done.returncode == 0, done.stderr
