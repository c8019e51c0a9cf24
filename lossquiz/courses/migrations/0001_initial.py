from decimal import Decimal

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import lossquiz.courses.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Course",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("notation", models.CharField(default="R, n, h", max_length=32)),
                ("late_days", models.PositiveSmallIntegerField(default=0)),
                (
                    "join_code",
                    models.CharField(
                        default=lossquiz.courses.models.new_join_code, max_length=32, null=True, unique=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[("instructor", "Instructor"), ("assistant", "Assistant"), ("student", "Student")],
                        max_length=16,
                    ),
                ),
                ("section", models.CharField(blank=True, max_length=100)),
                ("time_factor", models.DecimalField(decimal_places=2, default=Decimal("1"), max_digits=3)),
                ("is_test", models.BooleanField(default=False)),
                ("dropped_at", models.DateTimeField(blank=True, null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="courses.course"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("canvas_id", models.CharField(blank=True, max_length=100)),
                ("first_name", models.CharField(blank=True, max_length=150)),
                ("last_name", models.CharField(blank=True, max_length=150)),
                ("listed_email", models.EmailField(blank=True, max_length=254)),
                ("login", models.CharField(blank=True, max_length=150)),
                ("student_number", models.CharField(blank=True, max_length=100)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("course", "user"), name="one_role_a_course")],
            },
        ),
    ]
