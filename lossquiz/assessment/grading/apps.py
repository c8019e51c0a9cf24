from importlib import import_module

from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "lossquiz.assessment.grading"

    def ready(self) -> None:
        from lossquiz.assessment.grading.rescoring import follow_terms
        from lossquiz.assessment.problemsets.changes import terms_changed

        terms_changed.connect(follow_terms)
        import_module(f"{self.name}.drafts")  # so that the sweeper knows its jobs
