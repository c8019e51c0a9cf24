from django.db import migrations, models

TIMINGS = [(0, "On Time"), (1, "Late"), (2, "Closed"), (3, "Forgiven"), (4, "Over")]


class Migration(migrations.Migration):
    dependencies = [("grading", "0001_initial")]

    operations = [
        migrations.AddField("submission", "told", models.PositiveSmallIntegerField(choices=TIMINGS, default=0)),
        migrations.AddField("submission", "is_blind", models.BooleanField(default=False)),
        migrations.AddField("draft", "told", models.PositiveSmallIntegerField(choices=TIMINGS, default=0)),
        migrations.RenameField("adjustment", "credit", "points"),
        migrations.AddField("adjustment", "parts", models.JSONField(default=dict)),
    ]
