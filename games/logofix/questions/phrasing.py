"""Everyday English and German questions, reduced to a form in which like phrasings are equal.

Every rule here must keep the meaning, for equal forms count as the same question. So words keep
their order and their endings: "Can it eat?" is not "Can you eat it?".
"""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterator

from ....languages import words_of

NOT = "not"  # stands for the negation in both languages
IT = {"en": "it", "de": "es"}  # stands for the hidden thing

ARTICLES = frozenset(words_of("a an the ein eine einen einem einer der die das den dem"))
IS_IT_A = (("is", "it", "a"), ("ist", "es", "ein"))

Form = tuple[str, ...]
_Rule = tuple[str, str | Callable[[re.Match[str]], str]]

_SIGNS = ("Sm", "Sc", "So")  # Unicode's categories of symbols
# Common words that tell the language of a question.
_MARKERS = {
    "en": words_of("is it does do can has have you the this not or both"),
    "de": words_of(
        "ist es hat kann wird sind das der dem ein eine im nicht kein keine keinen und oder damit "
        "darauf drauf aus beide beides beiden"
    ),
}
_ANYONE = "(?:you|i|we|one|people|someone|somebody|humans|a person|a human)"
_THING = "(?:something|anything|an? (?:thing|object|item))"
_PARTICIPLES = {
    "found": "find", "seen": "see", "kept": "keep", "worn": "wear", "eaten": "eat",
    "bought": "buy", "held": "hold", "ridden": "ride", "heard": "hear", "played": "play",
}  # fmt: skip

# Two stones as a subject or an object. A reason in the children's games is about both.
_THEY = (
    r"(?:(?:both|each) of (?:them|these|those)|(?:they|them|these|those)(?: both| two)?"
    r"|(?:the two|both)(?: of them| things| stones| objects| items)?)"
)
_BEIDE = (
    r"(?:(?:alle|sie|die|diese) (?:beiden?|zwei)|beide[ns]?|sie)"
    r"(?: dingen?| sachen| steinen?| gegenstaenden?)?"
)
_PLURAL_VERBS = {
    "sind": "ist", "haben": "hat", "koennen": "kann", "werden": "wird", "wurden": "wurde",
    "lassen": "laesst", "bestehen": "besteht", "besitzen": "besitzt", "kommen": "kommt",
}  # fmt: skip

# Each table below is a list of regular expressions and their replacements, applied in order.

# These turn a statement about two stones into a question about one. Nouns stay in the plural.
_SINGULAR: dict[str, list[_Rule]] = {
    "en": [
        (r"^(?:(?:because|cause|since|well|ok|okay|so|i think|that) )+", ""),
        (r"^they re\b", "they are"),
        (r"^they ve\b", "they have"),
        (r"^((?:they|these|those) \w+) both\b", r"\1"),  # They are both
        (rf"\b{_THEY}\b", "it"),
        (r"^it (?:are|is)\b|^are it\b", "is it"),
        (r"^it (?:have|has)(?: got)?\b|^have it got\b", "does it have"),
        (r"^it can\b", "can it"),
        (r"^it(?: do)?\b|^do it\b", "does it"),
        (rf"^{_ANYONE}(?: can| could| would| might)?\b", "can you"),
    ],
    "de": [
        (r"^(?:(?:also|na|ich finde|ich glaube|ich denke|denn) )+", ""),
        (rf"^(?:weil|da|dass) (man|{_BEIDE}) ?(.*) (\w+)$", r"\1 \3 \2"),
        (rf"\b(mit|auf|in|aus|an|bei) (?:{_BEIDE}|ihnen(?: beiden)?)\b", r"da\1"),
        (r"\bda(auf|in|aus|an)\b", r"dar\1"),
        (
            r"^((?:sie|das|es) \w+|\w+ (?:das|es)) (?:alle )?beides?\b",
            r"\1",
        ),  # Sie sind beide
        (rf"\b{_BEIDE}\b|^das\b", "es"),
        (r"^(es|man|da\w+) (\w+)( man)?", r"\2\3 \1"),
        (rf"^({'|'.join(_PLURAL_VERBS)})\b", lambda verb: _PLURAL_VERBS[verb[1]]),
    ],
}

# These unify how the hidden thing and negations are written.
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
        (r"\b(?:entweder|sowohl|beides?) ", ""),
        (r"\b(?:aber|als auch)\b", "und"),
    ],
}

# These drop hedges, and unify the frames of questions.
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
            lambda verb: f"can you {_PARTICIPLES[verb[1]]}",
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
# What a plural noun may end in, and what the singular then has in its place.
_PLURAL_ENDINGS = {
    "en": {"s": "", "es": "", "ies": "y"},
    "de": dict.fromkeys(("", "e", "n", "en", "er", "s"), ""),
}
# How the stem of a German verb may change in the singular: laufen, läuft; fressen, frisst.
_VOWEL_CHANGES = (("", ""), ("a", "ae"), ("e", "i"), ("e", "ie"))


def language_of(text: str, otherwise: str = "en") -> str:
    """Return "en" or "de", by the common words of `text`. If they tie, return `otherwise`."""
    words = words_of(text)
    counts = {language: sum(word in _MARKERS[language] for word in words) for language in _MARKERS}
    return otherwise if counts["en"] == counts["de"] else max(counts, key=counts.__getitem__)


def literal(text: str) -> str:
    """Return the folded words of `text`. Signs such as < count as words, as they carry meaning."""
    pieces = (
        f" sign{ord(character)} " if unicodedata.category(character) in _SIGNS else character
        for character in text
    )
    return " ".join(words_of("".join(pieces)))


def in_the_singular(text: str, language: str) -> str:
    """Return a statement such as "Both are round" as a question about one thing."""
    return _rewritten(literal(text), _SINGULAR[language])


def spelled_out(text: str, language: str) -> list[str]:
    """Return the words of `text`, with `IT` for the hidden thing and `NOT` for any negation."""
    return _rewritten(literal(text), _SPELLING[language]).split()


def form_of(words: list[str], language: str) -> Form:
    """Return the one phrasing, without hedges, that stands for these `spelled_out` words."""
    return tuple(_rewritten(" ".join(words), _FRAMES[language]).split())


def singular_forms(form: Form, language: str) -> Iterator[Form]:
    """Return what `form` may be with its verb and a noun in the singular.

    Most of these guesses are no words at all, so they match no question.
    """
    verbs = [form[0]]
    if language == "de":
        stem = re.sub(r"e?n$", "", form[0])
        stems = [stem.replace(old, new, 1) for old, new in _VOWEL_CHANGES]
        verbs += [stem + ending for stem in stems for ending in ("t", "et")]
    rests = [form[1:]]
    # A plural on its own must match a noun, since to be sweets is not just to be sweet.
    openings = [opening for opening in IS_IT_A if opening[:2] == form[:-1]]
    for index in range(2, len(form)):
        before = openings[0][1:] if openings else form[1:index]
        rests += [(*before, noun, *form[index + 1 :]) for noun in _singulars(form[index], language)]
    return ((verb, *rest) for verb in verbs for rest in rests)


def _singulars(word: str, language: str) -> Iterator[str]:
    for ending, replacement in _PLURAL_ENDINGS[language].items():
        if word.endswith(ending):
            singular = word.removesuffix(ending) + replacement
            yield singular
            yield re.sub(r"(?<=[aou])e", "", singular)  # without an umlaut: Vögel, Vogel


@functools.lru_cache(maxsize=4096)
def subject_of(text: str) -> str | None:
    """Return "it" if the hidden thing is the subject of `text`, or "other". Keywords have none."""
    language = language_of(text)
    words = spelled_out(in_the_singular(text, language), language)
    form = [word for word in form_of(words, language) if word != NOT]
    if form[1:2] == [IT[language]]:
        return "it"
    return "other" if IT[language] in words or form[1:2] in (["you"], ["man"]) else None


def _rewritten(text: str, rules: list[_Rule]) -> str:
    for pattern, replacement in rules:
        text = _compiled(pattern).sub(replacement, text)
    return text


_compiled = functools.cache(re.compile)
