from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.player_data")
        import_module("games.challenges.player_data")
        import_module("games.ghosts.models")
        import_module("games.offline.models")
        import_module("games.puzzles.player_data")
        import_module("games.races.player_data")
