"""Steps that the account tests share."""

from tests.support.visitors import Visitor

PASSWORD = "three blind mice"
OTHER_PASSWORD = "a carving knife"


def send(visitor, route, **body):
    return visitor.post(f"/api/v1/account/{route}", body)


def submit(visitor, path, **fields):
    visitor.get("/api/v1/me")
    token = visitor.client.cookies["csrftoken"].value
    return visitor.client.post(path, fields | {"csrfmiddlewaretoken": token})


def sign_up(visitor, name="Ann", **more):
    answer = send(visitor, "signup", name=name, password=PASSWORD, **more)
    assert answer.status_code == 200, answer.text
    return visitor


def log_in(visitor, name="Ann", password=PASSWORD):
    return send(visitor, "login", name=name, password=password)


def second_device(name="Ann"):
    visitor = Visitor()
    assert log_in(visitor, name).status_code == 200
    return visitor


def twin_of(visitor):
    """The same cookies, as the second of two clicks carries them."""
    twin = Visitor()
    twin.client.cookies.load(visitor.cookies)
    return twin


def who(visitor):
    return (visitor.get("/api/v1/me").json()["player"] or {}).get("name")


def refusal(answer):
    return answer.status_code, answer.json()["code"]
