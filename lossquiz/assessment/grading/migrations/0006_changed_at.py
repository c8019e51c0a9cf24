import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grading", "0005_spent_submissions"),
        ("problemsets", "0007_few_losses"),
    ]

    operations = [
        migrations.AddField(
            model_name="cachedscore",
            name="changed_at",
            field=models.DateTimeField(default=django.utils.timezone.now, null=True),
        ),
        migrations.AddIndex(
            model_name="cachedscore",
            index=models.Index(
                condition=models.Q(("changed_at__isnull", False)), fields=["changed_at"], name="scores_changed"
            ),
        ),
    ]
