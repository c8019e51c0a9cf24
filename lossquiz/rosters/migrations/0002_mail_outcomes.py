from typing import Any

from django.db import migrations, models


def assume_listed_address(apps: Any, schema_editor: Any) -> None:
    member = apps.get_model("courses", "Membership")._base_manager.filter(pk=models.OuterRef("pk"))
    apps.get_model("rosters", "MailedInvitation").objects.update(address=models.Subquery(member.values("listed_email")))


class Migration(migrations.Migration):
    dependencies = [("rosters", "0001_initial")]

    operations = [
        migrations.AddField("invitationjob", "failure", models.TextField(blank=True)),
        migrations.AddField("mailedinvitation", "address", models.EmailField(default=""), preserve_default=False),
        migrations.RunPython(assume_listed_address, migrations.RunPython.noop),
    ]
