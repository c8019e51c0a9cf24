from importlib import import_module

from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "lossquiz.rosters"

    def ready(self) -> None:
        import_module(f"{self.name}.tasks")  # so that the sweeper knows them
