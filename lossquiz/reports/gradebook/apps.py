from django.apps import AppConfig


class GradebookConfig(AppConfig):
    name = "lossquiz.reports.gradebook"

    def ready(self) -> None:
        from lossquiz.courses.signals import course_copied
        from lossquiz.reports.gradebook.weights import copy_weights

        course_copied.connect(copy_weights)
