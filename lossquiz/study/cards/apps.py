from django.apps import AppConfig


class CardsConfig(AppConfig):
    name = "lossquiz.study.cards"

    def ready(self) -> None:
        from lossquiz.courses.signals import course_copied
        from lossquiz.study.cards.services import copy_decks

        course_copied.connect(copy_decks)
