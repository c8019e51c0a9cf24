from django.apps import AppConfig


class CardsConfig(AppConfig):
    name = "lossquiz.cards"

    def ready(self) -> None:
        from lossquiz.cards.services import copy_decks
        from lossquiz.courses.signals import course_copied

        course_copied.connect(copy_decks)
