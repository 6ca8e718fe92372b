from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        import_module("leaderboards.events.belongings")
        import_module("leaderboards.leagues.belongings")
        import_module("leaderboards.moderation.belongings")
        import_module("leaderboards.standings.belongings")
        import_module("leaderboards.ladder.belongings")
        import_module("leaderboards.screening.belongings")
        import_module("leaderboards.news")
