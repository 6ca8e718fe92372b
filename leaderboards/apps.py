from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        import_module("leaderboards.standings.player_data")
        import_module("leaderboards.ladder.player_data")
        import_module("leaderboards.screening.player_data")
        import_module("leaderboards.news")
