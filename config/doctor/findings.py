"""The exceptions that a check raises when it fails or is skipped."""


class Failure(Exception):
    def __init__(self, cause: object, advice: str) -> None:
        super().__init__(cause)
        self.advice = advice


class Skipped(Exception):
    """There is nothing to check."""
