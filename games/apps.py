from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.belongings")
        import_module("games.challenges.belongings")
        import_module("games.offline.models")
        import_module("games.puzzles.belongings")
        import_module("games.races.belongings")
