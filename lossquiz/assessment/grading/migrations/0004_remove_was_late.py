from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("grading", "0003_keep_stored_grades")]

    operations = [migrations.RemoveField("submission", "was_late")]
