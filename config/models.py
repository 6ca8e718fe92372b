from django.db import models


class Release(models.Model):
    """One that has migrated this database. Earlier releases read this table, so never alter it."""

    number = models.CharField(max_length=32, primary_key=True)

    def __str__(self) -> str:
        return self.number
