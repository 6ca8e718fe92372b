import pytest
from pydantic import BaseModel


@pytest.fixture
def routes(client, db):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    return {
        f"{method.upper()} {path}": operation
        for path, operations in paths.items()
        for method, operation in operations.items()
    }


@pytest.mark.parametrize(
    ("route", "errors"),
    [
        ("GET /api/v1/me", ""),
        ("GET /api/v1/account/export", "403 429"),
        ("GET /api/v1/players/{name}", "404"),
        ("GET /api/v1/players/{name}/games", "404 422"),
        ("GET /api/v1/games/{game_id}/replay", "403 404 409"),
        ("POST /api/v1/account/reset/finish", "403 410 422"),
    ],
)
def test_a_route_declares_its_own_errors_and_those_of_its_shape(routes, route, errors):
    assert set(routes[route]["responses"]) == {"200", "400", "401", "413", "503", *errors.split()}


def test_no_two_shapes_share_a_name(routes):
    """The schema would give both the fields of one."""

    def shapes(base):
        return [each for shape in base.__subclasses__() for each in (shape, *shapes(shape))]

    apps = ("accounts.", "config.", "friends.", "games.", "leaderboards.", "moderation.")
    names = [
        shape.__name__ for shape in set(shapes(BaseModel)) if shape.__module__.startswith(apps)
    ]
    assert len(set(names)) == len(names) > 50
