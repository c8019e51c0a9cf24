from django.apps import AppConfig


class LtiConfig(AppConfig):
    name = "lossquiz.lti"

    def ready(self) -> None:
        from lossquiz.assessment.grading.signals import score_changed
        from lossquiz.lti import outbox

        score_changed.connect(outbox.queue_changed_scores)
