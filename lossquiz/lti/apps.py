from django.apps import AppConfig


class LtiConfig(AppConfig):
    name = "lossquiz.lti"

    def ready(self) -> None:
        from lossquiz.assessment.grading.signals import score_changed
        from lossquiz.courses.signals import members_merging
        from lossquiz.lti import outbox, people

        score_changed.connect(outbox.queue_changed_scores)
        members_merging.connect(people.on_members_merging)
