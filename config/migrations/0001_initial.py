from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Release",
            fields=[("number", models.CharField(max_length=32, primary_key=True, serialize=False))],
        ),
    ]
