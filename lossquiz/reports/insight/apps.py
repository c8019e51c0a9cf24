from django.apps import AppConfig


class InsightConfig(AppConfig):
    name = "lossquiz.reports.insight"

    def ready(self) -> None:
        from lossquiz.assessment.grading.signals import scores_removed
        from lossquiz.reports.insight import summaries

        scores_removed.connect(summaries.follow_removal)
