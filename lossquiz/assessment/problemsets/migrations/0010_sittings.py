from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("problemsets", "0009_course_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="code_waits_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="devices",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="assignment",
            name="group",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.AddField(
            model_name="assignment",
            name="is_early",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="assignment",
            name="opens_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="section",
            field=models.CharField(blank=True, max_length=100, null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="switched_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="wrong_codes",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="problemset",
            name="access_code",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Needed to start. The invigilator reads it out.",
                max_length=50,
                verbose_name="Access code",
            ),
        ),
        migrations.AddField(
            model_name="problemset",
            name="announcements",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="problemset",
            name="browser_keys",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Config Keys or Browser Exam Keys, with commas between. Empty for any browser.",
                max_length=1000,
                verbose_name="Safe Exam Browser keys",
            ),
        ),
        migrations.AddField(
            model_name="problemset",
            name="networks",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Such as 192.0.2.0/24, with commas between. Empty for anywhere.",
                max_length=1000,
                verbose_name="Networks",
            ),
        ),
        migrations.AddField(
            model_name="problemset",
            name="only_sittings",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="problemset",
            name="sittings",
            field=models.JSONField(db_default=[], default=list),
        ),
    ]
