"""Everyday English and German questions, reduced to a form in which like phrasings are equal.

Every rule here must keep the meaning, for equal forms count as the same question. So words keep
their order and their endings: "Can it eat?" is not "Can you eat it?".
"""

import re
import unicodedata
from collections.abc import Callable

from ....languages import words_of

NOT = "not"  # stands for the negation in both languages

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]

_SIGNS = ("Sm", "Sc", "So")
_MARKERS = {
    "en": {"is", "it", "does", "do", "can", "has", "have", "you", "the", "this", "not", "or"},
    "de": {
        *("ist", "es", "hat", "kann", "wird", "sind", "das", "der", "dem", "ein", "eine", "im"),
        *("nicht", "kein", "keine", "keinen", "und", "oder", "damit", "darauf", "drauf", "aus"),
    },
}
_ANYONE = "(?:you|i|we|one|people|someone|somebody|humans|a person|a human)"
_THING = "(?:something|anything|an? (?:thing|object|item))"
_PARTICIPLES = {
    **{"found": "find", "seen": "see", "kept": "keep", "worn": "wear", "eaten": "eat"},
    **{"bought": "buy", "held": "hold", "ridden": "ride", "heard": "hear", "played": "play"},
}

_SPELLING: dict[str, list[_Rule]] = {
    "en": [
        (r"^(?:(?:ok|okay|so|well|and|then|now|hm+|um|please|tell me) )+", ""),
        (r" (?:or not|right|then|please|too|as well|yes or no)$", ""),
        (r"\b(is|does|do|has|are|would|could)n ?t\b", r"\1 not"),
        (r"\b(?:can ?t|cannot)\b", "can not"),
        (r"\b(it|that) s\b", r"\1 is"),
        (r"(?<=\w) s\b", "s"),
        (r"\b(?:the|this|that|your) (?:hidden |secret |mystery )?(?:thing|object|item)\b", "it"),
        (r"^(\w+(?: not)?) (?:this|that)\b", r"\1 it"),
        (r"\bthis\b|\bthat$", "it"),
        (r"^(it|you) (is|can|has|does)\b", r"\2 \1"),
        (r"^(?:is it without|does it lack)\b", "does it not have"),
        (r"\bunable\b", "not able"),
        (r"\b(?:no|non)\b", NOT),
        (r"\bneither (.+) nor\b", r"not \1 and not"),
        (r"\b(?:either|both) ", ""),
        (r"\bbut\b", "and"),
    ],
    "de": [
        (r"^(?:(?:ok|okay|also|und|na|gut|hm+|sag mal) )+", ""),
        (r" (?:oder nicht|oder|ja oder nein)$", ""),
        (r"^(ist|hat|gibt|kann) ?s\b", r"\1 es"),
        (
            r"\b(?:das|der|den|dieses|dieser|diesen|dein) (?:gesuchten? |versteckten? )?"
            r"(?:ding|objekt|gegenstand|motiv|gesuchte)\b",
            "es",
        ),
        (r"^(es|das|man) (ist|hat|kann)\b", r"\2 \1"),
        (r"^(\w+) (?:das|dies|er|sie)\b", r"\1 es"),
        (r"^ist es ohne\b", "hat es nicht"),
        (r"\bweder (.+) noch\b", r"nicht \1 und nicht"),
        (r"\b(?:nicht|kein(?:e[mnrs]?)?)\b", NOT),
        (r"\b(?:entweder|sowohl) ", ""),
        (r"\b(?:aber|als auch)\b", "und"),
    ],
}

_FRAMES: dict[str, list[_Rule]] = {
    "en": [
        (
            r" (?:usually|often|typically|normally|generally|commonly|actually|maybe|perhaps"
            r"|possibly|also|at all|by any chance|typical|average|ordinary|regular)\b",
            "",
        ),
        (r"^is it (?:a|some) (?:kind|type|sort) of\b", "is it a"),
        (rf"^is it {_THING}(?: that| which)? {_ANYONE}(?: can| could| would| might)?\b", "can you"),
        (rf"^is it {_THING} (?:that|which) (can|has|is)\b", r"\1 it"),
        (rf"^is it {_THING} (?:that|which) (\w+)ies\b", r"does it \1y"),
        (rf"^is it {_THING} (?:that|which) (\w+)s\b", r"does it \1"),
        (r"^is it something\b", "is it"),
        (r"^is it an? ((?:man made|\w+)) (?:thing|object|item)$", r"is it \1"),
        (r"^is it able to\b|^could it\b", "can it"),
        (rf"^is it possible to\b|^(?:can|could|do|would|will|might) {_ANYONE}\b", "can you"),
        (
            rf"^(?:can it be|would it be|is it) ({'|'.join(_PARTICIPLES)})\b",
            lambda found: f"can you {_PARTICIPLES[found[1]]}",
        ),
        (r"^can it be (open|purchase|consume|enter)e?d\b", r"can you \1"),
        (r"^(?:has it got|has it|does it possess)\b", "does it have"),
        (r"^does it consist of\b", "is it made of"),
        (r"\bmade (?:out of|from)\b", "made of"),
        (r"\binside of\b", "inside"),
        (r"\b4\b", "four"),
        (r"^is it an\b", "is it a"),
        # The article after "is it" stays: a sweet is not just sweet.
        (r"(?<!^is it) (?:an?|the|any|some|your|my|our)\b", ""),
        # "something you can eat" leaves the object out. "get it inside" is not "get inside it".
        (r"^(can you .*?) it\b(?! (?:in|inside|into|on|through|with)$)", r"\1"),
    ],
    "de": [
        (
            r" (?:meistens|meist|oft|haeufig|normalerweise|ueblicherweise|typischerweise|eigentlich"
            r"|denn|vielleicht|ueberhaupt|auch|zufaellig|eher|in der regel)\b",
            "",
        ),
        (r"^handelt es sich(?: dabei)? um\b", "ist es"),
        (r"^ist es (?:eine art von|eine art)\b", "ist es ein"),
        (r"^ist es e?t?was (?:womit|mit dem) man (.+) (\w+)$", r"\2 man damit \1"),
        (r"^ist es e?t?was (?:das|was) man ?(.*) (\w+)$", r"\2 man es \1"),
        (r"^ist es e?t?was (?:das|was) ?(.*) (\w+)$", r"\2 es \1"),
        (r"^ist es e?t?was (\w+)es$", r"ist es \1"),
        (r"^ist es e?t?was (?=(?:zum?|aus|mit) )", "ist es "),
        (r"^(?:kannst|koennen|koennte|koennt) ", "kann "),
        (r"^(?:finde|findest) ", "findet "),
        (r"^(\w+) (?:ich|du|wir|menschen|leute|jemand)\b", r"\1 man"),
        (r"^(\w+) man (?:das|ihn|sie)\b", r"\1 man es"),
        (r"^laesst es sich\b", "kann man es"),
        (r"^(?:besitzt es|verfuegt es ueber)\b", "hat es"),
        (r"^besteht es\b", "ist es"),
        (r"^(?:ist|wird|wurde) es (aus .+) (?:gemacht|hergestellt|gefertigt)$", r"ist es \1"),
        (r"^(?:kann|wuerde) man es (.+) (?:finden|antreffen)$", r"findet man es \1"),
        (r"^(?:kommt|ist) es (.+) (?:vor|zu finden)$", r"findet man es \1"),
        (r"^gibt es (?:das|es|so etwas|sowas)\b", "findet man es"),
        (r"\bmit ihm\b", "damit"),
        (r"\b4\b", "vier"),
        (r"\b(?:im|ins)\b", "in"),
        (r"\bam\b", "an"),
        (r"\bvom\b", "von"),
        (r"^ist es eine\b", "ist es ein"),
        (r"(?<!^ist es) (?:ein(?:e[mnr]?)?|der|die|das|den|dem)\b", ""),
    ],
}
_COMPILED = {
    (stage, language): [(re.compile(pattern), result) for pattern, result in rules]
    for stage, table in (("spelling", _SPELLING), ("frames", _FRAMES))
    for language, rules in table.items()
}


def language_of(text: str, otherwise: str = "en") -> str:
    words = words_of(text)
    english, german = (sum(word in _MARKERS[each] for word in words) for each in ("en", "de"))
    return otherwise if english == german else "en" if english > german else "de"


def literal(text: str) -> str:
    """The words of a text. Signs such as < and emoji count as words, since they carry meaning."""
    signs = (f" sign{ord(c)} " if unicodedata.category(c) in _SIGNS else c for c in text)
    return " ".join(words_of("".join(signs)))


def spelled_out(text: str, language: str) -> list[str]:
    """The words, with "it" for the hidden thing and `NOT` for every kind of negation."""
    return _rewritten(literal(text), "spelling", language).split()


def form_of(words: list[str], language: str) -> tuple[str, ...]:
    """For words that are `spelled_out`: one phrasing in place of many, without hedges."""
    return tuple(_rewritten(" ".join(words), "frames", language).split())


def _rewritten(text: str, stage: str, language: str) -> str:
    for pattern, result in _COMPILED[stage, language]:
        text = pattern.sub(result, text)
    return text
