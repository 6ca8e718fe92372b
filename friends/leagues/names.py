"""What a league's name may be."""

from friends.names import checked_title


def checked_league_name(text: str) -> str:
    return checked_title(text, "A league")
