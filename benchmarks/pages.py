"""How the pages, the API and publishing grow with the class, embedded: `python -m benchmarks.pages`."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.cycle import FAMILIES, floor
from tests.oracles import right_answers
from tests.support.servers import Site, eventually

SIZES = (100, 1000)


def milliseconds(action: Callable[[], object], repeats: int = 7) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def measure(site: Site) -> dict[str, float]:
    def publish() -> None:
        published.append(site.publish(FAMILIES))
        progress = f"/problem-sets/{published[0]}/progress"
        eventually(lambda: site.api(site.instructor, progress)["ready"] == len(site.students), seconds=300)

    def answer() -> None:
        student = next(students)
        question = site.questions(student, published[0])[0]
        site.api(student, f"/questions/{question['id']}/submissions", {"answers": right_answers(question)})

    published: list[int] = []
    students = iter(site.students)
    times = {"publish four questions to all": milliseconds(publish, 1)}
    times["API: list questions and answer one"] = milliseconds(answer, len(site.students))
    course, problem_set = f"{site.url}/courses/{site.course}", f"{site.url}/problem-sets/{published[0]}"
    with site.signed_in(site.students[0]) as student, site.signed_in(site.instructor) as teacher:
        pages = {
            "student: home": (student, site.url),
            "student: problem set": (student, f"{problem_set}/"),
            "student: question": (student, site.questions(site.students[0], published[0])[1]["url"]),
            "instructor: edit": (teacher, f"{problem_set}/edit/"),
            "instructor: catalogue": (teacher, f"{problem_set}/add/"),
            "instructor: people": (teacher, f"{course}/people/"),
            "instructor: gradebook": (teacher, f"{course}/gradebook/"),
            "instructor: CSV": (teacher, f"{course}/gradebook.csv"),
        }
        for name, (browser, url) in pages.items():
            times[name] = milliseconds(lambda: browser.get(url).raise_for_status())  # noqa: B023  (called at once)
    return times


def main() -> None:
    columns = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, Site(Path(folder) / "data", size) as site:
            columns.append(measure(site))
    yardstick = floor()
    print(f"A floor is {yardstick:.1f} ms. Floors of waiting, with {' and '.join(map(str, SIZES))} students:")
    for name in columns[0]:
        print(f"{name:36}", *(f"{column[name] / yardstick:8.1f}" for column in columns))


if __name__ == "__main__":
    main()
