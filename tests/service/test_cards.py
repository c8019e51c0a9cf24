import html
import re
from datetime import UTC, datetime, timedelta

import fsrs
import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from exercises.cards import built_in_decks
from lossquiz.rosters.new_term import copy_course
from lossquiz.study.cards.listings import linkable_decks
from lossquiz.study.models import CourseCard, Memory
from tests.support.files import hidden_fields

EVENING = datetime(2027, 3, 24, 22, 30, tzinfo=UTC)  # 23:30 in Berlin, four days before the clocks go forward


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def clock(time_machine, student, teacher):
    def move_to(moment):
        time_machine.move_to(moment, tick=False)
        student.sign_in()

    move_to(EVENING)
    return move_to


@pytest.fixture
def deck(teacher, course):
    name = teacher.api(f"/courses/{course.pk}/decks", {"title": "Week 1"}).json()["id"]
    teacher.api(f"/decks/{name}/cards", {"front": "Centre?", "back": "The mean"})
    teacher.api(f"/decks/{name}/cards", {"front": "Slope of $x^3$?", "back": "$3x^2$", "formula": "3x^2"})
    return name


def form_on(page):
    return dict(re.findall(r'type="hidden" name="(card|reviews)" value="(.*?)"', page.text))


def reply_to(browser, path, **fields):
    return browser.post(path, form_on(browser.get(path)) | fields)


def cards_of(person, deck):
    return person.api(f"/decks/{deck}/cards").json()["items"]


def test_a_missed_card_is_one_click_from_its_passage(client):
    path, link = "/cards/absolute-loss/study/", 'href="/learn/absolute-loss/#counting">Learn: The slope is a count'
    assert link not in client.get(path).text
    assert link in reply_to(client, path, answer="sum(y_i - h)/n").text
    assert "/learn/absolute-loss/#one-reading" in client.get(path).text


def test_a_visitor_goes_through_a_deck_and_the_database_is_not_touched(client):
    path, seen = "/cards/other-losses/study/", []
    while card := form_on(client.get(path)).get("card"):
        seen.append(card)
        rating = "again" if len(seen) == 1 else "good"
        reply_to(client, path, rating=rating, answer="sum(y_i w_i)/sum(w_i)")
    assert len(seen) == len(set(seen)) + 1 == 8
    assert seen[0] == seen[5]
    assert "That is the whole deck" in client.get(path).text
    assert form_on(client.post("/cards/other-losses/forget/", {"again": ""}, follow=True))["card"] == seen[0]


def test_the_administrator_can_close_cards_to_visitors(client, settings):
    settings.OPEN_TO_VISITORS = False
    assert {client.get(path).status_code for path in ("/cards/", "/cards/other-losses/study/")} == {302}


def test_a_card_is_due_from_the_start_of_its_day_in_the_course(student, deck, clock):
    days = (
        fsrs.Scheduler(enable_fuzzing=False).review_card(fsrs.Card(), fsrs.Rating.Easy, EVENING)[0].due - EVENING
    ).days
    path = f"/cards/{deck}/study/"
    assert f"{days} days" in student.get(path).text
    reply_to(student, path, rating="easy")
    morning = datetime(2027, 3, 23, 22, tzinfo=UTC) + timedelta(days)  # midnight in summer time
    assert Memory.objects.get().due_at == morning
    for moment, due in (morning - timedelta(seconds=1), 0), (morning, 1):
        clock(moment)
        assert student.api("/decks").json()["items"][-1]["due"] == due
        assert ("Centre?" in student.get(path).text) == bool(due)


def test_a_review_after_midnight_counts_as_a_day_later(student, deck, clock):
    reviews = f"/decks/{deck}/cards/{cards_of(student, deck)[0]['id']}/reviews"
    student.api(reviews, {"rating": "easy"})
    clock(EVENING + timedelta(hours=9))
    student.api(reviews, {"rating": "good"})
    card, scheduler = fsrs.Card(), fsrs.Scheduler()
    for rating, days in (fsrs.Rating.Easy, 0), (fsrs.Rating.Good, 1):
        card, _ = scheduler.review_card(card, rating, EVENING + timedelta(days))
    assert Memory.objects.get().stability == pytest.approx(card.stability)


def test_a_review_that_is_sent_twice_counts_once(student, deck):
    path = f"/cards/{deck}/study/"
    form = form_on(student.get(path)) | {"rating": "good"}
    student.post(path, form)
    student.post(path, form)
    assert Memory.objects.get().reviews == 1


@pytest.mark.parametrize(
    ("sent", "shown", "minutes"),
    [
        ({"answer": "x*3x"}, 'data-verdict="correct"', 10),
        ({"answer": "x^2", "rating": "easy"}, 'data-verdict="incorrect"', 1),
        ({"show": ""}, "due in 1 min", 1),
        ({"answer": "3x^("}, 'value="3x^("', None),
    ],
)
def test_a_typed_answer_rates_itself_unless_it_is_unreadable(student, deck, clock, sent, shown, minutes):
    path = f"/cards/{deck}/study/"
    reply_to(student, path, rating="easy")
    assert 'class="side back"' not in student.get(path).text
    assert shown in reply_to(student, path, **sent).text
    due_at = cards_of(student, deck)[1]["due_at"]
    assert (due_at and datetime.fromisoformat(due_at)) == (minutes and EVENING + timedelta(minutes=minutes))


def test_progress_is_shared_by_the_built_in_decks_and_can_be_forgotten(student, person):
    other = person("other")
    for who in student, other:
        who.api("/decks/absolute-loss/cards/outlier/reviews", {"rating": "again"})
    student.api("/decks/loss-and-risk/cards/loss/reviews", {"rating": "again"})
    due = [each["due"] for each in student.api("/decks").json()["items"]]
    assert (due[:5], any(due[5:])) == ([2, 1, 0, 0, 1], False)
    student.post("/cards/absolute-loss/forget/")
    assert set(Memory.objects.values_list("user", "card")) == {(student.user.pk, "loss"), (other.user.pk, "outlier")}


def test_too_many_reviews_are_refused_and_the_answer_stays(student, deck, clock):
    card = cards_of(student, deck)[1]["id"]
    replies = [student.api(f"/decks/{deck}/cards/{card}/reviews", {"answer": "("}) for _ in range(121)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 429]
    page = student.post(f"/cards/{deck}/study/", {"card": card, "answer": "3x^2"})
    assert (page.status_code, 'value="3x^2"' in page.text) == (429, True)


def test_an_instructor_edits_and_deletes_by_hand(teacher, student, deck):
    card = cards_of(student, deck)[0]["id"]
    student.api(f"/decks/{deck}/cards/{card}/reviews", {"rating": "good"})
    path = f"/cards/{deck}/edit/{card}/"
    for fault, cause in [
        ({"back": "$x^$"}, "back cannot be shown"),
        ({"formula": "1 +"}, "cannot be read"),
        ({"formula": "x", "letters": "x=big"}, "must be one of"),
        ({"front": "Slope of $x^3$?"}, "same front"),
    ]:
        page = teacher.post(path, {"front": "Kept", "back": "b"} | fault).text
        assert cause in page
    teacher.post(path, {"front": "<script>go()</script>", "back": "b", "formula": "ln(p)", "letters": "p=unit"})
    assert "p=unit" in teacher.get(path).text
    assert "&lt;script&gt;go()" in student.get(f"/cards/{deck}/").text
    assert cards_of(student, deck)[0]["due_at"]
    teacher.post(path, {"delete": ""})
    assert (CourseCard.objects.count(), Memory.objects.count()) == (1, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_previewed_before_it_is_added(teacher, deck, encoding):
    text = "Centre?\tLa médiane, déjà vue\r\nLoss\t(y - h)^2\r\n"
    path, file = f"/cards/{deck}/import/", SimpleUploadedFile("deck.txt", text.encode(encoding))
    page = teacher.post(path, {"file": file, "typed": "on", "add": ""}).text
    assert "2 cards found: 1 new, and 1 with a new back" in page
    assert CourseCard.objects.count() == 2
    pasted = html.unescape(re.search(r"<textarea.*?>\n(.*)</textarea>", page, re.DOTALL)[1])
    teacher.post(path, {"text": pasted, "typed": "on", "add": ""})
    assert [(card["back"], card["formula"]) for card in cards_of(teacher, deck)] == [
        ("La médiane, déjà vue", ""),
        ("$3x^2$", "3x^2"),
        ("(y - h)^2", "(y - h)^2"),
    ]


def test_an_anki_package_is_told_apart(teacher, deck):
    file = SimpleUploadedFile("deck.apkg", b"PK\x03\x04\x00")
    assert "Notes in Plain Text”.</li>" in teacher.post(f"/cards/{deck}/import/", {"file": file}).text


def test_importing_a_decks_own_export_changes_nothing(teacher, deck):
    teacher.api(f"/decks/{deck}/cards", {"front": "Cost of a * b?", "back": "1. one\n2. two\n\n$$x$$", "formula": "2"})
    before, export = cards_of(teacher, deck), teacher.api(f"/decks/{deck}/anki.txt")
    assert export["Content-Disposition"] == 'attachment; filename="week-1.txt"'
    reply = teacher.api(f"/decks/{deck}/import", {"text": export.text}).json()
    assert (reply["added"], reply["updated"], cards_of(teacher, deck)) == (0, 0, before)


def test_an_import_that_would_overfill_a_deck_adds_nothing(teacher, deck):
    reply = teacher.api(f"/decks/{deck}/import", {"text": "\n".join(f"{number}\tb" for number in range(1999))})
    assert reply.json() == {"detail": "A deck holds at most 2,000 cards, and this would make 2,001."}
    assert CourseCard.objects.count() == 2


def test_pages_take_as_many_queries_for_a_large_deck(teacher, student, deck):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in "/cards/", f"/cards/{deck}/", f"/cards/{deck}/study/":
                student.get(path)
        return len(made)

    few = queries()
    teacher.api(f"/decks/{deck}/import", {"text": "\n".join(f"{number}\tb" for number in range(100))})
    assert queries() == few


def test_an_lms_is_offered_only_what_students_can_open(teacher, student, course, deck):
    teacher.api(f"/courses/{course.pk}/decks", {"title": "Draft", "published": False})
    links = linkable_decks(course.pk)
    assert (len(links), links[-1]) == (len(built_in_decks()) + 1, (deck, "Week 1", f"/cards/{deck}/"))
    assert {student.get(link.path).status_code for link in links} == {200}


def test_a_new_term_gets_the_decks_without_anybodys_progress(teacher, student, course, deck):
    before = cards_of(teacher, deck)
    student.api(f"/decks/{deck}/cards/{before[0]['id']}/reviews", {"rating": "good"})
    copy = copy_course(teacher.user, course.pk, "Next year", 364).decks.get()
    assert [card | {"id": ""} for card in cards_of(teacher, copy.name)] == [card | {"id": ""} for card in before]
    assert (copy.title, Memory.objects.count()) == ("Week 1", 1)


@pytest.mark.parametrize(
    ("back", "typed", "formula"),
    [
        ("Twice the reading", True, "2y"),
        ("$y + y$", True, "2y"),
        ("$3y + 1$", True, "3y + 1"),
        ("$3y + 1$", False, "3y + 1"),
    ],
)
def test_a_new_back_keeps_the_formula_unless_it_is_another(teacher, deck, back, typed, formula):
    teacher.api(f"/decks/{deck}/cards", {"front": "Double", "back": "Two of it", "formula": "2y"})
    (note,) = teacher.api(f"/decks/{deck}/import", {"text": f"Double\t{back}", "typed": typed}).json()["notes"]
    assert (cards_of(teacher, deck)[-1]["back"], cards_of(teacher, deck)[-1]["formula"]) == (back, formula)
    assert note.endswith(formula)


def test_a_files_guessed_encoding_can_be_changed_before_its_cards_are_added(teacher, deck):
    path = f"/cards/{deck}/import/"
    page = teacher.post(path, {"file": SimpleUploadedFile("a.txt", "Größe\tsize".encode("mac_roman"))})
    for encoding in "cp866", "MacRoman":
        page = teacher.post(path, hidden_fields(page) | {"encoding": encoding, "add": ""})
    assert CourseCard.objects.count() == 2
    text = page.context["form"]["text"].value()
    teacher.post(path, hidden_fields(page) | {"encoding": "MacRoman", "text": text, "add": ""})
    assert cards_of(teacher, deck)[-1]["front"] == "Größe"


@pytest.mark.parametrize(
    ("text", "between"), [("a,b\r" * 30_000, ""), ("a,b;" * 30_000, "semicolon")], ids=["cr", "own"]
)
def test_too_many_rows_are_refused_however_they_end(teacher, deck, text, between):
    assert "20,000" in teacher.api(f"/decks/{deck}/import", {"text": text, "between_cards": between}).json()["detail"]
