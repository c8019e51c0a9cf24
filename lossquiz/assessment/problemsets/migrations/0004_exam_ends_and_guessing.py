from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("problemsets", "0003_linked")]

    operations = [
        migrations.AddField("problemset", "limit_guessing", models.BooleanField(default=False)),
        migrations.AddField("problemset", "open_book", models.BooleanField(default=False)),
        migrations.AddField("assignment", "ended_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("assignment", "has_opened", models.BooleanField(default=False)),
        migrations.AddField("assignment", "has_begun", models.BooleanField(default=False)),
    ]
