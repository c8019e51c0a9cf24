"""A class writes answers, and two assistants mark them at once, through the pages."""

import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.forms import form_with


def answers_written(site, students, questions=1):
    """Gives the ids of the items. Each answer is different, and each item has a rubric."""
    item = {"family": "best-slope", "level": 1, "justification": "Why?"}
    id = site.publish([], items=[item] * questions)
    for student in students:
        for question in site.questions(student, id):
            text = f"The risk is a parabola, so $R'(w) = {question['id']} w - b$ is zero at its lowest point. " * 4
            site.api(student, f"/questions/{question['id']}/submissions", {"answers": {"justification": text}})
    items = [each["id"] for each in site.api(site.instructor, f"/problem-sets/{id}/items")["items"]]
    for each in items:
        for text in "No derivative", "Not shown to be a minimum", "Hard to follow":
            site.api(site.instructor, f"/items/{each}/rubrics", {"part": "justification", "text": text, "points": -1})
    return items


def as_assistants(site, people):
    members = site.api(site.instructor, f"/courses/{site.course}/members?limit=1000")["items"]
    for id in (each["id"] for each in members if each["username"] in [person["username"] for person in people]):
        site.api(site.instructor, f"/courses/{site.course}/members/{id}", {"role": "assistant"}, "PATCH")
    return people


def mark_at_once(site, browsers, items):
    """The submissions that each browser was handed. A mark that is refused is an error."""

    def mark_all(browser):
        handed = []
        for item in items:
            page = browser.get(f"{site.url}/items/{item}/marking/")
            while found := re.search(r'action="/submissions/(\d+)/mark/"', page.text):
                handed.append(int(found[1]))
                form = form_with("percent", page.text, page.url)
                page = browser.post(form.action, form.values(rubric=re.search(r'"rubric" value="(\d+)', page.text)[1]))
                page.raise_for_status()
        return handed

    with ThreadPoolExecutor() as pool:
        return list(pool.map(mark_all, browsers))


def marked(site):
    """A submission's id for each mark by a rubric."""
    return sorted(
        id
        for (id,) in site.sql(
            "SELECT submission_id FROM grading_verdict WHERE CAST(parts AS TEXT) LIKE '%starts_full%'"
        )
    )
