"""Let an instruction model from Hugging Face play, and report its score and unusable replies.

pip install transformers torch
python examples/language_model.py logofix-solo --deals 10 --set facts=hidden

From this folder, the commands take the same agent: logikato evaluate unikato language_model:agent
"""

import argparse
import functools

import torch
from logikato.configs import load_config, parse_settings
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import difference, estimate
from logikato.wrappers.text_agent import TextAgent, text_factory
from transformers import pipeline

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@functools.cache
def load(model):
    return pipeline("text-generation", model, dtype=torch.bfloat16)


def reply(prompt, model=MODEL, max_new_tokens=24):
    """Any function from prompt to reply will do in its place, such as a call to a server."""
    chat = [{"role": "user", "content": prompt}]
    answers = load(model)(chat, max_new_tokens=max_new_tokens, max_length=None, do_sample=False)
    return answers[0]["generated_text"][-1]["content"]


agent = text_factory(reply)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("config", nargs="?", default="logofix-solo")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--model", default=MODEL, help="a name on Hugging Face, or a folder")
    parser.add_argument("--deals", type=int, default=10)
    parser.add_argument("--language", default="en")
    parser.add_argument("--attempts", type=int, default=2, help="replies before a random move")
    parser.add_argument("--tokens", type=int, default=24, help="the longest reply")
    parser.add_argument("--show", action="store_true", help="print each reply")
    args = parser.parse_args()

    def model(prompt):
        text = reply(prompt, args.model, args.tokens)
        if args.show:
            print(repr(text), flush=True)
        return text

    config = load_config(args.config, **parse_settings(args.set))
    seeds = evaluation_seeds(args.deals)
    player = TextAgent(model, config, language=args.language, attempts=args.attempts)
    played = score_per_deal(config, player, "random", seeds)
    chance = score_per_deal(config, "random", "random", seeds)
    bounds = player.game.score_bounds
    gap = difference(played, chance, bounds)["difference"]
    print(f"score {estimate(played, bounds)}; less random's on the same deals {gap}")
    print(player.tally)


if __name__ == "__main__":
    main()
