"""The one way that any app says no."""


class Refusal(Exception):
    """Becomes an error page, or `{"code", "message"}` in the API and on a socket."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.headers: dict[str, str] = {}
