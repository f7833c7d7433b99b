"""Recognising the two kinds of question that LogoFix forbids (L1), in English and German."""

import functools
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from ....errors import LogikatoError
from ....languages import words_of
from .model import Catalogue

Forbidden = Literal["colour", "names_stone"]

REASONS: dict[Forbidden, str] = {
    "colour": "it asks about a colour",
    "names_stone": "it names a stone",
}

# All patterns match folded text: lower case, words only, umlauts spelled out.
_ENGLISH_HUE = (
    "red|redd|green|blue|blu|yellow|orange|purple|purpl|violet|pink|brown|black|white|whit|grey"
    "|gray|beige|turquoise|magenta|cyan|crimson|scarlet|maroon|teal|indigo|lilac|blonde?|golden"
)
_GERMAN_HUE = (
    "rot|roet|gruen|grun|blau|blaeu|gelb|orange|lila|violett|pink|rosa|braun|braeun|schwarz"
    "|weiss|grau|graeu|beige|tuerkis|purpur|blond|golden|silbern|silbrig"
)
_SHADE = "hell|dunkel|knall|leuchtend|blass|feuer|gras|himmel|schnee|raben|gold|silber|zitronen"
_COLOUR = re.compile(
    rf"\b(?:(?:{_ENGLISH_HUE})(?:ish)?|silvery|hues?"
    r"|(?:multi)?colou?r(?:s|ed|ful|less)?"
    rf"|(?:{_SHADE})?(?:{_GERMAN_HUE}){{1,2}}(?:lich)?(?:e[mnrs]?)?"
    r"|(?:kunter)?bunt(?:e[mnrs]?)?|farblos\w*|\w*farb(?:e|en|ig|ene|ige)[mnrs]?|farbton)\b"
    r"|(?<!\bof )(?<!\bfrom )(?<!\bcontain )\b(?:gold|silver)$"
)
# Here a colour word means something else.
_NOT_A_COLOUR = re.compile(
    r"\bweiss (?:es|man|er|sie|jeder?|jedes|ein|eine|das|der|die|ich)\b|\b(?:man|ich) weiss\b"
    r"|\b(?:can|does|will|would|could|to) (?:it )?rot\b|\b(?:an|the|eine|einer|die|der) orange$"
    r"|\b(?:aus|mit) farbe\b|\b(?:you|to) colou?r (?:with|in)\b|\bblack hole\b"
)

_SUBJECT = (
    r"(?:it|this|that|es|das|dies|er|sie"
    r"|(?:the|your|der|das|dein) (?:hidden |secret |gesuchte |versteckte )?"
    r"(?:stone|thing|object|answer|picture|stein|ding|motiv|bild|gegenstand|gesuchte))"
)
_ASKS_FOR_IDENTITY = re.compile(
    r"^(?:(?:is|liegt|ist|steckt) (?:it|es|er|the chip|der chip) (?:hidden )?(?:under|unter)"
    rf"|(?:could|might|can) {_SUBJECT} be|(?:is|ist|sind|isn t|zeigt) {_SUBJECT}"
    rf"|does {_SUBJECT} show"
    r"|are (?:they|these|those)|it is|it s|es ist|is|ist|am i|bin ich|handelt es sich um"
    r"|are you thinking of|do you mean|did you (?:pick|choose)|meinst du|denkst du an"
    rf"|(?:kann|koennte) {_SUBJECT}(?=.* sein$)) "
)
_ARTICLE = re.compile(r"^(?:the|an?|a pair of|der|die|das|den|dem|ein|eine[mnr]?) ")
_INDEFINITE = re.compile(r"(?:an?|ein|eine) ")
_PADDING = re.compile(
    r"^(?:(?:maybe|perhaps|really|actually|vielleicht|etwa|denn|wirklich|also|zufaellig) )+"
    r"|^(?:a picture of|ein bild von) | (?:sein|versteckt|then|maybe|perhaps)$"
)
_OR = re.compile(r" (?:or|oder) ")
# "Is it a fruit?" asks for a kind of thing, even if a stone happens to be called "fruit".
_KINDS = {
    *("animal", "mammal", "insect", "plant", "fruit", "vegetable", "food", "person"),
    *("toy", "tool", "vehicle", "building", "furniture", "clothing"),
    *("tier", "saeugetier", "insekt", "pflanze", "frucht", "obst", "gemuese"),
    *("spielzeug", "werkzeug", "fahrzeug", "gebaeude", "kleidung"),
}


def forbidden_question(text: str, stone_names: Iterable[str]) -> Forbidden | None:
    """Why the rules forbid this question, or None if they allow it.

    A question names a stone if it asks whether the hidden stone *is* that one. A stone that
    serves as a yardstick ("Is it bigger than a cat?") is allowed.
    """
    return _forbidden(text, _folded_names(tuple(stone_names)))


def guesses(text: str, stone_names: Iterable[str]) -> bool:
    """Whether the text asks if the hidden stone is the one with these names, and nothing else."""
    question = _fold(text)
    return not _OR.search(question) and _names_stone(question, _folded_names(tuple(stone_names)))


def allowed_questions(
    wordings: Iterable[Iterable[str]], stone_names: Iterable[str], notices: list[str]
) -> list[int]:
    """The indices of the questions allowed in all their wordings. The others get a notice."""
    names = _folded_names(tuple(stone_names))
    allowed = []
    for index, texts in enumerate(wordings):
        for text in texts:
            reason = _forbidden(text, names)
            if reason:
                notices.append(f"left out the question {text!r}: {REASONS[reason]}")
                break
        else:
            allowed.append(index)
    if not allowed:
        raise LogikatoError("every question asks about a colour or names a stone")
    return allowed


def screened(catalogue: Catalogue) -> Catalogue:
    """The catalogue without its forbidden questions, and with a notice for each of them."""
    notices = list(catalogue.notices)
    kept = allowed_questions(
        (texts.values() for texts in catalogue.texts.values()),
        (name for names in catalogue.names.values() for name in names.values()),
        notices,
    )
    return replace(
        catalogue,
        questions=tuple(catalogue.questions[column] for column in kept),
        agreement=catalogue.agreement[:, kept],
        notices=tuple(notices),
    )


def _forbidden(text: str, names: set[str]) -> Forbidden | None:
    question = _fold(text)
    if _asks_colour(question, names):
        return "colour"
    return "names_stone" if _names_stone(question, names) else None


def _asks_colour(question: str, names: set[str]) -> bool:
    question = _NOT_A_COLOUR.sub("_", question)
    if not _COLOUR.search(question):
        return False
    # The colour may be part of a stone's name, as in "bigger than a blue whale".
    for name in names:
        if " " in name and name in question:
            question = question.replace(name, "_")
    return bool(_COLOUR.search(question))


def _names_stone(question: str, names: set[str]) -> bool:
    guess = _PADDING.sub("", _ASKS_FOR_IDENTITY.sub("", question))
    options = _OR.split(guess)
    # In "Is it bigger than a cat or a dog?", the dog is a second yardstick and no guess.
    named = options if _ARTICLE.match(guess) else options[:1]
    return any(_is_stone(phrase, names) for phrase in (guess, *named))


def _is_stone(phrase: str, names: set[str]) -> bool:
    noun = _ARTICLE.sub("", phrase)
    has_article = noun != phrase
    if noun in _KINDS and (not has_article or _INDEFINITE.match(phrase)):
        return False
    # German declines some nouns: "unter dem Elefanten".
    declined = (noun.removesuffix("n"), noun.removesuffix("en")) if has_article else ()
    return not names.isdisjoint((phrase, noun, *declined))


@functools.lru_cache(maxsize=64)
def _folded_names(stone_names: tuple[str, ...]) -> set[str]:
    folded = {_fold(name) for name in stone_names}
    bare = {_ARTICLE.sub("", name) for name in folded}
    return (folded | bare) - {""}


def _fold(text: str) -> str:
    return " ".join(words_of(text))
