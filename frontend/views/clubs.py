urlpatterns: list = []


def today_context(player, now):
    return {}
