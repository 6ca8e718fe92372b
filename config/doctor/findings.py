"""How a check ends, other than by returning a line that says that all is well."""

__all__ = ["Failure", "Skipped"]


class Failure(Exception):
    def __init__(self, cause: object, advice: str) -> None:
        super().__init__(cause)
        self.advice = advice


class Skipped(Exception):
    """There is nothing to check."""
