from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

MAX_NAME_LENGTH = 30


class Player(AbstractBaseUser):
    """Anyone who has played. A guest has a generated name and no usable password."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    is_guest = models.BooleanField(default=True)
    # False while banned.
    is_active = models.BooleanField(default=True)
    # A moderator.
    is_staff = models.BooleanField(default=False)
    # Made by the `demo` command.
    is_simulated = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    # The visit that made this guest. Being unique, it makes one guest of a double click.
    visit = models.CharField(max_length=64, unique=True, null=True, editable=False)  # noqa: DJ001

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = "name"

    def __str__(self) -> str:
        return self.name
