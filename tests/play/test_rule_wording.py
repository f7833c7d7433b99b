"""Prompts, refusals and the page's how-to take each rule's words from one place."""

import re

import logikato
import pytest
from logikato.encoding import load_game
from logikato.errors import IllegalActionError
from logikato.games import game_spec
from logikato.languages import LANGUAGES
from logikato.play.hosts import host_of
from logikato.wrappers.text import TextGame


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("config", logikato.config_names())
def test_the_page_gets_the_rules_that_a_prompt_states(config, language):
    texts = host_of(load_game(config)).materials()["rules"]["texts"]
    for line in TextGame(config, language).rules().splitlines()[1:]:
        number, _, words = line.partition(". ")
        assert texts[number][language] == words


@pytest.mark.parametrize("game", ["unikato", "logofix"])
def test_the_how_to_names_only_texts_that_some_variant_has(game):
    configs = [name for name in logikato.config_names() if name.startswith(game)]
    configs += [load_game(game, questions="open")] if game == "logofix" else []
    known = {key for name in configs for key in host_of(load_game(name)).rule_texts}
    script = (game_spec(game).page_folder / "how_to.js").read_text(encoding="utf-8")
    named = set(re.findall(r'"([UL]\d+[^"]*)"', script))
    assert named and named <= known


def test_a_refusal_quotes_the_rule_or_else_the_reason():
    host = host_of(load_game("unikato"))
    refusal = host.refusal(IllegalActionError("U4", "taken"), {"phase": "turn"}, {})
    assert f"U4. {refusal.details['texts']['de']}" in TextGame("unikato", "de").rules()
    refusal = host.refusal(
        IllegalActionError("house", "no_swaps forbids it"), {"phase": "turn"}, {}
    )
    assert all("no_swaps" in refusal.details["texts"][language] for language in LANGUAGES)
