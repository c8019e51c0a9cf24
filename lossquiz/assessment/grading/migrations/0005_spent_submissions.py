from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("grading", "0004_remove_was_late")]

    operations = [
        migrations.AddField("submission", "is_spent", models.BooleanField(default=False)),
        migrations.AddField("cachedscore", "inherited", models.JSONField(null=True)),
    ]
