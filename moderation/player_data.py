"""What becomes of reports, decisions and feedback when a player is merged, deleted and so on."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet

from accounts.models import Player
from accounts.player_data import PlayerData
from moderation.models import Decision, Feedback, Report


class Cases(PlayerData):
    models = (Report, Decision)

    def lock(self, players: list[Player]) -> None:
        """Reports and decisions change only under their players' locks."""

    def merge(self, guest: Player, member: Player) -> None:
        both = [guest, member]
        Report.objects.filter(reporter__in=both, player__in=both).delete()
        # The guest's name disappears in the merge, so reports of it are dropped.
        guest.reports.filter(game=None).delete()
        guest.reports.update(player=member)
        for report in guest.reports_made.all():
            about = {} if report.game_id else {"player": report.player_id, "name": report.name}
            if member.reports_made.filter(game=report.game_id, **about).exists():
                report.delete()
        guest.reports_made.update(reporter=member)
        guest.decisions.update(player=member)

    def delete(self, player: Player) -> bool:
        """Keeps the decisions in the log, but clears the player's names and the notes."""
        player.decisions.update(before={}, note="")
        player.reports_made.all().delete()
        return True

    def export(self, player: Player) -> Iterator[tuple[str, object]]:
        """Reports about the player are left out, since they could give the reporter away."""
        made = player.reports_made.order_by("pk")
        decisions = player.decisions.exclude(action=Decision.Action.WATCH).order_by("pk")
        stored = {
            "reports_made": [
                {"name": name, "game": game, "reason": reason, "created_at": at}
                for name, game, reason, at in made.values_list(
                    "name", "game__public_id", "reason", "created_at"
                )
            ],
            "decisions": [
                {"action": action, "game": game, "note": note, "made_at": at, "reversed_at": undone}
                for action, game, note, at, undone in decisions.values_list(
                    "action", "game__public_id", "note", "made_at", "reversed_at"
                )
            ],
        }
        yield "moderation.json", stored

    def ties(self, now: datetime) -> list[QuerySet[Any]]:
        guest = OuterRef("pk")
        return [Report.objects.filter(reporter=guest), Decision.objects.filter(player=guest)]


class SentFeedback(PlayerData):
    models = (Feedback,)

    def lock(self, players: list[Player]) -> None:
        """Feedback is created under its player's lock, and closed in one statement."""

    def merge(self, guest: Player, member: Player) -> None:
        guest.feedback.update(player=member)

    def delete(self, player: Player) -> bool:
        player.feedback.all().delete()
        return True

    def export(self, player: Player) -> Iterator[tuple[str, object]]:
        sent = player.feedback.order_by("pk")
        if rows := list(sent.values("kind", "text", "game", "created_at", "closed_at")):
            yield "feedback.json", [{**row, "game": row["game"] or None} for row in rows]

    def ties(self, now: datetime) -> list[QuerySet[Any]]:
        return [Feedback.objects.filter(player=OuterRef("pk"), closed_at=None)]
