from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("config", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeyFingerprint",
            fields=[
                ("digest", models.CharField(max_length=16, primary_key=True, serialize=False)),
            ],
        ),
    ]
