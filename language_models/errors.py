"""The two ways in which asking a model fails. Only the first says something about the model."""

from ..errors import LogikatoError, OutageError


class UnusableReplyError(LogikatoError):
    """A reply that gives no legal move or no ruling. The message is the reason."""


class ModelError(OutageError):
    """A model cannot be asked, as in an outage. That stops a run, and is never scored.

    The message quotes no error of the server's, since servers quote keys.

    Attributes:
        retry_after: The least seconds to wait before asking again, or None if that is of no use.
    """

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
