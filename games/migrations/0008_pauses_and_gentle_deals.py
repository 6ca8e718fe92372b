import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_unscored_wins"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailydeal",
            name="gentle_seed",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="game",
            name="gentle",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.dailydeal",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="idle_ms",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="paused_ms",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="paused_seq",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
