from importlib import import_module

from django.apps import AppConfig


class LtiConfig(AppConfig):
    name = "lossquiz.lti"

    def ready(self) -> None:
        import_module(f"{self.name}.tasks")  # so that the sweeper knows them, and the outbox hears of scores
