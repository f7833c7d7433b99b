"""Texts, pictures, GIFs and windows, on views written out here."""

import itertools
import os
import re
import subprocess
import sys
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from logikato.errors import LogikatoError
from logikato.games.logofix.catalogue.files import load_catalogue
from logikato.games.logofix.display.stone_pictures import stone_picture
from logikato.games.unikato.display.picture import TABLE
from logikato.games.unikato.display.tile_pictures import tile_picture
from logikato.games.unikato.display.tiles import tile_code, tile_features, tile_name
from logikato.rendering import LANGUAGES, Window, move_text, render_image, render_text, save_gif
from logikato.rendering.lettering import line_mask
from PIL import Image, ImageSequence

ANSI_STYLE = re.compile(r"\x1b\[[0-9;]*m")
SOLO = {"players": 1, "rack_sizes": [3], "known": [[]], "points": [2], "turns_left": 12}


@pytest.fixture(scope="module")
def catalogue():
    return load_catalogue()


def table(*laid):
    return [{"tile": tile, "x": x, "y": y} for tile, x, y in laid]


def unikato_view(**changes):
    return {
        "game": "unikato", "seat": 0, "to_move": 0, "players": 2, "winners": [],
        "phase": "turn", "round": 0, "rounds": 1, "penalties": [0, 0],
        "table": table((0, 0, 0), (1, 1, 0), (27, 0, -1)), "last": 1,
        "rack": [2, 40, 80], "rack_sizes": [3, 3], "known": [[], [13]],
        "pool": [5, 6, 7], "given": [], "bag": 69,
        "bonus_earned": False, "in_bonus": False, "idle": 0, "take_blocked": False,
    } | changes  # fmt: skip


def logofix_view(catalogue, variant="main", players=3, **changes):
    count = 50 if variant in ("together", "intro") else 25
    view = {
        "game": "logofix", "variant": variant, "seat": 0, "to_move": 0, "players": players,
        "winners": [], "phase": "ask", "round": 0, "rounds": 3,
        "hider": players - 1 if players > 1 else None, "asker": 0, "hidden": None,
        "stones": list(catalogue.stones[:count]), "remaining": list(range(4, count)),
        "at_stake": [], "spared": [],
        "asked": [{"question": catalogue.questions[0], "answer": False}],
        "chips": [0] * players, "red_chips": [0] * players, "points": [0] * players,
    }  # fmt: skip
    if count == 50:
        view |= {
            "phase": "pick", "hider": None, "asker": None, "asked": [], "goal": 2,
            "shown": 0 if variant == "together" else None, "last_reason": None,
            "picks": [None] * players, "kept": [[] for _ in range(players)],
        }  # fmt: skip
    return view | changes


def reason(catalogue, accepted):
    return {"seat": 1, "question": catalogue.questions[1], "stones": [0, 1], "accepted": accepted}


def labelled_alike(name):
    """A catalogue whose stones and questions all have one name, and no picture."""
    catalogue = load_catalogue()
    names = {id: {"en": name} for id in (*catalogue.stones, *catalogue.questions)}
    return replace(catalogue, stone_names=names, question_texts=names, emojis={})


def assert_all_render_differently(views, catalogue=None):
    frames = [render_image(view, catalogue, "de") for view in views]
    assert len({frame.tobytes() for frame in frames}) == len(views)
    assert {(frame.shape, frame.dtype.name) for frame in frames} == {((768, 1024, 3), "uint8")}
    assert (frames[0] != render_image(views[0], catalogue, "en")).any()
    for language in LANGUAGES:
        texts = [render_text(view, catalogue, language) for view in views]
        assert len(set(texts)) == len(views)
        coloured = render_text(views[0], catalogue, language, colour=True)
        assert coloured != texts[0] == ANSI_STYLE.sub("", coloured)


def test_unikato_text_is_a_grid_with_coordinates():
    assert render_text(unikato_view()).splitlines()[:17] == [
        "Unikato",
        "Player 0: lay or swap",
        "",
        " y\\x  -1    0    1    2",
        " -2    .    .    .    .",
        " -1    .  Bwo1   .    .",
        "  0    .  Ywo1 Ywo2*  .",
        "  1    .    .    .    .",
        "",
        "Your rack: Ywo3 Bg+2 Pk#3",
        "Pool: Yw+3 Yw#1 Yw#2",
        "Bag: 69 tiles",
        "",
        "> Player 0 (you): 3 tiles",
        "  Player 1: 3 tiles, seen to hold Yg+2",
        "",
        "Tiles: colour Y yellow, B blue, P pink; background w white, g grey, k black;",
    ]


def test_every_tile_has_its_own_code_and_names():
    assert tile_name(0) == "small yellow circle on white"
    assert tile_name(0, "de") == "kleiner gelber Kreis auf Weiß"
    assert tile_name(80, "de") == "großes pinkes Quadrat auf Schwarz"
    for describe in (tile_code, tile_name, lambda tile: tile_name(tile, "de")):
        assert len({describe(tile) for tile in range(81)}) == 81


def test_unikato_moves_in_words():
    view, lay = unikato_view(), {"move": "place", "tile": 0, "x": 1, "y": 0}
    assert move_text(lay, view) == "lay the small yellow circle on white at (1, 0)"
    german = "den kleinen gelben Kreis auf Weiß bei (1, 0) anlegen"
    assert move_text(lay, view, language="de") == german
    german = "das mittelgroße blaue Kreuz auf Grau aus dem Vorrat nehmen"
    assert move_text({"move": "take", "tile": 40}, view, language="de") == german


@pytest.mark.parametrize(
    ("changes", "meaning"),
    [
        ({"phase": "turn"}, "pass"),
        ({"phase": "chain"}, "end the turn"),
        ({"phase": "chain", "bonus_earned": True}, "end the chain and take the bonus"),
        ({"phase": "chain", "in_bonus": True}, "end the turn"),
        ({"phase": "bonus", "in_bonus": True}, "decline the bonus"),
    ],
)
def test_end_is_worded_by_what_it_does(changes, meaning):
    assert move_text({"move": "end"}, unikato_view(**changes)) == meaning


def test_everything_in_a_unikato_view_shows():
    changes = [
        {},
        *({"phase": phase} for phase in ("chain", "bonus", "swap", "refill")),
        *({"phase": "over", "to_move": None, "winners": seats} for seats in ([0], [1], [0, 1])),
        {"phase": "chain", "bonus_earned": True},
        {"phase": "chain", "in_bonus": True},
        {"to_move": 1},
        {"seat": 1},
        {"last": 27},
        {"bag": 0},
        {"idle": 3},
        {"take_blocked": True},
        {"given": [7]},
        {"known": [[], []]},
        {"pool": []},
        {"pool": list(range(77))},
        {"rack": list(range(12)), "rack_sizes": [12, 12]},
        {"rounds": 3},
        {"rounds": 3, "penalties": [0, 4]},
        {"players": 4, "rack_sizes": [3] * 4, "known": [[]] * 4, "penalties": [0] * 4},
        *({"points": points} for points in ([0, 0], [2, 0], [0, 2])),
        SOLO,
        SOLO | {"points": [3]},
        SOLO | {"turns_left": 1},
        SOLO | {"phase": "over", "to_move": None, "turns_left": 0},
    ]
    assert_all_render_differently([unikato_view(**change) for change in changes])


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (0, 1), (-1, 0), (0, -1)])
def test_the_longest_table_stays_in_its_area(dx, dy):
    line = table(*((tile, tile * dx, tile * dy) for tile in range(81)))
    changed = render_image(unikato_view(table=line)) != render_image(unikato_view())
    assert changed.any()
    changed[TABLE.y : TABLE.bottom, TABLE.x : TABLE.right] = False
    assert not changed.any()


# Linear RGB to linear RGB; the dichromats after Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    "greyscale": [[0.2126, 0.7152, 0.0722]] * 3,
}


def as_seen(picture, vision):
    """RGB from 0 to 1."""
    linear = (np.asarray(picture.convert("RGB")) / 255) ** 2.2
    return np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1) ** (1 / 2.2)


def plainly_different(first, second):
    """Which pixels differ by a fifth of the range or more."""
    return np.abs(first - second).max(axis=-1) >= 0.2


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("size", [24, 48])
def test_all_tiles_can_be_told_apart(vision, size):
    seen = [as_seen(tile_picture(tile, size), vision) for tile in range(81)]
    closest = min(plainly_different(*pair).sum() for pair in itertools.combinations(seen, 2))
    assert closest >= 0.025 * size**2  # the smallest motif covers 7% of its tile


@pytest.mark.parametrize("vision", VISIONS)
def test_every_motif_stands_out_and_grows_with_its_size(vision):
    seen = [as_seen(tile_picture(tile, 96), vision)[4:-4, 4:-4] for tile in range(81)]
    motifs = [plainly_different(face, face[2, 6]) for face in seen]
    assert min(motif.sum() for motif in motifs) >= 0.025 * 96**2
    widths = np.array([motif.any(axis=0).sum() for motif in motifs]).reshape(27, 3)
    assert (widths[:, 1:] >= 1.3 * widths[:, :-1]).all()


@pytest.mark.parametrize("vision", VISIONS)
def test_a_pattern_repeats_what_the_motif_colour_says(vision):
    for tile in range(81):
        inside = as_seen(tile_picture(tile, 160), vision)[74:86, 58:102].mean(axis=-1)
        ground = np.median(inside)
        pattern = (inside.max() > ground + 0.15, inside.min() < ground - 0.15)
        plain, light_stripes, dark_dots = (False, False), (True, False), (False, True)
        assert pattern == (plain, light_stripes, dark_dots)[tile_features(tile)[0]]


def test_everything_in_a_questioning_view_shows(catalogue):
    asked = [{"question": question, "answer": True} for question in catalogue.questions[:24]]
    over = {"phase": "over", "to_move": None, "remaining": [9]}
    changes = [
        {},
        {"phase": "hide"},
        {"hidden": 9},
        {"phase": "vote", "at_stake": [5, 6]},
        {"spared": [5, 6]},
        {"remaining": [5, 6]},
        {"chips": [0, 2, 0]},
        {"asked": asked[:1]},
        {"players": 6, "asked": asked},
        {"players": 6, "asked": asked[:-1]},
        over | {"winners": [1]},
        {"variant": "duel", "players": 2},
        {"variant": "duel", "players": 2, "red_chips": [24, 0]},
        {"variant": "duel", "players": 2, "points": [0, 1]},
        {"variant": "solo", "players": 1},
        {"variant": "solo", "players": 1} | over,
    ]
    assert_all_render_differently([logofix_view(catalogue, **c) for c in changes], catalogue)


@pytest.mark.parametrize("variant", ["together", "intro"])
def test_everything_in_a_childrens_view_shows(catalogue, variant):
    changes = [
        {},
        {"phase": "reason"},
        {"picks": [None, 1, None]},
        {"kept": [[], [1], []]},
        {"points": [0, 1, 0]},
        *({"last_reason": reason(catalogue, verdict)} for verdict in (True, False, None)),
        {"players": 6, "kept": [list(range(24)), *[[]] * 5]},
        {"phase": "over", "to_move": None},
    ]
    views = [logofix_view(catalogue, variant, **change) for change in changes]
    assert_all_render_differently(views, catalogue)


def test_the_last_stone_is_marked_as_found_unless_the_game_was_cut_short(catalogue):
    over = logofix_view(catalogue, phase="over", to_move=None, winners=[1])
    assert "[found]" not in render_text(over, catalogue)
    name = catalogue.stone_name(over["stones"][9], "de")
    assert f" 9 {name} [gefunden]" in render_text(over | {"remaining": [9]}, catalogue, "de")


def test_logofix_moves_in_words(catalogue):
    labels, view = labelled_alike("cat"), logofix_view(catalogue)
    hide, vote = {"move": "hide", "position": 4}, {"move": "vote", "yes": True}
    assert move_text(hide, view, labels) == "hide the chip under cat (4)"
    assert move_text({"move": "name", "position": 4}, view, labels, "de") == "auf cat (4) tippen"
    assert move_text({"move": "ask", "question": "Is it big?"}, view) == 'ask "Is it big?"'
    assert move_text(vote, view) == "vote to remove the stones at stake"
    assert move_text(vote, logofix_view(catalogue, "together")) == "vote to accept the reason"


def test_secret_moves_stay_secret_in_another_seats_view(catalogue):
    view = logofix_view(catalogue, seat=1, to_move=0)
    assert move_text({"move": "hide", "position": 4}, view, catalogue) == "hide the chip"
    assert move_text({"move": "vote", "yes": False}, view, catalogue) == "vote in secret"


@pytest.mark.parametrize("name", ["a\x1b[2J\x07\x9b\r\n\0\u202e\u2028\ud800{b}", "W" * 5000, "\0"])
def test_users_names_harm_neither_terminal_nor_picture(catalogue, name):
    labels = labelled_alike(name)
    together = logofix_view(catalogue, "together", last_reason=reason(catalogue, True))
    for view in (logofix_view(catalogue), together):
        lines = render_text(view, labels).split("\n")
        assert len(lines) == len(render_text(view, catalogue).split("\n"))
        lines.append(move_text({"move": "pick", "position": 4}, view, labels))
        assert not any(unicodedata.category(c)[0] == "C" for c in "".join(lines))
        assert render_image(view, labels, caption=name).shape == (768, 1024, 3)


def test_long_lines_are_cut_to_their_width():
    assert all(line_mask("Wasser " * 99, 14, True, w).width <= w + 1 for w in (30, 100, 900))


def test_umlauts_and_signs_have_glyphs():
    missing = "\u4e00"  # the font has no Chinese, and draws a box
    glyphs = [line_mask(letter, 20, False, 99).tobytes() for letter in "aäouöüÄÖÜß„“▶★…" + missing]
    assert len(set(glyphs)) == len(glyphs)


def test_the_caption_is_drawn():
    assert (render_image(unikato_view(), caption="pass") != render_image(unikato_view())).any()


def test_every_built_in_stone_has_a_picture(catalogue):
    pictures = [stone_picture(catalogue, stone, 40) for stone in catalogue.stones]
    assert {(picture.size, picture.mode) for picture in pictures} == {((40, 40), "RGBA")}


def test_a_stone_without_a_picture_is_drawn_by_name(catalogue):
    assert stone_picture(labelled_alike("idea"), "cat", 40) is None
    view = logofix_view(catalogue, asked=[])
    assert (
        render_image(view, labelled_alike("idea")) != render_image(view, labelled_alike("ox"))
    ).any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: render_text(unikato_view(), language="deu"), "the nearest is 'de'"),
        (lambda: render_image(unikato_view(game="unicato")), "the nearest is 'unikato'"),
        (lambda: move_text({"move": "plaec"}, unikato_view()), "the nearest is 'place'"),
        (lambda: tile_code(81), "tile=81 is out of range"),
    ],
)
def test_bad_input_names_itself(call, message):
    with pytest.raises(LogikatoError, match=message):
        call()


def test_a_gif_replays_its_frames(tmp_path):
    changes = [{}, {}, {"to_move": 1}, {"pool": list(range(40))}]
    frames = [render_image(unikato_view(**change)) for change in changes]
    path = tmp_path / "new" / "game.gif"
    save_gif(iter(frames), path, ms_per_frame=300)
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        for frame, stored in zip(frames, ImageSequence.Iterator(gif), strict=True):
            assert stored.info["duration"] == 300
            assert np.abs(np.asarray(stored.convert("RGB"), dtype=int) - frame).mean() < 0.5
    assert path.stat().st_size < 100_000


@pytest.mark.parametrize(
    ("shapes", "ms", "message"),
    [
        ([], 500, "no frames"),
        ([(4, 4, 3), (4, 5, 3)], 500, "frame 1 has shape"),
        ([(4, 4)], 500, "frame 0 is not"),
        ([(4, 4, 3)], 0, "ms_per_frame=0 is out of range"),
    ],
)
def test_a_refused_gif_leaves_the_old_file(tmp_path, shapes, ms, message):
    path = tmp_path / "game.gif"
    path.write_text("old")
    with pytest.raises(LogikatoError, match=message):
        save_gif((np.zeros(shape, np.uint8) for shape in shapes), path, ms)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_means_no_window(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert Window.open() is None


def test_no_tkinter_means_no_window(monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    assert Window.open() is None


@pytest.mark.skipif(not os.environ.get("DISPLAY"), reason="needs a display, such as xvfb-run's")
def test_a_window_shows_the_frame():
    from PIL import ImageGrab

    pytest.importorskip("tkinter")
    frame = np.full((200, 300, 3), (17, 201, 93), np.uint8)
    window = Window.open()
    for _ in range(5):
        window.show(frame)
    screen = np.asarray(ImageGrab.grab().convert("RGB"))
    window.close()
    window.close()
    window.show(frame)
    assert (screen == frame[0, 0]).all(axis=-1).sum() >= 0.9 * 200 * 300


def test_importing_and_text_load_no_drawing_code():
    script = (
        "import sys, logikato.rendering as r;"
        f"r.render_text({unikato_view()!r});"
        "print(sorted({'PIL', 'matplotlib', 'tkinter'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
