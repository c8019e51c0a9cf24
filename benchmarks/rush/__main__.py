"""An exam rush, driven by Locust on loopback: `make rush`, or `make rush RUSH="--students 2000 --scaled"`.

The class signs in over five minutes and starts within one. Each student types two answers every 30 seconds, with two
drafts, each with its preview, for each, and submits them. All hand in within one minute.
"""

import argparse
import csv
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.cycle import FAMILIES, floor
from benchmarks.deployment import deployment, megabytes
from tests.oracles import right_answers
from tests.support.servers import Site, eventually

QUESTIONS = """
    SELECT account.username, question.id, item.family, question.text, dataset.series, question.given, question.parts
    FROM problemsets_question question
    JOIN problemsets_item item ON item.id = question.item_id
    JOIN problemsets_dataset dataset ON dataset.id = question.dataset_id
    JOIN accounts_user account ON account.id = question.student_id
    WHERE item.problem_set_id = {} ORDER BY item.position
"""


def answers_by_student(site: Site, exam: int) -> dict[str, list]:
    """From the database, as nobody may see a question before they start."""
    found: dict[str, list] = {}
    for username, id, family, text, *stored in site.sql(QUESTIONS.format(exam)):
        data, given, parts = stored if "DATABASE_URL" in site.environment else map(json.loads, stored)
        question = {"family": family, "text": text, "data": data, "given": given, "parts": parts, "figures": []}
        found.setdefault(username, []).append((f"/questions/{id}/", right_answers(question)))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locust")
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--sign-in-seconds", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=4, choices=range(1, 2 * len(FAMILIES) + 1))
    parser.add_argument("--scaled", action="store_true", help="on PostgreSQL and Redis")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, deployment(options.students, options.scaled) as (site, servers):
        exam = site.publish(FAMILIES, kind="exam", minutes=60, verdicts="at_once")
        progress = f"/problem-sets/{exam}/progress"
        eventually(lambda: time.sleep(1) or site.api(site.instructor, progress)["ready"] == options.students, 900)
        answers = answers_by_student(site, exam)
        students = [{**student, "questions": answers[student["username"]]} for student in site.students]
        plan = Path(folder, "plan.json")
        plan.write_text(json.dumps({**vars(options), "exam": exam, "students": students}))

        cpu = sum(server.cpu_seconds() for server in servers)
        command = [options.locust, "-f", Path(__file__).with_name("locustfile.py"), "--headless", "-H", site.url]
        command += ["-u", options.students, "-r", options.students, "--csv", f"{folder}/rush", "--only-summary"]
        subprocess.run(list(map(str, command)), env={**os.environ, "RUSH_PLAN": str(plan)}, capture_output=True)
        print(f"{'':18}{'requests':>9}{'errors':>8}{'median ms':>11}{'95% ms':>8}")
        with open(f"{folder}/rush_stats.csv") as file:
            for row in csv.DictReader(file):
                print(
                    f"{row['Name']:18}{row['Request Count']:>9}{row['Failure Count']:>8}{row['50%']:>11}{row['95%']:>8}"
                )
        for kind in "failures", "exceptions":
            print(*Path(folder, f"rush_{kind}.csv").read_text().splitlines()[1:6], sep="\n")
        spent = sum(server.cpu_seconds() for server in servers) - cpu
        each, yardstick = 1000 * spent / options.students, floor()
        print(f"The servers spent {each / yardstick:.1f} floors of {yardstick:.1f} ms a student (goal 12 in 3 rounds).")
        print(f"The web server holds {megabytes(site):.0f} MB (goal 300).")


if __name__ == "__main__":
    main()
