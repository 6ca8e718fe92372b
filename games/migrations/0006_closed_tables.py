from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_sprints"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="has_closed_tables",
            field=models.BooleanField(default=False),
        ),
    ]
