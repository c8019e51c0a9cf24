from importlib import import_module

from django.apps import AppConfig


class AuthoringConfig(AppConfig):
    name = "lossquiz.authoring"

    def ready(self) -> None:
        for module in "shelf", "tasks":  # so that problem sets and the sweeper know them
            import_module(f"{self.name}.{module}")
