"""Each sentence exists once per language, and prompts, refusals and the page share it."""

import re
import string
from pathlib import Path

import logikato
import pytest
from logikato.configs.yaml_text import yaml_content
from logikato.encoding import load_game
from logikato.errors import IllegalActionError
from logikato.games import game_spec
from logikato.languages import LANGUAGES
from logikato.phrases import SHARED_PHRASES
from logikato.play.hosts import host_of
from logikato.wrappers.text import TextGame

ROOT = Path(logikato.__file__).parent
GAMES = ("unikato", "logofix")
# The rules give an illegal move's detail in English only.
FIELDS_MAY_DIFFER = {"reply illegal"}


def phrasebook(name):
    return SHARED_PHRASES if name == "shared" else host_of(load_game(name)).phrases


def fields_of(template):
    return {field for _, field, _, _ in string.Formatter().parse(template) if field}


@pytest.mark.parametrize("name", ["shared", *GAMES])
def test_all_languages_have_the_same_phrases_with_the_same_fields(name):
    english, *translations = (phrasebook(name)[language].templates for language in LANGUAGES)
    for templates in translations:
        assert templates.keys() == english.keys()
        differing = {key for key in english if fields_of(english[key]) != fields_of(templates[key])}
        assert differing <= FIELDS_MAY_DIFFER


def test_no_file_gives_a_key_twice():
    files = [*ROOT.glob("phrases/*.yaml"), *ROOT.glob("games/*/display/phrases/*.yaml")]
    assert len(files) == (1 + len(GAMES)) * len(LANGUAGES)
    for file in files:
        yaml_content(file.read_text(encoding="utf-8"))  # It refuses a repeated key.


@pytest.mark.parametrize("game", GAMES)
def test_the_code_names_only_phrases_that_exist(game):
    folder = ROOT / "games" / game / "display"
    code = "".join(
        file.read_text(encoding="utf-8") for file in [*folder.glob("*.py"), *folder.glob("*/*.js")]
    )
    templates = phrasebook(game)["en"].templates
    named = set(re.findall(r'\b(?:say|sentence|in_all_languages)\(\s*"([^"]+)"', code))
    assert len(named) > 40 and named <= templates.keys()
    about_a_player = re.findall(r'sentence\("([^"]+)", player=', code)
    assert about_a_player and all(f"{key} (you)" in templates for key in about_a_player)


def test_a_count_of_one_takes_the_singular():
    say = phrasebook("unikato")["de"]
    assert [say("points", count=count) for count in (0, 1, 2)] == [
        "0 Punkte",
        "1 Punkt",
        "2 Punkte",
    ]


@pytest.mark.parametrize("config", logikato.config_names())
def test_the_page_gets_the_rules_that_a_prompt_states(config):
    texts = host_of(load_game(config)).rules()["texts"]
    for language in LANGUAGES:
        for line in TextGame(config, language).rules().splitlines()[1:]:
            number, _, words = line.partition(". ")
            assert texts[number][language] == words


@pytest.mark.parametrize("game", GAMES)
def test_the_how_to_has_a_place_for_every_rule(game):
    configs = [load_game(name) for name in logikato.config_names() if name.startswith(game)]
    if game == "logofix":
        configs.append(load_game(game, questions="open"))
    stated = {key for config in configs for key in host_of(config).rule_texts}
    script = (game_spec(game).page_folder / "how_to.js").read_text(encoding="utf-8")
    named = set(re.findall(r'"([UL]\d+[^"]*)"', script))
    assert named <= stated
    assert {key.split()[0] for key in named} == {key.split()[0] for key in stated}


@pytest.mark.parametrize(
    ("config", "options", "said", "not_said"),
    [
        ("unikato", {}, "the fewest tiles win", "point"),
        ("unikato-match", {}, "penalty point", "the fewest tiles win"),
        ("unikato-points", {}, "the most points win", "fewest"),
        ("unikato-points", {"rounds": 3}, "3 rounds, and their points add up", "penalty"),
        ("unikato-solo", {"turns": 7}, "as many tiles as you can in 7 turns", "win"),
        ("unikato-solo", {"turns": 1}, "in one turn", "players"),
        ("logofix-vote", {}, "the game draws an opinion for the hider", "their own opinion"),
    ],
)
def test_the_rules_name_only_the_ending_that_counts(config, options, said, not_said):
    rules = TextGame(load_game(config, **options)).rules()
    assert said in rules and not_said not in rules


def test_a_refusal_quotes_the_rule_or_else_the_reason():
    host = host_of(load_game("unikato"))
    view = {"phase": "turn"}
    refusal = host.refusal(IllegalActionError("U4", "taken"), view, {"move": "place"})
    assert f"U4. {refusal.texts['de']}" in TextGame("unikato", "de").rules()
    refusal = host.refusal(
        IllegalActionError("house", "no_swaps forbids it"), view, {"move": "give"}
    )
    assert all("no_swaps" in refusal.texts[language] for language in LANGUAGES)
