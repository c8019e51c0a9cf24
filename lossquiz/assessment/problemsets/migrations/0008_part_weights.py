from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("problemsets", "0007_few_losses"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="weights",
            field=models.JSONField(blank=True, default=dict, null=True),
        ),
    ]
