from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("corrections", "0001_initial")]

    operations = [migrations.AddField("regrade", "asks_the_same", models.BooleanField(default=False))]
