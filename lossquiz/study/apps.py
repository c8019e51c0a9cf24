from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "lossquiz.study"

    def ready(self) -> None:
        from lossquiz.courses.signals import course_copied
        from lossquiz.study.cards.services import copy_decks

        course_copied.connect(copy_decks)
