"""Programs, which call the site with a token and no cookie."""

from django.test import Client

from tests.support.sockets import Line


def make_token(member, *scopes, name="Bot"):
    answer = member.post("/api/v1/account/tokens", {"name": name, "scopes": list(scopes)})
    assert answer.status_code == 200, answer.text
    return answer.json()


class Program:
    def __init__(self, secret, token_id=None):
        self.secret, self.id = secret, token_id
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    @classmethod
    def of(cls, member, scope="play"):
        made = make_token(member, scope)
        return cls(made["token"], made["id"])

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.secret}"}

    def get(self, path):
        return self.client.get(f"/api/v1/{path}")

    def post(self, path, body=""):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def start(self, path, **body):
        answer = self.post(path, body)
        assert answer.status_code == 200, answer.text
        return answer.json()["id"]

    def line(self, path, visitor=None):
        """A socket that has yet to connect, with no `Origin`."""
        line = Line(path, visitor, origin=None)
        line.scope["headers"].append((b"authorization", f"Bearer {self.secret}".encode()))
        return line


def furnish(ann, bob, values):
    """Values for the parameters of this feature's routes."""
    return {"token_id": make_token(ann, "read", name="</p>\"'><img id=pwn>")["id"]}
