"""The moves of open questions in words, and the reasons for refusing one."""

from ....rendering.words import Phrases

OPEN_MOVES = ("say", "rule", "refuse", "object")

say = Phrases(
    {
        "say": ('ask "{text}"', "fragen: „{text}“"),
        "ruled": ("yes for {stones}", "ja für {stones}"),
        "rule": ("rule yes for {stones}", "mit Ja entscheiden für {stones}"),
        "refuse": ("refuse the question: {reason}", "die Frage ablehnen: {reason}"),
        "object": ("object to removing {stones}", "widersprechen bei {stones}"),
        "no objection": ("accept the ruling", "die Entscheidung hinnehmen"),
        "none": ("none", "keinen"),
        "waiting": ('The question is "{text}"', "Die Frage lautet „{text}“"),
        "leaving": ("{answer}, so these would go: {stones}", "{answer}, also fielen weg: {stones}"),
        "refused": ("refused: {reason}", "abgelehnt: {reason}"),
        "was refused": (
            '"{text}" was refused, which costs nothing: {reason}',
            "„{text}“ wurde abgelehnt, was nichts kostet: {reason}",
        ),
        "cannot": ("it cannot be decided", "sie lässt sich nicht entscheiden"),
        "not_yes_no": ("it is no yes-or-no question", "sie ist keine Ja-Nein-Frage"),
        "colour": ("it asks about a colour", "sie fragt nach einer Farbe"),
        "names_stone": ("it names a stone", "sie nennt einen Stein"),
        "catalogue": (
            "the catalogue rules only on its own questions, negated or two joined by and/or",
            "der Katalog kennt nur seine eigenen Fragen, auch verneint oder zwei mit und/oder",
        ),
        "unavailable": ("the judge did not answer", "der Schiedsrichter hat nicht geantwortet"),
        "unusable": (
            "the judge's answer was unusable",
            "die Antwort des Schiedsrichters war unbrauchbar",
        ),
        "asked": ("it has been asked already", "sie wurde schon gestellt"),
        "split": (
            "it has one answer for all remaining stones",
            "sie hat für alle übrigen Steine dieselbe Antwort",
        ),
    }
)
