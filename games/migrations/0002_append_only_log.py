"""The database itself refuses to rewrite a log entry.

On SQLite, a migration that rebuilds `games_move` drops the trigger and must add it again.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

ADD = {
    "sqlite": """
        CREATE TRIGGER log_only_grows BEFORE UPDATE ON games_move
        BEGIN SELECT RAISE(ABORT, 'The move log only grows.'); END""",
    "postgresql": """
        CREATE FUNCTION refuse_log_update() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'The move log only grows.'; END
        $$;
        CREATE TRIGGER log_only_grows BEFORE UPDATE ON games_move
        FOR EACH ROW EXECUTE FUNCTION refuse_log_update()""",
}
DROP = {
    "sqlite": "DROP TRIGGER log_only_grows",
    "postgresql": "DROP FUNCTION refuse_log_update CASCADE",
}


def add(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute(ADD[editor.connection.vendor], None)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute(DROP[editor.connection.vendor], None)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(add, drop)]
