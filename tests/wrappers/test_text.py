"""Games in words: prompts, the parser, the text env and the agent."""

import json
import pickle
import re

import gymnasium
import logikato
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from logikato.encoding import Position, load_game
from logikato.errors import LogikatoError
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.language_models.replies import MAX_REPLY_CHARACTERS
from logikato.rendering import LANGUAGES, move_text
from logikato.wrappers.text import TextGame, UnusableReplyError
from logikato.wrappers.text_agent import TextAgent, text_factory
from logikato.wrappers.text_env import TextEnv


def opening(config, seed=1, **overrides):
    position = Position(load_game(config, **overrides), seed)
    return position, position.observe(position.to_move)


def first_listed(prompt):
    return re.search(r"^\[\d+\]", prompt, re.MULTILINE)[0]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "config",
    # Between them these have every kind of move.
    ["unikato-boxed", "unikato-solo", "logofix-vote", "logofix-duel", "logofix-together"],
)
def test_a_listed_move_is_understood_however_it_is_quoted(config, language):
    text, random = TextGame(config, language), np.random.default_rng(0)
    position = Position(text.game, 5)
    for _ in range(40):
        if position.to_move is None:
            break
        seen = position.observe(position.to_move)
        moves = text.moves(seen)
        assert list(moves) == np.flatnonzero(seen["action_mask"]).tolist()
        action = int(random.choice(list(moves)))
        move, line = position.describe(action), f"[{action}] {moves[action]}"
        assert line in text.prompt(seen).splitlines()
        words = move_text(move, position.view(), text.game.labels, language)
        for reply in (str(action), line, moves[action], words.upper(), json.dumps(move)):
            assert text.parse(reply, seen) == action, reply
        position.play(action)


@pytest.mark.parametrize("language", LANGUAGES)
def test_rules_follow_the_options(language):
    texts = {name: TextGame(name, language).rules() for name in logikato.config_names()}
    # These differ only in their stones and facts.
    assert texts.pop("logofix-unseen") == texts.pop("logofix-hidden") == texts["logofix-solo"]
    assert len(set(texts.values())) == len(texts)
    assert [name for name, text in texts.items() if "U11." in text] == ["unikato-match"]
    assert [name for name, text in texts.items() if "L7." in text] == ["logofix-vote"]
    assert " 7 " in TextGame(load_game("unikato", rack_size=7), language).rules()


@pytest.mark.parametrize(
    "reply",
    [
        "50", " [50] ", "**50**", "50.", "Move 50", "I choose 50, it is the broadest.",
        "50. That one", "Of 25 stones 6 are alive.\nAnswer: 50", "My final answer is **50**",
        "Between 51 and 52 I cannot decide.\n50", "Zug: 50", "1. [50]", r"so \boxed{50}",
        "<think>[51] or [52]?</think>[50]", "Not 51. <answer>50</answer>",
        '```json\n{"why": "splits 25 into 6 and 19", "action": 50}\n```',
        "is it an ANIMAL", "Ist es ein Tier?", "animal", "[50], since the cat and owl are left",
    ],
)  # fmt: skip
def test_the_parser_forgives(reply):
    position, seen = opening("logofix-solo")
    animal = position.action_for({"move": "ask", "question": "animal"})
    assert TextGame("logofix-solo").parse(reply.replace("50", str(animal)), seen) == animal


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("", "names no move"),
        ("I would rather not.", "names no move"),
        ("-50", "names no move"),
        ("0.50", "names no move"),
        ("9" * 5000, "names no move"),
        ("<think>[50] is good, but", "names no move"),
        ('{"move": "ask"}', "names no move"),
        ("50 or 51", "more than one"),
        ("[50]\n[51]", "more than one"),
        ('[51] ask "Is it an animal?"', "more than one"),
        ("3", r"\[3\] is not among"),
        ("9999", r"\[9999\] is not among"),
        ('{"move": "name", "position": 3}', "only when two are left. Rule L4: The asker"),
        (None, "NoneType, not text"),
        ("x" * (MAX_REPLY_CHARACTERS + 1), "longer than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unusable_reply_gets_its_reason(reply, reason):
    with pytest.raises(UnusableReplyError, match=reason):
        TextGame("logofix-solo").parse(reply, opening("logofix-solo")[1])


def test_tiles_by_code_and_the_rule_that_forbids_a_move():
    position, seen = opening("unikato")
    english, german = TextGame("unikato"), TextGame("unikato", "de")
    assert position.view()["table"] == [{"tile": 23, "x": 0, "y": 0}]
    assert position.describe(english.parse("yg+3 at -1,0", seen)) == {
        "move": "place", "tile": 14, "x": -1, "y": 0,
    }  # fmt: skip
    assert position.describe(german.parse("Ich gebe Yg+3 ab", seen)) == {"move": "give", "tile": 14}
    with pytest.raises(UnusableReplyError, match=r"Bwo2 differs from Yk\+3 .* Rule U4"):
        english.parse("lay Bwo2 at (1, 0)", seen)
    with pytest.raises(UnusableReplyError, match=r"nicht erlaubt\. Regel U3: In deinem Zug"):
        german.parse("Ich passe.", seen)
    with pytest.raises(UnusableReplyError, match="more than one"):
        english.parse("lay Yg+3", seen)


def test_facts_are_told_only_if_the_observation_shows_them():
    position, seen = opening("logofix-solo")
    catalogue, stones = position.game.catalogue, position.view()["stones"]
    ruling = catalogue.ruling[:, catalogue.questions.index("animal")]
    animals = [str(at) for at, stone in enumerate(stones) if ruling[catalogue.stones.index(stone)]]
    assert f'animal?" (yes for {" ".join(animals)})' in TextGame("logofix-solo").prompt(seen)
    assert "yes for" in TextGame("logofix").prompt(opening("logofix")[1])  # to the hider
    position, seen = opening("logofix-solo", facts="hidden")
    assert "yes for" not in TextGame(position.game).prompt(seen)


def test_a_waiting_seat_gets_a_view_but_no_moves():
    position, _ = opening("logofix-duel")
    position.play(7)
    text = TextGame("logofix-duel")
    assert "[chip]" in text.prompt(position.observe(0))
    assert "Choose one" not in text.prompt(position.observe(0))
    assert "[chip]" not in text.prompt(position.observe(1))
    with pytest.raises(LogikatoError, match="not the one to move"):
        text.parse("50", position.observe(0))
    with pytest.raises(LogikatoError, match="not an observation of unikato"):
        TextGame("unikato").prompt(position.observe(0))


@pytest.mark.filterwarnings("ignore")
def test_the_text_env_passes_the_checker():
    env = TextEnv(gymnasium.make("logikato/LogoFixSolo-v0"), language="de")
    check_env(env, skip_render_check=True)
    assert env.reset(seed=0)[0].startswith("Du spielst LogoFix")


def test_the_text_env_answers_with_the_reason_and_then_forfeits():
    env = TextEnv(gymnasium.make("logikato/Unikato-v0"), attempts=2, repeat_rules=False)
    prompt, _ = env.reset(seed=0)
    before = env.unwrapped.view()
    again, reward, over, _, info = env.step("hello")
    assert (reward, over, info["unusable"]) == (0, False, "It names no move.")
    assert 'Your reply "hello" cannot be used. It names no move.' in again
    assert "U4." in prompt and "U4." not in again
    assert env.unwrapped.view() == before
    assert env.step(first_listed(again))[4]["unusable"] == ""
    assert env.unwrapped.view() != before
    assert not env.step("hello")[2]
    with pytest.warns(UserWarning, match="forfeited"):
        _, reward, over, _, info = env.step("hello")
    assert (reward, over, info["illegal_action"]) == (-1, True, True)
    with pytest.raises(LogikatoError, match="reset"):
        env.step("hello")


def test_the_text_env_pays_a_solo_games_points_and_shows_them():
    env = TextEnv(gymnasium.make("logikato/UnikatoSolo-v0", turns=3))
    prompt, _ = env.reset(seed=0)
    assert "0 points, 3 turns left" in prompt
    points = 0
    terminated = False
    while not terminated:
        prompt, reward, terminated, _, _ = env.step(first_listed(prompt))
        points += reward
    assert points > 0 and f"Game over. Tiles laid: {points:.0f}" in prompt


def test_the_agent_tells_the_model_why_and_counts():
    prompts = []

    def stubborn(prompt):
        prompts.append(prompt)
        return first_listed(prompt) if "cannot be used" in prompt else "pardon?"

    agent, (_, seen) = TextAgent(stubborn, "unikato"), opening("unikato")
    assert agent.act(seen) == seen["action_mask"].argmax()
    assert '"pardon?" cannot be used. It names no move.' in prompts[1]
    assert str(agent.tally) == "1 of 2 replies unusable (50%); 0 of 1 decisions left to chance"
    forced = seen | {"action_mask": np.eye(1, 413, 412, np.int8)[0]}
    assert (agent.act(forced), len(prompts)) == (412, 2)


def test_the_agent_plays_at_random_when_the_model_fails():
    agent, (_, seen) = TextAgent(len, "logofix-solo", seed=0, attempts=3), opening("logofix-solo")
    twin = pickle.loads(pickle.dumps(agent))
    with pytest.warns(UserWarning, match="at random"):
        actions = [each.act(seen) for each in (agent, twin)]
    assert actions[0] == actions[1] and seen["action_mask"][actions[0]]
    assert (agent.tally.unusable, agent.tally.random_moves) == (3, 1)


@pytest.mark.parametrize("options", [{"model": "gpt"}, {"attempts": 0}, {"language": "fr"}])
def test_bad_options_are_refused(options):
    with pytest.raises(LogikatoError, match=next(iter(options))):
        TextAgent(**{"model": str, "config": "unikato"} | options)


def test_the_prompt_holds_enough_to_play_well():
    def broadest(prompt):
        return max(re.findall(r"^\[\d+\].*", prompt, re.MULTILINE), key=_stones_listed)

    seeds = evaluation_seeds(30)
    reader = score_per_deal("logofix-solo", text_factory(broadest), None, seeds)
    assert reader.mean() > score_per_deal("logofix-solo", "random", None, seeds).mean() + 1


def _stones_listed(line):
    return len(line.partition("yes for")[2].split())
