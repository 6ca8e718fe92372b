from django.apps.registry import Apps
from django.contrib.auth import BACKEND_SESSION_KEY
from django.core import signing
from django.db import migrations

SALT = "django.contrib.sessions.SessionStore"
BACKEND = "django.contrib.auth.backends.ModelBackend"
BATCH = 1000


def name_stock_backend(apps: Apps, _: object) -> None:
    """Django ends a login whose session names a backend that is no longer configured."""
    sessions, last = apps.get_model("sessions", "Session").objects, ""
    while batch := list(sessions.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = batch[-1].pk
        for session in batch:
            try:
                data = signing.loads(session.session_data, salt=SALT)
            except signing.BadSignature:
                # The session was signed with an earlier secret key, so it has ended already.
                continue
            if BACKEND_SESSION_KEY in data:
                data[BACKEND_SESSION_KEY] = BACKEND
                session.session_data = signing.dumps(data, salt=SALT, compress=True)
        sessions.bulk_create(
            batch, update_conflicts=True, update_fields=["session_data"], unique_fields=["pk"]
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_public_id"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(name_stock_backend, migrations.RunPython.noop)]
