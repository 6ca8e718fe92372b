"""Names for guests."""

import secrets

_MOODS = """Amber Bold Brave Breezy Bright Brisk Calm Clever Cosy Dapper Dusky Eager Fleet Frosty
Gentle Golden Hardy Hazel Jolly Keen Lively Lucky Mellow Merry Misty Mossy Nimble Plucky Quick
Quiet Rosy Russet Sleepy Snug Spry Steady Sunny Swift Tidy Wise""".split()  # noqa: SIM905
_ANIMALS = """Badger Bantam Collie Curlew Donkey Dormouse Duck Ferret Finch Foal Fox Gander Goat
Goose Hare Hedgehog Hen Heron Kestrel Lamb Lark Linnet Magpie Mole Mouse Newt Otter Owl Plover Pony
Rabbit Robin Rook Shrew Sparrow Stoat Swallow Thrush Vole Wren""".split()  # noqa: SIM905


def guest_name(digits: int = 2) -> str:
    """A name like "Plucky Wren 42". It may be taken: ask again with more digits."""
    lowest = 10 ** (digits - 1)
    number = lowest + secrets.randbelow(9 * lowest)
    return f"{secrets.choice(_MOODS)} {secrets.choice(_ANIMALS)} {number}"
