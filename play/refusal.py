"""Why a request or a move is turned down."""

from ..errors import LogikatoError
from ..phrases import Texts


class RefusalError(LogikatoError):
    """A refusal that reaches the player. The message is its reason in English.

    Attributes:
        status: The HTTP status of the answer.
        code: The kind of refusal, by which the page chooses its own words.
        details: Further fields of the answer, ready for JSON.
    """

    def __init__(self, status: int, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.details = details


class BrokenRuleError(RefusalError):
    """The refusal of a move that breaks a rule.

    Attributes:
        rule: The rule's number in the manual, such as "U4".
        texts: What is wrong, in each language.
    """

    def __init__(self, rule: str, texts: Texts) -> None:
        super().__init__(422, "rule", texts["en"], rule=rule, texts=texts)
        self.rule = rule
        self.texts = texts
