from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.db import connection
from django.utils import timezone

from accounts.compiled import compiled
from accounts.guests import new_guest, player_of_cookies
from accounts.models import Player, RemovedName
from accounts.sessions import SessionStore

pytestmark = pytest.mark.django_db


def test_a_query_is_built_once_and_asks_the_database_each_time():
    built = []

    @compiled
    def joined(name, before):
        built.append(name)
        return Player.objects.filter(joined_at__lt=before, is_guest=True, name=name)

    first, second = new_guest(), new_guest()
    later = second.joined_at + timedelta(microseconds=1)
    assert joined(first.name, later) == [first]
    assert joined(second.name, later) == [second]
    assert joined(second.name, second.joined_at) == []
    assert joined("' OR ''='%s", later) == []
    Player.objects.filter(pk=first.pk).update(is_guest=False)
    assert joined(first.name, later) == []
    assert len(built) == 1


def test_rows_come_with_their_types_and_their_related_rows(django_assert_num_queries):
    @compiled
    def removed(player):
        return RemovedName.objects.select_related("player").filter(player=player)

    for player in (new_guest(), new_guest()):
        player.removed_names.create(name_key="gone")
        with django_assert_num_queries(1):
            [row] = removed(player)
            assert (row.player.name, row.player.joined_at) == (player.name, player.joined_at)
            assert row.is_told is False


@pytest.mark.django_db(transaction=True)
def test_each_thread_asks_on_its_own_connection():
    named = compiled(lambda name: Player.objects.filter(name=name))
    player = new_guest()

    def ask():
        try:
            return named(player.name)
        finally:
            connection.close()

    assert named(player.name) == [player]
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(ask).result() == [player]


def test_a_session_that_django_stored_opens_until_it_expires():
    stored = DjangosStore()
    stored["who"] = "me"
    stored.create()
    assert SessionStore().exists(stored.session_key)
    assert SessionStore(stored.session_key)["who"] == "me"
    stored.set_expiry(timezone.now() - timedelta(seconds=1))
    stored.save()
    assert "who" not in SessionStore(stored.session_key)


def test_a_visitor_cannot_choose_the_key_of_a_session():
    session = SessionStore("a" * 32)
    session["who"] = "me"
    session.save()
    assert not session.exists("a" * 32)


def test_a_login_from_the_first_release_lasts_until_its_player_is_banned():
    player, stored = new_guest(), DjangosStore()
    stored[auth.SESSION_KEY] = str(player.pk)
    stored[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    stored[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    stored.create()
    assert player_of_cookies({"sessionid": stored.session_key}) == player
    Player.objects.update(is_active=False)
    assert player_of_cookies({"sessionid": stored.session_key}) is None
