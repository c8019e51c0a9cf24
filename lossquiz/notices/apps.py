from django.apps import AppConfig
from django.db.models.signals import post_save


class NoticesConfig(AppConfig):
    name = "lossquiz.notices"

    def ready(self) -> None:
        from lossquiz.notices.waking import after_saving

        for model in "problemsets.Event", "problemsets.ProblemSet", "corrections.Review":
            post_save.connect(after_saving, model)
