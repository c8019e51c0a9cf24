from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("problemsets", "0008_part_weights"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="notation",
            field=models.CharField(blank=True, db_default="", max_length=100),
        ),
    ]
