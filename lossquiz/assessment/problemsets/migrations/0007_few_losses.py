"""`custom-derive` now draws from many more losses. Its existing items keep their own, so a regrade finds them again."""

from typing import Any

from django.db import migrations


def keep_the_few_losses(apps: Any, schema_editor: Any) -> None:
    for item in apps.get_model("problemsets", "Item").objects.filter(family="custom-derive"):
        item.options |= {"losses": "few"}
        item.save(update_fields=["options"])


class Migration(migrations.Migration):
    dependencies = [("problemsets", "0006_event_topics")]

    operations = [migrations.RunPython(keep_the_few_losses)]
