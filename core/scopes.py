"""What a program's token may do. A route that declares no scope is closed to every token."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from core.refusals import View

Scope: TypeAlias = Literal["read", "play"]

READ_ONLY = "This token may only read. Playing takes one with the scope “play”."


def token_scope(scope: Scope) -> Callable[[View], View]:
    """Declares the scope that a token needs for an API route."""

    def declare(view: View) -> View:
        vars(view)["token_scope"] = scope
        return view

    return declare
