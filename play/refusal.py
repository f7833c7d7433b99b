"""Why a request is turned down."""

from typing import Any

from ..errors import LogikatoError

Texts = dict[str, str]
"""One text in each language."""


class RefusalError(LogikatoError):
    """`code` is a key that the page has words for; `status` is the HTTP status."""

    def __init__(self, status: int, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.status, self.code, self.details = status, code, details


def broken_rule(rule: str, texts: Texts) -> RefusalError:
    return RefusalError(422, "rule", texts["en"], rule=rule, texts=texts)
