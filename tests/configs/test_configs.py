"""Configs by name and from YAML, and what a wrong one is told."""

import re

import logikato
import pytest
from logikato import LogikatoError, load_config
from logikato.cli.options import config_with
from logikato.configs import config_from_dict, parse_settings
from logikato.play.study.file import Study

TEXT = "# Größere Runde\nbase: unikato\nplayers: 3\ntraining:\n  entropy: 0.1\n"


def test_the_shipped_configs():
    assert {name: load_config(name).players for name in logikato.config_names()} == {
        **{"unikato": 2, "unikato-3p": 3, "unikato-4p": 4, "unikato-match": 2, "unikato-boxed": 2},
        **{"unikato-points": 2, "unikato-solo": 1},
        **{"logofix": 4, "logofix-vote": 4, "logofix-duel": 2, "logofix-solo": 1},
        **{"logofix-together": 3, "logofix-intro": 3},
        **{"logofix-unseen": 1, "logofix-hidden": 1},
    }
    assert load_config("unikato-match").rounds == 3 and load_config("unikato-boxed").refill == "one"
    for name in logikato.config_names():
        assert config_from_dict(load_config(name).model_dump()) == load_config(name)


def test_the_childrens_games_hide_the_facts_unless_told_otherwise():
    assert load_config("logofix").facts == "shown"
    assert load_config("logofix", variant="together").facts == "hidden"
    assert load_config("logofix-intro", facts="shown").facts == "shown"


@pytest.mark.parametrize(
    "config, options, message",
    [
        ("unikatto", {}, "unknown config 'unikatto'; the nearest is 'unikato'"),
        ("unikato", {"player": 3}, "key 'player'; the nearest is 'players'"),
        (
            "unikato",
            {"players": 5},
            "=5 is out of range (1 to 4); the nearest valid value is 4",
        ),
        ("unikato", {"rack_size": 2}, "rack_size=2 is out of range (3 to 12); the nearest valid"),
        ("unikato", {"rounds": True}, "rounds=True is not valid"),
        ("unikato", {"rounds": 1.5}, "rounds=1.5 is not valid"),
        ("unikato", {"refill": "on"}, "refill: 'on'; the nearest is 'one'"),
        ("unikato", {"first_player": 2}, "the nearest valid value is 1"),
        ("unikato", {"first_player": "randon"}, "the nearest is 'random'"),
        ("unikato", {"opponent": "greedy"}, "opponent is an option of training"),
        ("unikato", {"training.entropy": float("nan")}, "entropy=nan is not valid"),
        ("unikato", {"game": "chess"}, "unknown game 'chess'"),
        ("logofix", {"players": 2}, "players=2 is out of range (3 to 6 in 'main')"),
        ("logofix-duel", {"disputes": "vote"}, "not played in 'duel'"),
        ("logofix-solo", {"rounds": 2}, "rounds=2 is not played in 'solo'"),
        ("logofix", {"scale": "1-5"}, "set catalogue too"),
        ("logofix", {"catalogue": "missing.csv"}, "missing.csv"),
        ("logofix", {"catalogue": "~no-such-user/things.csv"}, "~no-such-user/things.csv"),
        ("logofix", {"catalogue": "x" * 5000}, "xxx"),
        ("logofix", {"render_mode": "rgb"}, "the nearest is 'rgb_array'"),
        ("logofix", {"rendermode": "ansi"}, "the nearest is 'render_mode'"),
        ("missing.yaml", {}, "cannot read config missing.yaml"),
        ("x" * 5000, {}, "unknown config"),
        (None, {}, "a config is a name"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_option_names_itself_and_the_nearest_choice(config, options, message):
    with pytest.raises(LogikatoError, match=re.escape(message)):
        logikato.make(config, **options)


@pytest.mark.parametrize("key", ["entropi", "training.entropi"])
def test_a_config_suggests_its_training_options_too(key):
    with pytest.raises(LogikatoError, match=r"the nearest is 'training\.entropy'"):
        load_config("unikato", **{key: 1})


@pytest.mark.parametrize("text", ["base: unikato\n---\nplayers: 3", "---\n---\nbase: unikato"])
def test_a_second_yaml_document_is_not_dropped(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(LogikatoError, match="line 3: a second document"):
        load_config(tmp_path / "mine.yaml")


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        f"---\n\n{TEXT.replace('3', '3  # of us')}...".encode(),
        TEXT.replace("3", '"3"').encode(),
        TEXT.replace(" ", "\xa0").encode(),
    ],
    ids=range(7),
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, content):
    (tmp_path / "mine.yaml").write_bytes(content)
    expected = load_config("unikato", name="mine", players=3, entropy=0.1, rounds=2)
    assert load_config(tmp_path / "mine.yaml", rounds=2) == expected


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "must consist of `key: value` lines"),
        ("- unikato", "must consist of `key: value` lines"),
        ("players: 3", "say `base: CONFIG` or `game:`"),
        ("base: unikto", "the nearest is 'unikato'"),
        ("base: unikato\nplayers: 3\nplayers: 4", "line 3: 'players' is given twice"),
        ("base: unikato\nplayers: [3", "not valid YAML"),
        ("name: Größe\ntraining:\n\twidth: 8", "line 3: not valid YAML at '\\twidth: 8'"),
        ("base: unikato\ntraining: 3", "training must hold"),
        ("base: unikato\ntraining:\n  1: 2", "training.1"),
        ("base: unikato\nrounds: !!int x", "mine.yaml"),
        ("base: unikato\nrounds: !!bool x", "mine.yaml"),
        ("base: unikato\nrounds: !!map x", "mine.yaml"),
        ("base: unikato\nrounds: !!python/name:int", "line 2"),
        ("base: unikato\nrounds: " + "9" * 5000, "mine.yaml"),
        ('base: unikato\nname: "\\U99999999"', "mine.yaml"),
        ('base: unikato\nname: "\\ud800"', "line 2"),
        ("a: [1]\nb: *a", "aliases"),
        ("name: &Co", "in quotes"),
        ("a: " + "[" * 9, "nested deeper than 8"),
        ("a: " + "[" * 5000, "nest"),
        ("#" * 300_000, "too large"),
        ("base: \0", "not a text file"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_wrong_file_is_refused_by_name(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(LogikatoError, match=re.escape(message)) as caught:
        load_config(tmp_path / "mine.yaml")
    assert "mine.yaml" in str(caught.value)


def test_a_catalogue_path_counts_from_the_file_that_names_it(tmp_path, monkeypatch):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/mine.yaml").write_text("base: logofix\ncatalogue: things.csv\nscale: 1-5")
    monkeypatch.chdir(tmp_path)
    assert load_config("sub/mine.yaml").catalogue == str(tmp_path / "sub/things.csv")
    assert load_config("sub/mine.yaml", catalogue="b.csv").catalogue == str(tmp_path / "b.csv")


def test_settings_are_typed_like_yaml():
    settings = parse_settings(["players=3", "learning_rate=1e-4", "opponent=[greedy, hoarder]"])
    config = load_config("unikato", **settings)
    assert (config.players, config.training.learning_rate) == (3, 1e-4)
    assert config.training.opponent == ("greedy", "hoarder")
    with pytest.raises(LogikatoError, match="not of the form key=value"):
        parse_settings(["players"])


@pytest.mark.parametrize("typed", ["no", "1_0", "1.50"])
def test_errors_quote_a_value_as_it_was_typed(typed, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(f"base: unikato\nplayers: {typed}  # a remark\n")
    with pytest.raises(LogikatoError, match=f"players={typed} is"):
        load_config(path)
    with pytest.raises(LogikatoError, match=f"players={typed} is"):
        config_with("unikato", [f"players={typed}"])


AMBIGUOUS = [
    "6:30",
    "1.50",
    "+1",
    "010",
    "1_000",
    "0x1F",
    "2024-05-01",
    "no",
    "true",
    "Null",
]


@pytest.mark.parametrize("typed", AMBIGUOUS)
def test_text_stays_as_it_was_typed(typed, tmp_path):
    def factory(name: str | None, size: float): ...

    path = tmp_path / "mine.yaml"
    path.write_text(f"base: unikato\nname: {typed}\nopponent: [{typed}]\nplayers: 3\n")
    config = load_config(path)
    assert (config.name, config.training.opponent, config.players) == (typed, (typed,), 3)
    assert type(config.name) is str
    assert config_with("unikato", [f"name={typed}"]).name == typed
    assert parse_settings([f"name={typed}", "size=1.50"], factory) == {"name": typed, "size": 1.5}


def test_what_participants_read_stays_as_it_was_typed(tmp_path):
    path = tmp_path / "study.yaml"
    path.write_text(
        "title: 2024\nconsent: yes\nconfig: logofix-solo\ngames: 010\npractice: no\n"
        "completion_code: 0123\nquestionnaire:\n"
        f"- {{id: a, type: choice, text: 1.0, options: [{', '.join(AMBIGUOUS)}]}}\n"
    )
    options = Study(path).options
    [question] = options.questionnaire
    assert [option["en"] for option in question.options] == AMBIGUOUS
    assert (options.title["de"], question.text["en"]) == ("2024", "1.0")
    assert (options.completion_code, options.games, options.practice) == ("0123", 10, False)


def test_keywords_for_a_policy_are_numbers_and_truth_values():
    config = config_with("unikato", ["policy_kwargs={rate: 0.10, bias: no, sizes: [8], at: 6:30}"])
    assert config.training.policy_kwargs == {"rate": 0.1, "bias": False, "sizes": [8], "at": "6:30"}
