"""LogoFix for players who read and write: its rules and facts in words, and what a reply names."""

import functools
import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np

from ....configs.judges import CATALOGUE
from ....encoding import Move, View
from ....encoding.words import SAY
from ....languages import LANGUAGES
from ....rendering.words import Phrases
from ....wrappers.text_replies import mentions, plain, questions_in, sentences, without_questions
from ..game import LogoFix
from ..open_questions.words import say as open_say
from ..questions.typed_questions import typed_questions
from ..rules.facts import DISPUTED, RULED_YES
from .commentary import Commentary, is_childrens_game

_ACCEPTED = (
    "A reason is a question, and is accepted if it is true of both stones and of at most 25 of "
    "the 50.",
    "Eine Begründung ist eine Frage. Sie wird anerkannt, wenn sie auf beide Steine zutrifft und "
    "auf höchstens 25 der 50.",
)

# A rule comes in parts where a refusal or the page's how-to needs one of them alone.
_say = Phrases(
    {
        "L1 catalogue": (
            "Only the catalogue's questions can be answered.",
            "Nur Fragen aus dem Katalog können beantwortet werden.",
        ),
        "L1 colour": ("No question may ask about a colour.", "Nach Farben darf man nicht fragen."),
        "L1 names_stone": (
            "No question may name a stone: ask about a property.",
            "Keine Frage darf einen Stein nennen: Frag nach einer Eigenschaft.",
        ),
        "L3": (
            "The hider hides a chip under one of 25 stones, unseen. Each stone shows a thing.",
            "Wer versteckt, legt ungesehen einen Chip unter einen von 25 Steinen. Jeder Stein "
            "zeigt ein Ding.",
        ),
        "L3 solo": (
            "A chip lies under one of 25 stones, chosen at random. Each stone shows a thing.",
            "Unter einem zufälligen von 25 Steinen liegt ein Chip. Jeder Stein zeigt ein Ding.",
        ),
        "L4 ask": (
            "The asker asks yes-or-no questions about that thing.",
            "Wer fragt, stellt Ja-Nein-Fragen zu diesem Ding.",
        ),
        "L4 split": (
            "A question must be new, and true of some remaining stones but not of all.",
            "Eine Frage muss neu sein und auf manche übrigen Steine zutreffen, aber nicht auf "
            "alle.",
        ),
        "L4 name": (
            "A stone may be named only when it is one of the last two.",
            "Auf einen Stein tippen darf man erst, wenn er einer der letzten zwei ist.",
        ),
        "L5": (
            "Answers are honest, and the stones that contradict an answer are removed.",
            "Die Antworten sind ehrlich. Steine, die einer Antwort widersprechen, fallen weg.",
        ),
        "L6": (
            "When one stone remains, the asker has found the chip.",
            "Bleibt ein Stein übrig, hat den Chip gefunden, wer zuletzt gefragt hat.",
        ),
        "L7 main": (
            "Where people disagree, the hider answers by their own opinion. Disputed stones are "
            "removed only if a majority votes for it in secret. The chip is never under a stone "
            "that is put to the vote, but a spared stone must still be ruled out.",
            "Ist etwas strittig, antwortet nach eigener Meinung, wer versteckt hat. Strittige "
            "Steine fallen nur weg, wenn eine Mehrheit geheim dafür stimmt. Der Chip liegt nie "
            "unter einem Stein, über den abgestimmt wird, doch ein verschonter muss noch "
            "ausscheiden.",
        ),
        "L7 together": (
            "The other players vote in secret on a disputed reason. A tie rejects it.",
            "Über eine strittige Begründung stimmen die anderen geheim ab. Gleichstand lehnt ab.",
        ),
        "L8": (
            "After a yes the asker asks again. After a no the next player asks, skipping the "
            "hider. The finder keeps the chip, and the next player hides among new stones.",
            "Nach einem Ja fragt man weiter. Nach einem Nein fragt der Nächste, außer er hat "
            "versteckt. Wer den Chip findet, behält ihn. Dann versteckt der Nächste unter neuen "
            "Steinen.",
        ),
        "L9": (
            "The most chips win. Rounds: {rounds}.",
            "Die meisten Chips gewinnen. Runden: {rounds}.",
        ),
        "L10": (
            "The asker takes a red chip for each no and asks on. In a round both players ask "
            "once, and fewer red chips win its point. The most points win. Rounds: {rounds}.",
            "Wer fragt, nimmt für jedes Nein einen roten Chip und fragt weiter. In einer Runde "
            "fragen beide einmal, und weniger rote Chips gewinnen den Punkt. Die meisten Punkte "
            "gewinnen. Runden: {rounds}.",
        ),
        "L11": (
            "Each no costs a red chip, and a yes costs nothing. Take as few as you can.",
            "Jedes Nein kostet einen roten Chip, ein Ja kostet nichts. Nimm möglichst wenige.",
        ),
        "L12 pick": (
            "50 stones show things. In each pass one is shown, and each player picks a stone.",
            "50 Steine zeigen Dinge. In jedem Durchgang wird einer gezeigt, und alle wählen einen "
            "Stein.",
        ),
        "L12 reason": (
            "Then each gives a reason why the two belong together.",
            "Dann begründen alle, warum die beiden zusammengehören.",
        ),
        "L12 accepted": _ACCEPTED,
        "L12 keep": (
            "An accepted stone is kept, and any other goes back.",
            "Einen anerkannten Stein behält man, jeder andere geht zurück.",
        ),
        "L13": (
            "Whoever keeps {goal} stones after a pass wins. If the stones run out, the most win.",
            "Wer nach einem Durchgang {goal} Steine hat, gewinnt. Gehen die Steine aus, gewinnen "
            "die meisten.",
        ),
        "L14 pick": (
            "50 stones show things. In each of three rounds each player picks one and keeps it.",
            "50 Steine zeigen Dinge. In jeder von drei Runden wählen alle einen und behalten ihn.",
        ),
        "L14 reason": (
            "In rounds 2 and 3 you give a reason why it belongs with your first.",
            "In Runde 2 und 3 begründest du, warum er zu deinem ersten gehört.",
        ),
        "L14 accepted": _ACCEPTED,
        "L14 goal": (
            "You all play together, for as many accepted reasons as possible.",
            "Ihr spielt gemeinsam um möglichst viele anerkannte Gründe.",
        ),
        "L15 ask": (
            "You may also ask in your own words, but not about a colour or for a stone by name. A "
            "judge rules for every remaining stone, or refuses. A refused question costs nothing, "
            "and nor does one with the same answer for all stones.",
            "Du darfst auch in eigenen Worten fragen, aber nicht nach einer Farbe oder einem "
            "bestimmten Stein. Ein Schiedsrichter entscheidet für jeden übrigen Stein oder lehnt "
            "ab. Eine abgelehnte Frage kostet nichts, ebenso eine mit derselben Antwort für alle.",
        ),
        "L15 hider": (
            "A person who hides is the judge.",
            "Versteckt ein Mensch, ist er der Schiedsrichter.",
        ),
        "L15 catalogue": (
            "With no person to judge, the catalogue does: it knows its own questions in any "
            "wording, negated, or two joined by and/or.",
            "Entscheidet kein Mensch, tut es der Katalog: Er kennt seine Fragen in jedem Wortlaut, "
            "auch verneint oder zwei mit und/oder.",
        ),
        "L15 model": (
            "With no person to judge, a program does. It does not know where the chip is.",
            "Entscheidet kein Mensch, tut es ein Programm. Es weiß nicht, wo der Chip liegt.",
        ),
        "L15 object": (
            "The others may object to a person's ruling, and then the table votes.",
            "Einem Menschen dürfen die anderen widersprechen. Dann wird abgestimmt.",
        ),
        "facts": ("The stones that each question is true of:", "Worauf jede Frage zutrifft:"),
        "disputed": ("disputed for {stones}", "strittig für {stones}"),
    }
)

_FORBIDDEN = ("L1 catalogue", "L1 colour", "L1 names_stone")
_ASKING = ("L4 ask", "L4 split", "L4 name", "L5", "L6")
_RULES = {
    "main": ("L3", *_ASKING, "L7 main", "L8", "L9"),
    "duel": ("L3", *_ASKING, "L10"),
    "solo": ("L3 solo", *_ASKING, "L11"),
    "together": ("L7 together", "L12 pick", "L12 reason", "L12 accepted", "L12 keep", "L13"),
    "intro": ("L14 pick", "L14 reason", "L14 accepted", "L14 goal"),
}
_MOST_QUOTED = 20  # two are enough to make a reply unusable
_JOINING = (" and ", " or ", " but ", " und ", " oder ", " aber ")
_BALLOTS = {
    True: ("yes", "ja", "remove", "accept", "wegzunehmen", "wegnehmen", "für die Begründung"),
    False: ("no", "nein", "spare", "keep", "reject", "liegen", "gegen", "dagegen"),
}


def rule_parts(game: LogoFix, language: str) -> dict[str, str]:
    config = game.config
    fields = {"rounds": game.new_states(1)["rounds"][0], "goal": config.goal}
    keys = [key for key in _RULES[config.variant] if config.disputes == "vote" or "L7" not in key]
    if game.takes_words:
        keys += ["L15 ask", *["L15 hider"] * (config.players > 1)]
        keys += ["L15 catalogue" if config.judge == CATALOGUE else "L15 model"]
        keys += ["L15 object"] * (config.disputes == "vote")
    return {key: _say(key, language, **fields) for key in (*_FORBIDDEN, *keys)}


def rules(game: LogoFix, language: str) -> dict[str, str]:
    """Without L1, which a list of legal moves makes needless."""
    numbered: dict[str, list[str]] = {}
    for key, text in rule_parts(game, language).items():
        numbered.setdefault(key.split()[0], []).append(text)
    return {number: " ".join(parts) for number, parts in numbered.items() if number != "L1"}


def notes(game: LogoFix, view: View, observation: np.ndarray, language: str) -> list[str]:
    """The facts, if they are shown and the list of moves does not give them."""
    asks = view["phase"] in ("ask", "reason") and view["seat"] == view["to_move"]
    if asks or view["phase"] == "over" or not (facts := _facts(game, view, observation, language)):
        return []
    words = Commentary(view, game.catalogue, language)
    return [_say("facts", language), *(f"{words.question(q)} {text}" for q, text in facts.items())]


def remarks(
    game: LogoFix, view: View, observation: np.ndarray, moves: dict[int, Move], language: str
) -> dict[int, str]:
    """After each question the stones that it is true of, if the facts are shown."""
    facts = _facts(game, view, observation, language)
    return {
        action: f" ({facts[move['question']]})" if move.get("question") in facts else ""
        for action, move in moves.items()
    }


def _facts(game: LogoFix, view: View, observation: np.ndarray, language: str) -> dict[str, str]:
    """Read from the observation, not the catalogue, so that hidden facts stay hidden."""
    if "facts" not in game.layout.slices:
        return {}
    verdicts = observation[game.layout["facts"]].reshape(len(view["stones"]), -1)
    says_yes, disputed = verdicts & RULED_YES != 0, verdicts & DISPUTED != 0
    if "opinions" in game.layout.slices:
        opinions = observation[game.layout["opinions"]].reshape(verdicts.shape)
        says_yes = np.where(opinions == 0, says_yes, opinions > 0)
    positions = range(len(verdicts)) if is_childrens_game(view) else view["remaining"]
    facts = {}
    for column, question in enumerate(game.catalogue.questions):
        true_of, doubted = (
            " ".join(str(position) for position in positions if flags[position, column])
            for flags in (says_yes, disputed)
        )
        facts[question] = open_say("ruled", language, stones=true_of or open_say("none", language))
        if doubted:
            facts[question] += "; " + _say("disputed", language, stones=doubted)
    return facts


def moves_named(game: LogoFix, view: View, passage: str, legal: list[Move]) -> list[Move]:
    """The moves, legal or not, that a passage gives in words of either language."""
    words, phase, catalogue = plain(passage), view["phase"], game.catalogue
    kind = "name" if phase == "ask" else phase
    if phase == "vote":
        return [{"move": "vote", "yes": yes} for yes in _BALLOTS if mentions(words, *_BALLOTS[yes])]
    if phase in ("ask", "reason"):
        if (moves := _questions_named(game, view, passage, legal)) or phase == "reason":
            return moves
        words = plain(without_questions(passage))  # "Is it bigger than a dog?" names no dog
    names = {
        position: [plain(catalogue.stone_name(stone, language)) for language in LANGUAGES]
        for position, stone in enumerate(view["stones"])
    }
    return [{"move": kind, "position": position} for position in _mentioned(words, names)]


def _questions_named(game: LogoFix, view: View, passage: str, legal: list[Move]) -> list[Move]:
    typed, words = typed_questions(game), plain(passage)
    texts = questions_in(passage)
    meant = {text: typed.same_move(text, view) for text in texts or [passage[:1_000]]}
    quoted = _quoted(game, passage)
    if not quoted and not any(meant.values()):
        quoted = [id for id in game.catalogue.questions if plain(id) == words != " "]
    moves = [{"move": view["phase"], "question": id} for id in quoted]
    if view.get("may_say") and not any(move in legal for move in moves):
        # Whatever is no legal numbered move goes to the judge, whose refusal costs nothing.
        own = [text for text in meant if texts or typed.meaning(text)]
        meant |= {text: {"move": SAY, "text": text} for text in own if meant[text] not in legal}
        moves = [] if own else moves
    moves += filter(None, meant.values())
    return [move for index, move in enumerate(moves) if move not in moves[:index]]


def _quoted(game: LogoFix, passage: str) -> list[str]:
    """The questions that occur in the catalogue's words, and not as part of a longer question."""
    parts = [plain(text)[1:] for text, _ in sentences(passage)]
    words, found = " " + "".join(parts), []
    for end in sorted(set(itertools.accumulate(map(len, parts), initial=1))):
        # Of the texts that end here, the longest counts.
        for length, texts in _question_texts(game):
            if length <= end and (question := texts.get(words[end - length : end])):
                if not words.endswith(_JOINING, 0, end - length + 1):
                    found.append(question)
                break
    return list(dict.fromkeys(found))[:_MOST_QUOTED]


@functools.lru_cache(maxsize=32)
def _question_texts(game: LogoFix) -> list[tuple[int, dict[str, str]]]:
    """The questions by their plain texts, and those by length, the longest first."""
    by_length: dict[int, dict[str, str]] = {}
    for id, language in itertools.product(game.catalogue.questions, LANGUAGES):
        if (text := plain(game.catalogue.question_text(id, language))).strip():
            by_length.setdefault(len(text), {}).setdefault(text, id)
    return sorted(by_length.items(), reverse=True)


def _mentioned(words: str, phrases: Mapping[Any, list[str]]) -> list[Any]:
    """The keys whose phrase occurs, other than inside a longer one: "bear" in "teddy bear"."""
    found = [
        (phrase, key)
        for key, spellings in phrases.items()
        for phrase in spellings
        if phrase.strip() and phrase in words
    ]
    keys = []
    for phrase, key in sorted(found, key=lambda pair: -len(pair[0])):
        if phrase in words:
            words = words.replace(phrase, " | ")
            keys.append(key)
    return keys


def reword(reason: str) -> str:
    """LogoFix's objections use the prompt's own terms."""
    return reason
