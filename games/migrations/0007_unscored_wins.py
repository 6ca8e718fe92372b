from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_closed_tables"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("bar", ""), ("kind", "attempt"), ("outcome", "won"), ("points", None)
                ),
                fields=["daily"],
                name="unscored_wins",
            ),
        ),
    ]
