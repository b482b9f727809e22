"""The first game as one screen holds it, and what each tap does to it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from companion.board import Board, Card, Ticket
from companion.learn.first_game import playing, scoring
from companion.learn.first_game.aims import Spot, lacking
from companion.learn.first_game.script import script_of
from companion.learn.first_game.state import Choice, Do, FirstGame, Phase
from companion.rules.refusals import Refusal
from companion.ui.screens.learn.lesson import FIRST_GAME_DONE
from companion.ui.shell.context import Context
from companion.ui.shell.preferences import Preferences

_KEPT_AS = "first-game"


@dataclass
class FirstGameScreen:
    state: FirstGame = field(init=False)
    preferences: Preferences = field(init=False)
    spot: Spot | None = None  # what is being paid for
    from_a_list: bool = False  # so the map has yet to show it
    laid: list[Card] = field(default_factory=list)
    picked: tuple[Ticket, ...] = ()
    refusal: Refusal | None = None  # of the last tap

    @property
    def hand(self) -> list[Card]:
        """Without the cards that are laid down."""
        return lacking(self.state.hand, self.laid)

    @property
    def is_paying(self) -> bool:
        return bool(self.spot or self.state.match.tunnel)

    def put_down(self) -> None:
        self.spot, self.laid, self.picked, self.refusal = None, [], (), None

    def allows(self, attempt: Callable[[], object]) -> bool:
        try:
            attempt()
        except Refusal as refusal:
            self.refusal = refusal
            return False
        return True

    def lay(self, card: Card) -> None:
        self.laid += [card] if card in self.hand else []
        self.refusal = None

    def take_back(self, place: int) -> None:
        del self.laid[place : place + 1]
        self.refusal = None

    def pick(self, ticket: Ticket) -> None:
        picked = {*self.picked} ^ {ticket}
        self.picked, self.refusal = tuple(t for t in self.state.offered if t in picked), None


async def enter(ui: Context, board: Board, preferences: Preferences) -> None:
    screen = ui.state(FirstGameScreen)
    screen.preferences = preferences
    screen.state = playing.from_text(script_of(board), await preferences.read_text(_KEPT_AS))


def point_at(ui: Context, spot: Spot) -> None:
    """Start paying for a route or a station."""
    screen = ui.state(FirstGameScreen)
    screen.put_down()
    screen.from_a_list = ui.overlays.is_open
    ui.overlays.close_sheets()
    if screen.allows(lambda: playing.check_spot(screen.state, spot)):
        screen.spot = spot


async def choose(ui: Context, do: Do, what: str = "") -> None:
    """Make a choice, with the cards that are laid down by now."""
    screen = ui.state(FirstGameScreen)
    try:
        state = playing.choose(screen.state, Choice(do, what, tuple(screen.laid)))
    except Refusal as refusal:
        screen.refusal = refusal
    else:
        await _move_to(ui, state)


async def keep(ui: Context) -> None:
    await choose(ui, Do.KEEP, " ".join(ticket.id for ticket in ui.state(FirstGameScreen).picked))


async def undo(ui: Context) -> None:
    state = ui.state(FirstGameScreen).state
    if state.script.is_arranged or len(state.choices) > 1:  # a deal is not taken back
        await _move_to(ui, playing.replay(script_of(state.game.board), state.choices[:-1]))


async def deal_anew(ui: Context) -> None:
    await choose(ui, Do.DEAL, str(random.randrange(10**9)))


async def start_again(ui: Context) -> None:
    ui.overlays.close_sheets()
    await _move_to(ui, FirstGame.start(script_of(ui.state(FirstGameScreen).state.game.board)))


async def _move_to(ui: Context, state: FirstGame) -> None:
    screen = ui.state(FirstGameScreen)
    await screen.preferences.write_text(_KEPT_AS, playing.to_text(state))
    if state.phase is Phase.SCORING and state.scored >= len(scoring.steps(state)[1]) - 1:
        await screen.preferences.change("lessons", {FIRST_GAME_DONE: 1})
    screen.state = state
    screen.put_down()
