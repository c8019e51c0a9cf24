from django.apps import AppConfig


class AuthoringConfig(AppConfig):
    name = "lossquiz.authoring"

    def ready(self) -> None:
        from lossquiz.authoring.shelf import copy_unused_questions
        from lossquiz.courses.signals import course_copied

        course_copied.connect(copy_unused_questions)
