from importlib import import_module

from django.apps import AppConfig


class ProblemSetsConfig(AppConfig):
    name = "lossquiz.assessment.problemsets"

    def ready(self) -> None:
        from lossquiz.assessment.problemsets.sitting import reconsider
        from lossquiz.courses.signals import timing_changed

        timing_changed.connect(reconsider)
        import_module(f"{self.name}.tasks")  # so that the sweeper knows them
