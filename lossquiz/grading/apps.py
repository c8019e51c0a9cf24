from importlib import import_module

from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "lossquiz.grading"

    def ready(self) -> None:
        from lossquiz.grading.records import rescore
        from lossquiz.problemsets.services import policy_changed

        policy_changed.connect(rescore)
        import_module(f"{self.name}.tasks")  # so that the sweeper knows them
