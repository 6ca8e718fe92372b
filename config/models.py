from django.db import models


class Release(models.Model):
    """A release that has migrated this database. Older releases read this table: never alter it."""

    number = models.CharField(max_length=32, primary_key=True)

    def __str__(self) -> str:
        return self.number


class KeyFingerprint(models.Model):
    """Identifies the secret key that signs this database's logins. There is one row."""

    digest = models.CharField(max_length=16, primary_key=True)

    def __str__(self) -> str:
        return self.digest
