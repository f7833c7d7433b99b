"""Questions in everyday words: what counts as the same, and what is only suggested."""

import pytest
from logikato import load_catalogue
from logikato.encoding import Position, load_game
from logikato.errors import LogikatoError
from logikato.games.logofix.catalogue.built_in import wordings_of
from logikato.games.logofix.catalogue.files import save_catalogue
from logikato.games.logofix.catalogue.model import Catalogue
from logikato.games.logofix.questions.meanings import Meaning, Term, meanings_of
from logikato.games.logofix.questions.typed_questions import typed_questions
from logikato.play.hosts import host_of
from logikato.wrappers.text import TextGame, UnusableReplyError

GAME = load_game("logofix-solo")
BUILT_IN, OPENING = GAME.catalogue, Position(GAME, 1)


def typed(text, language="en", view=None):
    return host_of(GAME).typed_moves(text, view or OPENING.view(), language)


def reading(text, catalogue=BUILT_IN):
    meaning = meanings_of(catalogue).of(text)
    terms = meaning and [f"{'not ' * term.negated}{term.question}" for term in meaning.terms]
    return terms and f" {meaning.connective} ".join(terms)


def rows(table):
    return [
        tuple(row.strip().split(" = "))
        for row in table.replace("\n", ";").split(";")
        if row.strip()
    ]


@pytest.mark.parametrize(
    ("text", "question"),
    rows("""
    Can you eat it? = eat; food = eat; essbar = eat; Lebewesen = alive; can I eat this = eat
    Is it something you would find in a kitchen? = kitchen; Can it be found on a farm? = farm
    Is that thing able to fly? = flies; Is it something that flies? = flies; has wings = wings
    ok, has it got wheels? = wheels; Is it usually made out of wood? = wood; it's soft, right = soft
    Is it some kind of tool? = tool; Is it a living thing or not? = alive
    Is it not harmless = dangerous
    Ist das etwas, das man essen kann? = eat; Besteht der Gegenstand aus Holz? = wood
    Gibt es das im Wald? = forest; Lässt es sich öffnen? = opens; Ist es etwas Weiches? = soft
    Handelt es sich um ein Möbelstück? = furniture; Kann ich damit spielen? = play
    Ist es etwas, womit man Musik machen kann? = instrument; HAT DAS DING RAEDER = wheels
    """),
)
def test_the_same_meaning_is_certain(text, question):
    assert typed(text)[:2] == ([{"move": "ask", "question": question}], True)


@pytest.mark.parametrize(
    ("text", "first"),
    rows("""
    Is it smaller than a cat? = bigger_than_cat; kein Tier = animal; Can it eat? = eat
    Can you drink it? = eat; Is it bigger than a dog? = bigger_than_cat; Can you fly it? = flies
    Is a cat bigger than it? = bigger_than_cat; Is it a sweet? = sweet; Is it a fly? = flies
    Does it have four legs? = four_legs; Does it smell bad? = smell; Does it smell? = smell
    Is it very soft? = soft; Can you get it inside? = go_inside; Is it always hot? = hot
    Does it live in the sea? = water; Is it a leg? = legs; Is it a swimming animal? = swims
    Ist es an einem Fahrzeug? = vehicle; Kann man es fliegen? = flies; Frisst es Fleisch? = hunts
    Ist es ein Küchenmesser? = kitchen; is it dangerus = dangerous
    Is it an animal or a toy? = animal
    Ist es nur aus Metall? = metal; Ist es etwas größer als eine Katze? = bigger_than_cat
    """),
)
def test_another_meaning_is_only_suggested_with_its_difference(text, first):
    found = typed(text)
    assert not found.certain
    assert first in [move["question"] for move in found.moves[:2]]
    assert len(found.differences) == len(found.moves) and all(d["note"] for d in found.differences)


@pytest.mark.parametrize(
    ("text", "question"),
    rows("""
    Can you jump it? = jumps; Can it eat? = eat; Is a cat bigger than it? = bigger_than_cat
    Kann man es fliegen? = flies; Kann es spielen? = play; Man kann beide fliegen = flies
    """),
)
def test_another_subject_is_named(text, question):
    found = typed(text)
    index = found.moves.index({"move": "ask", "question": question})
    assert not found.certain and found.differences[index]["note"].startswith("another subject")


@pytest.mark.parametrize(
    ("text", "meant"),
    rows("""
    Both are round = round; They're both toys = toy; because they both have tails = tail
    Both fly = flies; You can eat them both = eat; Both are made of wood or metal = wood or metal
    Beide sind Tiere = animal; Das sind beides Vögel = bird; Weil beide wachsen = grows
    Mit beiden kann man spielen = play; Beide findet man im Wald = forest
    Both are not round = not round; Beide haben keine Beine = not legs
    Both are sweets = None; Beide sind Hasen = None; Only one is round = None; Both can eat = None
    Können sie es fliegen? = None; Can they fly it? = None
    Neither has legs = None; Not both are animals = None; They can't both fly = None
    """),
)
def test_a_statement_about_two_stones_is_read_as_a_reason(text, meant):
    assert str(reading(text)) == meant


def test_only_a_stone_on_the_table_can_be_named():
    view = {"stones": ["fish", "shark", "cat"], "remaining": [0, 1, 2]}
    for text in ("Is it a fish?", "Ist es ein Fisch?"):
        assert typed_questions(GAME).forbidden(text, view) == "names_stone"
        assert typed_questions(GAME).forbidden(text, view | {"remaining": [1, 2]}) is None


@pytest.mark.parametrize(
    ("text", "verdict"),
    rows("""
    golden retriever = None; Is it a great white shark? = None; Lebt es im Roten Meer? = None
    Is it smaller than a blue whale? = None; Ist es ein Weißer Hai? = None
    Is it golden? = colour; Is it a yellow fruit? = colour; Is it a black horse? = colour
    Does it have a red nose? = colour; Is it as red as blood? = colour
    Ist es rot gestreift? = colour; Is it a red golden retriever or blue? = colour
    """),
)
def test_a_colour_word_in_a_name_asks_about_no_colour(text, verdict):
    view = {"stones": ["horse"], "remaining": [0]}
    assert str(typed_questions(GAME).forbidden(text, view)) == verdict


def test_the_difference_is_named():
    def first(text, language="en"):
        return typed(text, language).differences[0]

    opposite = {"note": "the opposite of your question", "marked": ["bigger"]}
    assert first("Is it smaller than a cat?") == opposite
    assert first("kein Tier", "de")["note"] == "das Gegenteil deiner Frage"
    assert first("Does it smell bad?")["note"] == "“good” in place of “bad”"
    assert first("Does it not smell?")["note"] == "“good” in place of “not”"
    assert first("Is it a leg?")["note"] == "“Does have” in place of “Is”"
    assert "smell" not in [move["question"] for move in typed("Is it small?").moves]


@pytest.mark.parametrize(
    ("text", "meant"),
    rows("""
    Is it not alive? = not alive; Does it have no legs? = not legs; Can't it fly? = not flies
    Hat es keine Räder? = not wheels; Kann man es nicht essen? = not eat
    Is it natural? = not man_made
    Is it an animal or a plant? = animal or plant; Can it fly and swim? = flies and swims
    Is it made of wood or metal? = wood or metal; Can you eat or wear it? = eat or wear
    Is it alive but not an animal? = alive and not animal
    Is it long and thin or round? = long or round
    Can it neither fly nor swim? = not flies and not swims; Is it soft and has legs = soft and legs
    Ist es kein Tier und kann es fliegen? = not animal and flies
    Ist es hart oder rund = hard or round
    Is it not an animal or a plant? = None; Is it long and not thin? = None; No, is it soft? = None
    Is it bigger than a cat or a bird? = None; Kann man damit spielen oder schwimmen? = None
    Is it soft or hard or round? = None; Does it have legs or food? = None; ? = None; not = None
    """),
)
def test_negations_and_pairs_are_read_unless_they_are_ambiguous(text, meant):
    assert str(reading(text)) == meant


def test_every_built_in_wording_means_its_question_and_is_allowed():
    questions, wrong = typed_questions(GAME), []
    view = {"stones": BUILT_IN.stones, "remaining": range(len(BUILT_IN.stones))}
    for id in BUILT_IN.questions:
        for kind in ("same", "opposite"):
            for text in wordings_of(BUILT_IN, id).get(kind, ()):
                is_right = questions.meaning(text) == Meaning((Term(id, kind == "opposite"),))
                wrong += [text] * (not is_right or bool(questions.forbidden(text, view)))
    assert not wrong


def test_a_users_questions_are_told_apart_by_signs_and_hedges():
    texts = ("Is it > 5 kg?", "Is it often wet?", "Is it usually wet?", "Is it not sticky?")
    own = Catalogue(("a",), texts, [[0, 0, 0, 0]])
    assert [reading(text, own) for text in texts] == list(texts)
    assert reading("is this > 5 kg", own) == texts[0]
    assert [reading(text, own) for text in ("Is it < 5 kg?", "Is it wet?")] == [None, None]


def test_wordings_are_kept_or_borrowed_and_leave_the_fingerprint_alone(tmp_path):
    plain = "stones: {cat: {}}\nquestions:\n  wet:\n    en: Is it wet?\n    agreement: {1: cat}\n"
    (tmp_path / "plain.yaml").write_text(plain)
    (tmp_path / "a.yaml").write_text(
        plain + "    same: is it damp/moist;\n    opposite: [Is it dry?]"
    )
    save_catalogue(load_catalogue(tmp_path / "a.yaml"), tmp_path / "b.yaml")
    without, own = load_catalogue(tmp_path / "plain.yaml"), load_catalogue(tmp_path / "b.yaml")
    assert own.fingerprint == without.fingerprint
    assert [reading(text, own) for text in ("moist", "Is this dry?")] == ["wet", "not wet"]
    assert reading("moist", without) is None
    assert reading("essbar", Catalogue(("a",), ("Do people eat or drink it?",), [[1]]))
    (tmp_path / "c.yaml").write_text(plain + "    near: " + "a/b " * 60)
    with pytest.raises(LogikatoError, match=r"wet\.near.* more than 500 wordings"):
        load_catalogue(tmp_path / "c.yaml")


def with_two_left():
    position = Position(GAME, 1)
    position.states["remaining"] = 1 << int(position.states["hidden"][0])
    position.states["remaining"] |= 2 if position.states["remaining"] == 1 else 1
    position.refresh()
    return position


def test_with_two_stones_left_a_guess_names_the_stone():
    position = with_two_left()
    view, seen = position.view(), position.observe(0)
    at, other = view["remaining"]
    english, german = (BUILT_IN.stone_name(view["stones"][at], each) for each in ("en", "de"))
    for text in (f"Is it the {english}?", english, f"Ist es ein {german}?"):
        assert typed(text, view=view)[:2] == ([{"move": "name", "position": at}], True)
        assert TextGame(GAME).parse(text, seen) == 25 + at
    assert typed(f"Is it the {english}?").refusal.details["rule"] == "L1"
    for text in (
        f"Is it not the {english}?",
        f"Is it older than the {english}?",
        f"Is it the {english} or the {BUILT_IN.stone_name(view['stones'][other])}?",
    ):
        assert not typed(text, view=view).certain
        with pytest.raises(UnusableReplyError):
            TextGame(GAME).parse(text, seen)


@pytest.mark.parametrize(
    "reply",
    [
        "not 50", "Not [50].", "I won't play 50", "50 is not good", "Ich nehme 50 nicht", "not 50?",
        "anything but 50", "neither 50 nor 51", "50 looks fine.\nAnswer: not 50", "kein Tier",
        'I will not ask "Is it an animal?"', "Is it not an animal?", "Is it an animal or a toy?",
        "Can it swim or can it fly?", "Is it an animal with horns?", "Is it over 50 cm long?",
    ],
)  # fmt: skip
def test_the_text_parser_plays_nothing_that_a_reply_rejects_or_does_not_mean(reply):
    with pytest.raises(UnusableReplyError, match="names no move"):
        TextGame(GAME).parse(reply, OPENING.observe(0))


@pytest.mark.parametrize(
    "reply",
    [
        "not 51, 50", "not 51 but 50", "50 instead of 51", "Nicht 51, sondern 50",
        "Gehört es zu den Tieren?",
        "50, because it is not narrow", "What splits best? Question: is this a creature?",
    ],
)  # fmt: skip
def test_the_text_parser_finds_what_a_reply_does_mean(reply):
    assert TextGame(GAME).parse(reply, OPENING.observe(0)) == 50


@pytest.mark.parametrize("phase", ["hide", "ask", "judge", "object"])
def test_a_very_long_number_is_no_move(phase):
    view = OPENING.view() | {"phase": phase}
    assert host_of(GAME).typed_moves("9" * 5000, view, "en").moves == []
