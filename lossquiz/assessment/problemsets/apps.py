from importlib import import_module

from django.apps import AppConfig


class ProblemSetsConfig(AppConfig):
    name = "lossquiz.assessment.problemsets"

    def ready(self) -> None:
        import_module(f"{self.name}.tasks")  # so that the sweeper knows them
