from friends.models.events import Entrant, Event, Round
from friends.models.leagues import League, Membership

__all__ = ["Entrant", "Event", "League", "Membership", "Round"]
