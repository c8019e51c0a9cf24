import datetime

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("exports", "0001_initial"),
        ("problemsets", "0007_few_losses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Export",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "leased_until",
                    models.DateTimeField(default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC)),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("format", models.CharField(max_length=16)),
                ("count", models.PositiveIntegerField(null=True)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("questions", models.PositiveIntegerField()),
                ("made", models.PositiveIntegerField(default=0)),
                ("expires_at", models.DateTimeField(null=True)),
                ("refusal", models.TextField(blank=True)),
                ("notes", models.JSONField(default=list)),
                ("content", models.BinaryField(null=True)),
                (
                    "printing",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="exports.printing"
                    ),
                ),
                (
                    "problem_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exports", to="problemsets.problemset"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]
