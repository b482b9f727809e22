"""Playing the guided game in a browser, with the engine beside it to say what should show."""

from companion.board import Card
from companion.learn.first_game import coach, playing, scoring
from companion.learn.first_game.script import script_of
from companion.learn.first_game.state import Do, FirstGame, Phase
from companion.wording.pieces import ticket_text
from tests.games.positions import BOARD


class Learner:
    def __init__(self, phone, by_name=False):
        """`by_name` activates controls as a screen reader does, with no finger."""
        self.phone, self.by_name = phone, by_name
        self.state = FirstGame.start(script_of(BOARD))

    def tap(self, name, then=None, nth=0):
        button = self.phone.button(name).nth(nth)
        self.phone.press((lambda: button.dispatch_event("click")) if self.by_name else button.tap)
        if then:
            self.phone.sees(then)

    @property
    def advised(self):
        return coach.advice(self.state).choice

    def make(self, choice, opened=False):
        """With `opened`, a tap on the map has already chosen the route or the city."""
        state = self.state
        if choice.do in (Do.CLAIM, Do.BUILD) and not opened:
            self.open(choice)
        for card in choice.cards:
            self.tap(f"Lay down {card},…", then=f"Take back {card}")
        if choice.do is Do.KEEP:
            for ticket in (t for t in state.offered if t.id in choice.what.split()):
                self.tap(ticket_text(ticket))
                self.phone.is_selected(ticket_text(ticket))
        if choice.do is Do.DRAW_TICKETS:
            self.tap("Tickets", then="Your tickets")
        if choice.do is Do.TAKE:
            card = Card(state.match.row[int(choice.what)])
            self.tap(
                f"Take {card} from the row", nth=state.match.row[: int(choice.what)].count(card)
            )
        else:
            self.tap(self._last_button(choice))
        self.state = playing.choose(state, choice)
        self.sees_the_coach()

    def open(self, choice):
        if choice.do is Do.CLAIM:
            self.tap("Route", then="Claim a route")
            track = BOARD.tracks[choice.what]
            color = f"{track.length} train{'s' * (track.length > 1)}, {track.color_id}"
            self.tap(f"{track.name}. {color}…", then="Cancel")
        else:
            self.tap("Station", then="Build a station")
            self.tap(BOARD.cities[choice.what].name, then="Cancel")

    def _last_button(self, choice):
        if choice.do is Do.CLAIM:
            return "Turn the cards" if BOARD.tracks[choice.what].tunnel else "Claim it"
        return {
            Do.GO_ON: "Deal the tickets" if self.state.phase is Phase.WELCOME else "Next",
            Do.KEEP: "Keep these",
            Do.DRAW_BLIND: "Draw from the pile",
            Do.DRAW_TICKETS: "Draw more",
            Do.PAY_EXTRA: "Pay and claim" if choice.cards else "Claim it",
            Do.TURN_BACK: "Turn back",
            Do.BUILD: "Build it",
        }[choice.do]

    def sees_the_coach(self):
        state = self.state
        if state.phase is Phase.SCORING:
            self.phone.sees(scoring.steps(state)[1][state.scored].text)
        else:
            self.phone.sees(coach.advice(state).text)

    def follow_the_coach(self, until=lambda _state: False):
        while self.state.phase is not Phase.SCORING and not until(self.state):
            self.make(self.advised)

    def read_the_scores(self):
        for _step in scoring.steps(self.state)[1][self.state.scored + 1 :]:
            self.make(playing.Choice(Do.GO_ON))
        self.phone.sees("Play again")
