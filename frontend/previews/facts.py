"""All that a picture shows. Equal facts give an equal picture, so they are its key in the cache."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Table:
    """A position's piles, bottom first, with `??` for a face-down card."""

    piles: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Pace:
    """A time, over the share of it that each stretch of moves took. An even share is 1."""

    time: str
    shares: tuple[float, ...]


@dataclass(frozen=True)
class Sealed:
    """A fan of face-down cards, beside the time to beat if there is one."""

    time: str


@dataclass(frozen=True)
class Lanes:
    """A race's winning times, fastest first, and how many racers it has in all."""

    times: tuple[str, ...]
    racers: int


@dataclass(frozen=True)
class Podium:
    pass


@dataclass(frozen=True)
class Company:
    members: int


Scene: TypeAlias = Table | Pace | Sealed | Lanes | Podium | Company


@dataclass(frozen=True)
class Figure:
    """One of `sprites.ICONS`, and a text of `sprites.SIGNS`. A picture has no words."""

    icon: str
    text: str = ""


@dataclass(frozen=True)
class Preview:
    scene: Scene
    figures: tuple[Figure, ...]
    """The line under the scene, the most important first."""
