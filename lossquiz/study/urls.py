from django.urls import path

from lossquiz.study.cards.views import browsing, editing, studying
from lossquiz.study.explorer import views as explorer
from lossquiz.study.front_page import front_page
from lossquiz.study.lessons import views as lessons
from lossquiz.study.practice import own_working
from lossquiz.study.practice import views as practice

urlpatterns = [
    path("", front_page, name="home"),
    path("learn/", lessons.index, name="learn"),
    path("learn/<slug:slug>/", lessons.lesson, name="lesson"),
    path("learn/<slug:slug>/preview/<slug:question>/", lessons.preview, name="lesson_preview"),
    path("learn/<slug:slug>/restart/", lessons.restart, name="lesson_restart"),
    path("explore/", explorer.explore, name="explore"),
    path("explore/exact/", explorer.explore, {"depth": "exact"}, name="explore-exact"),
    path("explore/brief/", explorer.explore, {"depth": "brief"}, name="explore-brief"),
    path("explore/projected/", explorer.projected, name="explore-projected"),
    path("practice/", practice.practice, name="practice"),
    path("practice/working/", own_working.check, name="own_working"),
    path("practice/working/preview/", own_working.preview, name="own_working_preview"),
    path("practice/next/", practice.next_question, name="next_practice"),
    path("practice/questions/<str:signed>/", practice.question, name="practice_question"),
    path("practice/questions/<str:signed>/preview/<slug:part_id>/", practice.preview),
    path("practice/questions/<str:signed>/hints/<id:number>/", practice.hint),
    path("practice/questions/<str:signed>/give-up/", practice.give_up),
    path("cards/", browsing.cards, name="cards"),
    path("cards/<slug:name>/", browsing.deck, name="deck"),
    path("cards/<slug:name>/anki.txt", browsing.open_if_built_in(browsing.anki_file), name="anki"),
    path("cards/<slug:name>/forget/", browsing.forget, name="forget_deck"),
    path("cards/<slug:name>/study/", studying.study, name="study"),
    path("cards/<slug:name>/study/<slug:id>/preview/", studying.preview, name="card_preview"),
    path("courses/<id:id>/decks/", editing.course_decks, name="course_decks"),
    path("cards/<slug:name>/settings/", editing.settings, name="deck_settings"),
    path("cards/<slug:name>/delete/", editing.delete_deck, name="delete_deck"),
    path("cards/<slug:name>/import/", editing.import_cards, name="import_cards"),
    path("cards/<slug:name>/add/", editing.edit_card, name="add_card"),
    path("cards/<slug:name>/edit/<slug:id>/", editing.edit_card, name="edit_card"),
]
