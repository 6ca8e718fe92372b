import pytest

from accounts.models import Player
from accounts.names import checked_name, key_of
from core.refusals import Refusal
from tests.accounts.members import PASSWORD, refusal, send, who


@pytest.mark.parametrize(
    ("held", "wanted"),
    [
        ("Ann", "aNN"),
        ("Ann", "\u0410nn"),
        ("Ann", "\u0391\u039d\u039d"),
        ("Ann", "\uff21\uff4e\uff4e"),
        ("Bill", "BiII"),
        ("Bill", "B1ll"),
        ("Bob", "B0b"),
        ("Tom", "Torn"),
        ("Straße", "STRASSE"),
        ("José", "Jose\u0301"),
        ("Иван", "иВАН"),
        ("O'Hara", "O\u2019Hara"),
        ("Ann Lee", " Ann  Lee "),
    ],
)
def test_a_name_that_looks_like_anothers_is_taken(ann, bob, held, wanted):
    assert send(ann, "name", name=held).json()["guest"]
    assert refusal(send(bob, "name", name=wanted)) == (409, "name_taken")
    assert refusal(send(bob, "signup", name=wanted, password=PASSWORD)) == (409, "name_taken")
    assert (who(bob), Player.objects.count()) == (None, 1)
    assert send(ann, "name", name=wanted).status_code == 200


@pytest.mark.parametrize("name", ["李明", "हिन्दी", "محمد", "Åse-Marit", "7 of 9", "J.R._x"])
def test_names_may_be_in_any_script(name):
    assert checked_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *("", "A", "x" * 31, "a/b", "a\uff0fb", "=1+1", "-Ann", "..", "<b>Ann", "\u0301Ann"),
        *(f"An{hidden}n" for hidden in "\0\n\t\u200b\u200d\u202e\u2066\u3164\ufe0f\u034f\u2028"),
        "A" + "\u0316" * 4,
    ],
    ids=ascii,
)
def test_a_name_that_could_mislead_is_refused(name):
    with pytest.raises(Refusal, match="name"):
        checked_name(name)


def test_stored_keys_stay_valid():
    """If an upgrade changes these, a migration must work out every `name_key` again."""
    names = ["Plucky Wren 10", "Émile", "Иван", "李明"]
    assert list(map(key_of, names)) == ["plucky wren lo", "érnlle", "иbah", "李明"]


def test_saving_only_the_name_renews_its_key(db):
    player = Player.objects.create(name="Ann")
    player.name = "Beth"
    player.save(update_fields=["name"])
    assert Player.objects.get().name_key == key_of("BETH")


@pytest.mark.parametrize(
    "name",
    [
        "\u0645\u0647\u200c\u0644\u0642\u0627",
        "\u0db4\u0dca\u200d\u0dbb\u0dd2\u0dba\u0dcf",
        "Marcel\u00b7la",
        "\u30b8\u30e7\u30f3\u30fb\u30b3\u30fc",
        "\u0f66\u0f92\u0fb2\u0f7c\u0f63\u0f0b\u0f58",
    ],
    ids=ascii,
)
def test_a_name_may_hold_the_joiners_and_dots_of_its_script(name):
    assert checked_name(name) == name
    assert key_of(name) == key_of(name.replace("\u200c", "").replace("\u200d", ""))


def test_a_refusal_says_which_name_it_resembles(ann, bob):
    send(ann, "name", name="Ian")
    assert "“Ian”" in send(bob, "name", name="Lan").json()["message"]
