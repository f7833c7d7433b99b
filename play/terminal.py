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
from ..phrases import SHARED_PHRASES
from ..rendering import move_text, render_text
from ..rendering.captions import player_name
from .hosts import Typed, host_of
from .limits import MAX_TYPED_LENGTH
from .live_game import LiveGame
from .opponents import Opponent
from .playable import short_name
from .refusal import BrokenRuleError
from .storage.database import Database
from .storage.stored_games import Decision, Seat, StoredGame, add_game, add_move


class TerminalGame:
    """One game in which a person types their moves, and agents hold the other seats.

    Args:
        game: The config to play.
        agents: The agents' names, in the order of the other seats. The last one takes all seats
            that remain. Without any, `baseline` plays, or else the game's strongest agent.
        seat: The person's seat.
        seed: The seed of the deal and of the agents.
        language: "en" or "de".
    """

    def __init__(
        self, game: Game, agents: Sequence[str], seat: int, seed: int, language: str
    ) -> None:
        self.host = host_of(game)
        game.spec.text()  # This refuses a game that has no text, before anything is stored.
        names = _agents_by_seat(game, agents, seat)
        self._seat = seat
        self._language = language
        self._say = SHARED_PHRASES[language]
        self._live = LiveGame(self.host, seed, [seat])
        opponents = {name: Opponent(name, game) for name in set(names.values())}
        self._agents = {agent_seat: opponents[name] for agent_seat, name in names.items()}
        seats = [Seat("")] * game.players
        for agent_seat, name in names.items():
            seats[agent_seat] = Seat(short_name(name), short_name(name))
        self._stored = StoredGame.of(game, seed, seats)

    def play(self, database: Database) -> None:
        """Play until the game is over or the person leaves. Each move is stored in `database`."""
        live = self._live
        live.rulings = database.rulings
        add_game(database, self._stored).result()
        for seat in self._agents:
            print(f"{player_name(seat, self._language)}: {self._stored.seats[seat].name}")
        while (mover := live.to_move) is not None:
            if mover == self._seat:
                decision = self._ask_person()
            else:
                decision = live.agents_decision(self._agents[mover], mover)
            if decision is None:
                print(self._say("terminal left"))
                return
            add_move(database, self._stored.id, live.step, mover, decision).result()
            self._play_and_tell(mover, decision.action)
        self._show_position()

    def _play_and_tell(self, mover: int, action: Action) -> None:
        view_before = self._live.views[self._seat]
        self._live.play(action)
        event = self._live.events(self._seat)[-1]
        words = move_text(event["move"], view_before, self.host.game.labels, self._language)
        outcome = self.host.outcome_text(event["outcome"], self._language)
        if outcome:
            words += f" -> {outcome}"
        print(f"{player_name(mover, self._language)}: {words}")
        for line in self.host.result_lines(event["outcome"], self._language):
            print(line)

    def _show_position(self) -> None:
        view = self._live.views[self._seat]
        text = render_text(view, self.host.game.labels, self._language, sys.stdout.isatty())
        print(f"\n{text}\n")

    def _ask_person(self) -> Decision | None:
        """Read lines until one is a legal move. None means that the person has left."""
        self._show_position()
        hint = self.host.typing_hint(self._live.views[self._seat], self._language)
        print(hint, self._say("terminal help"))
        started = time.monotonic()
        menu: dict[str, Move] = {}
        while (text := _read_line()) != "quit":
            try:
                typed = Typed([menu[text]], certain=True) if text in menu else self._meanings(text)
                if typed.certain:
                    action = self._live.action_for(self._seat, typed.moves[0])
                    return Decision(action, time.monotonic() - started)
                menu = self._print_menu(typed)
            except BrokenRuleError as error:
                print(f"{self._say('rule', rule=error.rule)}: {error.texts[self._language]}")
                menu = {}
        return None

    def _meanings(self, text: str) -> Typed:
        if text in ("", "?"):
            return Typed(self._live.legal_moves(self._seat))
        typed = self._live.typed_moves(self._seat, text, self._language)
        if typed.refusal:
            raise typed.refusal
        return typed

    def _print_menu(self, typed: Typed) -> dict[str, Move]:
        """List those of the moves that can be made, and return them by their numbers."""
        view = self._live.views[self._seat]
        legal_moves = self._live.legal_moves(self._seat)
        if typed.remark:
            print(typed.remark)
        menu: dict[str, Move] = {}
        for move, difference in itertools.zip_longest(typed.moves, typed.differences):
            if move in legal_moves or move["move"] == SAY:
                number = str(len(menu) + 1)
                menu[number] = move
                words = move_text(move, view, self.host.game.labels, self._language)
                note = f" ({printable(difference['note'])})" if difference else ""
                print(f"{number:>4}. {words}{note}")
        print(self._say("terminal choose" if menu else "terminal no move"))
        return menu


def _agents_by_seat(game: Game, agents: Sequence[str], person_seat: int) -> dict[int, str]:
    if not 0 <= person_seat < game.players:
        raise LogikatoError(f"{game.config.name} has the seats 0 to {game.players - 1}")
    seats = [seat for seat in range(game.players) if seat != person_seat]
    if len(agents) > len(seats):
        raise LogikatoError(f"{game.config.name} has seats for {len(seats)} agents")
    if not agents:
        shipped = list(roster(game))
        agents = ["baseline" if "baseline" in shipped else shipped[-1]]
    return {seat: agents[min(index, len(agents) - 1)] for index, seat in enumerate(seats)}


def _read_line() -> str:
    """The end of the input, and Ctrl-C, count as `quit`."""
    try:
        return input("> ").strip()[:MAX_TYPED_LENGTH]
    except (EOFError, KeyboardInterrupt):
        return "quit"
