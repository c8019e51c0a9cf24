import datetime

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("problemsets", "0007_few_losses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "assignment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="problemsets.assignment",
                    ),
                ),
                ("questions", models.BinaryField(default=b"")),
                ("parts", models.BinaryField(default=b"")),
                ("slips", models.BinaryField(default=b"")),
            ],
        ),
        migrations.CreateModel(
            name="SummaryJob",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "leased_until",
                    models.DateTimeField(default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC)),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("assignment_ids", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
