from importlib import import_module

from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "lossquiz.grading"

    def ready(self) -> None:
        from lossquiz.grading.rescoring import follow_terms
        from lossquiz.problemsets.changes import terms_changed

        terms_changed.connect(follow_terms)
        import_module(f"{self.name}.drafts")  # so that the sweeper knows its jobs
