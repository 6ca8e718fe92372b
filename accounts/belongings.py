"""How each app takes part when a player is merged, exported, deleted or pruned."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import datetime
from typing import Any, ClassVar

from django.db.models import Model, QuerySet

from accounts import signals
from accounts.locks import lock_players, stint
from accounts.models import Player


class Belongings(ABC):
    """One kind of data about players. Define a subclass in a module that the app's `ready` imports.

    Those defined last go first, so an app finds the data of the apps below it still in place.
    """

    models: ClassVar[tuple[type[Model], ...]]
    """Each model that points at a player is named by one subclass."""

    def __init_subclass__(cls) -> None:
        KINDS.insert(0, cls())

    @abstractmethod
    def lock(self, players: list[Player]) -> None:
        """Take the locks that `merge` and `delete` need, in the order of `accounts.locks`."""

    @abstractmethod
    def merge(self, guest: Player, member: Player) -> None:
        """`guest` is about to be deleted, and what is theirs must pass to `member`."""

    @abstractmethod
    def delete(self, player: Player) -> bool:
        """Whether all is gone. If that would be slow, delete a part, and be called again."""

    @abstractmethod
    def export(self, player: Player) -> Iterator[tuple[str, object]]:
        """Each file's name, with its text, or with data if the name ends in `.json`."""

    @abstractmethod
    def ties(self, now: datetime) -> list[QuerySet[Any]]:
        """Rows that keep the idle guest `OuterRef("pk")` from being pruned."""


KINDS: list[Belongings] = []


def merge(guest: Player, member: Player) -> None:
    """In the caller's transaction, which has locked both players."""
    _lock([guest, member])
    for kind in KINDS:
        kind.merge(guest, member)
    guest.removed_names.update(player=member, is_told=True)
    signals.changed.send(Player, player=guest)
    guest.delete()


def delete(player: Player, among: QuerySet[Player] | None = None) -> bool:
    """Deletes the player, if they are still `among` those. Gives whether they were.

    A veteran takes many stints. The first ends their logins and takes them off the boards, and
    pruning finishes a deletion that was cut short.
    """
    while True:
        with stint():
            if not (current := lock_players(player).get(player.pk)):
                return False
            _lock([current])
            if not current.is_leaving:
                if among is not None and not among.filter(pk=player.pk).exists():
                    return False
                Player.objects.filter(pk=player.pk).update(is_leaving=True, is_active=False)
                signals.changed.send(Player, player=player)
            if is_gone := all([kind.delete(current) for kind in KINDS]):  # noqa: C419
                current.delete()
        if is_gone:
            return True


def _lock(players: list[Player]) -> None:
    for kind in KINDS:
        kind.lock(players)
