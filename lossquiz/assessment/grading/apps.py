from importlib import import_module

from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "lossquiz.assessment.grading"

    def ready(self) -> None:
        import_module(f"{self.name}.drafts")  # so that the sweeper knows its jobs
