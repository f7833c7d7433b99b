"""Games between people that a script has played up to a wanted position, and their pages."""

import secrets

from browser_helpers import visitor
from logikato.encoding import Position
from logikato.play.storage.database import token_hash
from logikato.play.storage.stored_games import Decision, Seat, StoredGame, add_game, add_move
from playwright.sync_api import expect


def preferring(*kinds):
    """A script that makes the first legal move of the first kind that it can, else any."""

    def choose(view, moves):
        return next((move for kind in kinds for move in moves if move["move"] == kind), moves[0])

    return choose


LAYING = preferring("place", "end", "draw")
STALLING = preferring("give", "take")


def emptying_the_bag(view, moves):
    return preferring("give", "draw")(view, moves)


def stage(server, config, until, script=LAYING, names=(), seed=1):
    """Play until `until(view)` holds for the seat to move. Returns the tokens, and that view."""
    game, database = server.rooms.playables[config].host.game, server.rooms.database
    tokens = [secrets.token_hex(16) for _ in range(game.players)]
    named = zip(tokens, names or [""] * game.players, strict=True)
    stored = StoredGame.of(game, seed, [Seat(n, token_hash=token_hash(t)) for t, n in named])
    position, writes = Position(game, seed), [add_game(database, stored)]
    while not until(view := position.view(position.to_move or 0)):
        action = position.action_for(script(view, [*position.legal_moves().values()]))
        step = len(writes) - 1
        writes.append(add_move(database, stored.id, step, position.to_move, Decision(action)))
        position.play(action)
    writes[-1].result()
    return tokens, view


def holding(browser, server, tokens, address="", **options):
    """A visitor whose browser holds these seats, as the games "0", "1" and so on."""
    games = [{"id": str(id), "token": token} for id, token in enumerate(tokens)]
    return visitor(browser, server.url + address, games=games, **options)


def at_the_table(browser, server, tokens, view, **options):
    """A visitor in the seat that `stage` has left to move."""
    return holding(browser, server, [tokens[view["seat"]]], "#game=0", **options)


def await_move(page, act):
    """Do something that makes exactly one move, and wait until it is shown."""
    step = int(page.get_attribute(".stage[data-step]", "data-step"))
    act()
    expect(page.locator(".stage")).to_have_attribute("data-step", str(step + 1))
