from importlib import import_module

from django.apps import AppConfig


class ProblemSetsConfig(AppConfig):
    name = "lossquiz.problemsets"

    def ready(self) -> None:
        from lossquiz.courses.signals import timing_changed
        from lossquiz.problemsets.sitting import reconsider

        timing_changed.connect(reconsider)
        import_module(f"{self.name}.tasks")  # so that the sweeper knows them
