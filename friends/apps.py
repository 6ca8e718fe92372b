from importlib import import_module

from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "friends"

    def ready(self) -> None:
        import_module("friends.events.player_data")
        import_module("friends.leagues.player_data")
