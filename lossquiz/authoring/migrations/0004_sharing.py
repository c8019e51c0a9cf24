from django.apps.registry import Apps
from django.db import migrations, models

import lossquiz.authoring.models


def trace_copies(apps: Apps, _: object) -> None:
    """Earlier copies of a question are known only by the name that they kept."""
    apps.get_model("authoring", "OwnQuestion").objects.update(lineage=models.F("name"))


class Migration(migrations.Migration):
    dependencies = [
        ("authoring", "0003_images"),
    ]

    operations = [
        migrations.AddField(
            model_name="ownquestion",
            name="is_shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="ownquestion",
            name="lineage",
            field=models.CharField(default=lossquiz.authoring.models.new_lineage, max_length=64),
        ),
        migrations.RunPython(trace_copies, migrations.RunPython.noop),
    ]
