from lossquiz.study.cards import services
from tests.service.access import ANYONE, INSTRUCTOR, MEMBERS, SIGNED_IN, STAFF

PAGES = {
    "GET cards/": ANYONE,
    "GET cards/{built_in}/": ANYONE,
    "GET cards/{built_in}/study/": ANYONE,
    "GET cards/{built_in}/anki.txt": ANYONE,
    "POST cards/{built_in}/forget/": ANYONE,
    "GET cards/{built_in}/add/": set(),
    "GET cards/{deck}/": MEMBERS,
    "GET cards/{hidden}/": STAFF,
    "GET cards/{deck}/anki.txt": MEMBERS,
    "POST cards/{deck}/study/": MEMBERS,
    "POST cards/{deck}/study/{card}/preview/": MEMBERS,
    "POST cards/{deck}/forget/": MEMBERS,
    "GET courses/{course}/decks/": STAFF,
    "POST courses/{course}/decks/": INSTRUCTOR,
    "GET cards/{deck}/settings/": INSTRUCTOR,
    "GET cards/{deck}/import/": INSTRUCTOR,
    "GET cards/{deck}/add/": INSTRUCTOR,
    "GET cards/{deck}/edit/{card}/": INSTRUCTOR,
    "GET cards/{hidden}/edit/{card}/": set(),
    "POST cards/{deck}/delete/": INSTRUCTOR,
}
CALLS = {
    "GET decks": SIGNED_IN,
    "POST courses/{course}/decks": INSTRUCTOR,
    "PATCH decks/{deck}": INSTRUCTOR,
    "GET decks/{deck}/anki.txt": MEMBERS,
    "GET decks/{hidden}/cards": STAFF,
    "POST decks/{deck}/import": INSTRUCTOR,
    "POST decks/{deck}/cards": INSTRUCTOR,
    "PUT decks/{deck}/cards/{card}": INSTRUCTOR,
    "POST decks/{deck}/cards/{card}/reviews": MEMBERS,
    "DELETE decks/{spare}/cards/{spare_card}": INSTRUCTOR,
    "DELETE decks/{spare}": INSTRUCTOR,
}


def ids(world):
    teacher, course = world.people["instructor"].user, world.course.pk
    deck, spare, hidden = (services.create_deck(teacher, course, "Deck", shown).name for shown in (True, True, False))
    card, spare_card = (services.save_card(teacher, name, None, "a", "b", "", "").id for name in (deck, spare))
    decks = {"built_in": "absolute-loss", "deck": deck, "hidden": hidden, "spare": spare}
    return {**decks, "card": card, "spare_card": spare_card}


def bodies(ids):
    return {
        "POST cards/{deck}/study/": {"card": ids["card"]},
        "POST courses/{course}/decks/": {"title": "T"},
        "POST decks/{deck}/import": {"text": "c\td"},
        "POST decks/{deck}/cards": {"front": "e", "back": "f"},
        "PUT decks/{deck}/cards/{card}": {"front": "a", "back": "g"},
    }
