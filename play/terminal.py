"""`logikato play --terminal`: a game against agents, in text."""

import itertools
import sys
import time
from collections.abc import Sequence

from ..agents import roster
from ..encoding import Game, Move
from ..encoding.words import SAY, Action
from ..errors import LogikatoError
from ..languages import printable
from ..rendering import move_text, render_text
from ..rendering.words import Phrases, player_name
from .hosts import Typed, host_of
from .limits import MAX_TYPED_LENGTH
from .live_game import LiveGame
from .opponents import Opponent
from .playable import short_name
from .refusal import RefusalError
from .storage.database import Database
from .storage.stored_games import Decision, Seat, StoredGame, add_game, add_move

_say = Phrases(
    {
        "help": (
            "`?` lists your legal moves, `quit` leaves.",
            "`?` zeigt deine möglichen Züge, `quit` beendet.",
        ),
        "choose": ("Type a number to choose.", "Tippe eine Nummer, um zu wählen."),
        "no move": ("That means no legal move here.", "Das ist hier kein möglicher Zug."),
        "rule": ("Rule {rule}: {text}", "Regel {rule}: {text}"),
        "left": ("You left the game.", "Du hast das Spiel verlassen."),
    }
)


class TerminalGame:
    """The agents fill the other seats in order; the last one fills all that remain."""

    def __init__(
        self, game: Game, agents: Sequence[str], seat: int, seed: int, language: str
    ) -> None:
        self.host, shipped = host_of(game), list(roster(game))
        game.spec.text()  # raises if there is none
        if not 0 <= seat < game.players:
            raise LogikatoError(f"{game.config.name} has the seats 0 to {game.players - 1}")
        others = [other for other in range(game.players) if other != seat]
        if len(agents) > len(others):
            raise LogikatoError(f"{game.config.name} has seats for {len(others)} agents")
        usual = "baseline" if "baseline" in shipped else shipped[-1]
        padded = [*agents, *[agents[-1] if agents else usual] * len(others)]
        names = dict(zip(others, padded, strict=False))
        opponents = {name: Opponent(name, game) for name in set(names.values())}
        self._seat, self._language = seat, language
        self._live = LiveGame(self.host, seed, [seat])
        self._opponents = {other: opponents[name] for other, name in names.items()}
        seats = [Seat("")] * game.players
        for other, name in names.items():
            seats[other] = Seat(short_name(name), short_name(name))
        self._stored = StoredGame.of(game, seed, seats)

    def play(self, database: Database) -> None:
        live = self._live
        live.rulings = database.rulings
        add_game(database, self._stored).result()
        for other in self._opponents:
            print(f"{player_name(other, self._language)}: {self._stored.seats[other].name}")
        while (mover := live.to_move) is not None:
            if mover == self._seat:
                decision = self._ask_person()
            else:
                decision = live.agents_decision(self._opponents[mover], mover)
            if decision is None:
                return print(_say("left", self._language))
            add_move(database, self._stored.id, live.step, mover, decision).result()
            self._play_and_tell(mover, decision.action)
        self._show()

    def _play_and_tell(self, mover: int, action: Action) -> None:
        live, before = self._live, self._live.views[self._seat]
        live.play(action)
        event = live.events(self._seat)[-1]
        deed = move_text(event["move"], before, live.game.labels, self._language)
        outcome = live.host.outcome_text(event["outcome"], self._language)
        print(f"{player_name(mover, self._language)}: {deed}{' -> ' if outcome else ''}{outcome}")
        for line in live.host.result_lines(event["outcome"], self._language):
            print(line)

    def _show(self) -> None:
        view, labels = self._live.views[self._seat], self._live.game.labels
        print(f"\n{render_text(view, labels, self._language, sys.stdout.isatty())}\n")

    def _ask_person(self) -> Decision | None:
        live, language = self._live, self._language
        self._show()
        print(live.host.typing_hint(live.views[self._seat], language), _say("help", language))
        started, menu = time.monotonic(), dict[str, Move]()
        while (text := _read_line()) not in (None, "quit"):
            try:
                typed = Typed([menu[text]], certain=True) if text in menu else self._meanings(text)
                if typed.certain:
                    action = live.action_for(self._seat, typed.moves[0])
                    return Decision(action, time.monotonic() - started)
                menu = self._offer(typed)
            except RefusalError as error:
                rule, texts = error.details["rule"], error.details["texts"]
                print(_say("rule", language, rule=rule, text=texts[language]))
                menu = {}
        return None

    def _meanings(self, text: str | None) -> Typed:
        live = self._live
        if not text or text == "?":
            return Typed(live.legal_moves(self._seat))
        typed = live.typed_moves(self._seat, text, self._language)
        if typed.refusal:
            raise typed.refusal
        return typed

    def _offer(self, typed: Typed) -> dict[str, Move]:
        live, menu = self._live, dict[str, Move]()
        view, legal = live.views[self._seat], live.legal_moves(self._seat)
        if typed.remark:
            print(typed.remark)
        notes = (f" ({printable(each['note'])})" for each in typed.differences)
        for move, note in zip(
            typed.moves, itertools.chain(notes, itertools.repeat("")), strict=False
        ):
            if move in legal or move["move"] == SAY:
                menu[str(len(menu) + 1)] = move
                words = move_text(move, view, live.game.labels, self._language)
                print(f"{len(menu):>4}. {words}{note}")
        print(_say("choose" if menu else "no move", self._language))
        return menu


def _read_line() -> str | None:
    try:
        return input("> ").strip()[:MAX_TYPED_LENGTH]
    except (EOFError, KeyboardInterrupt):
        return None
