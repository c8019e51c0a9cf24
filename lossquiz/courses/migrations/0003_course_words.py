from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0002_archiving"),
    ]

    operations = [
        migrations.AddField(
            model_name="course",
            name="word_for_reading",
            field=models.CharField(default="reading", max_length=32),
        ),
        migrations.AddField(
            model_name="course",
            name="word_for_risk",
            field=models.CharField(default="average loss", max_length=32),
        ),
        migrations.AddField(
            model_name="course",
            name="word_for_squared_risk",
            field=models.CharField(default="average squared loss", max_length=32),
        ),
    ]
