"""Answering a question that names cities, from the board and the game in progress.

Only what lies on the board is used, so an answer gives no secret away.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from companion.board import Board, City, Ticket, Track
from companion.board.model import CountryTicket, Goal
from companion.board.names import fold
from companion.board.unlisted import MAX_TICKET
from companion.files.game_file import tracks_named_alike
from companion.learn.puzzles.puzzle import Picture
from companion.rules.game import Game
from companion.rules.options import Options
from companion.rules.prices import route_price
from companion.scoring.longest import Path
from companion.scoring.paths import cheapest_path
from companion.strategy.plan import plan_for
from companion.strategy.progress import TicketStatus, ticket_progress
from companion.wording.language import N_, _, ngettext, translate
from companion.wording.phrases import join_and, join_or, n_points, sentences
from companion.wording.pieces import price_text, track_text, ways_to_pay
from companion.wording.plans import describe_progress
from companion.wording.players import name_of
from companion.wording.score_lines import way_through

_REGIONS = (
    (
        N_("{city} is at the top left."),
        N_("{city} is at the top."),
        N_("{city} is at the top right."),
    ),
    (N_("{city} is on the left."), N_("{city} is in the middle."), N_("{city} is on the right.")),
    (
        N_("{city} is at the bottom left."),
        N_("{city} is at the bottom."),
        N_("{city} is at the bottom right."),
    ),
)


@dataclass(frozen=True)
class BoardAnswer:
    title: str
    text: str
    picture: Picture

    def __str__(self) -> str:
        return f"{self.title}\n{self.text}"


def answer_about(
    board: Board, cities: list[City], game: Game | None = None, words: Collection[str] = ()
) -> BoardAnswer:
    """Answer about one city, two, or a way through several. `words` are the question's."""
    game = game or Game(Options(board.id))
    cities = list(dict.fromkeys(cities))
    if len(cities) > 2:
        return _journey(game, cities)
    a, b = cities[0], cities[-1]
    if a is b:
        tracks = _tracks_at(board, a)
        title, said = a.name, _city(game, a)
    elif tracks := tuple(tracks_named_alike(board, a, b)):
        title, said = tracks[0].name, _route(game, tracks, words)
    else:
        link = game.variant.ticket_between(a, b) or _between(board, a, b)
        tracks, way = _said_way(game, _shortest_way(game, link))
        title, said = f"{link.a.name}–{link.b.name}", _apart(game, link, way)
    text = sentences(*said)
    ends = (a,) if a is b else (a, b)
    return BoardAnswer(title, text, Picture(game=game, tracks=tracks, cities=ends))


def _tracks_at(board: Board, city: City) -> tuple[Track, ...]:
    return tuple(track for point in board.namesakes(city) for track in board.tracks_at(point))


def _city(game: Game, city: City) -> Iterator[str]:
    board = game.board
    across, down = (
        min(int(3 * at / size), 2) for at, size in zip(city.at, board.size, strict=True)
    )
    yield translate(_REGIONS[down][across]).format(city=city.name)
    tracks = list(_tracks_at(board, city))

    def ends(some: list[Track]) -> str:
        names = {end.name for track in some for end in (track.a, track.b)} - {city.name}
        return join_and(sorted(names, key=fold))

    yield _("Its routes go to {cities}.", cities=ends(tracks))
    if tunnels := [track for track in tracks if track.tunnel]:
        yield _("By tunnel: {cities}.", cities=ends(tunnels))
    if ferries := [track for track in tracks if track.locomotives]:
        yield _("By ferry: {cities}.", cities=ends(ferries))
    for player in game.players:
        if held := [track.name for track in tracks if track in player.routes]:
            yield _("{name} has {pieces}.", name=name_of(player), pieces=join_and(held))
    for player in game.builders(city):
        yield _("{name} has a station here.", name=name_of(player))
    if game.players and board.stations and not game.builders(city):
        yield _("It has no station.")


def _route(game: Game, tracks: tuple[Track, ...], words: Collection[str]) -> Iterator[str]:
    track, name = tracks[0], tracks[0].name
    if "tunnel" in words:
        tunnel = any(each.tunnel for each in tracks)
        is_it = N_("{route} is a tunnel.") if tunnel else N_("{route} is not a tunnel.")
        yield translate(is_it).format(route=name)
    if "ferry" in words:
        ferry = any(each.locomotives for each in tracks)
        is_it = N_("{route} is a ferry.") if ferry else N_("{route} is not a ferry.")
        yield translate(is_it).format(route=name)
    if game.board.twin(track):
        yield _("{route} is a double route.", route=name)
    elif "double" in words:
        yield _("{route} has only one track.", route=name)
    for _length, group in groupby(tracks, lambda each: each.length):
        alike = list(group)
        yield f"{track_text(*alike)}."
        yield _(
            "It costs {price}, and scores {points}.",
            price=join_or(dict.fromkeys(price_text(route_price(each)) for each in alike)),
            points=n_points(game.board.points(alike[0])),
        )
    yield ways_to_pay(route_price(track))
    if track.tunnel:
        yield _(
            "The turned cards can raise the price by up to {most}.", most=game.board.tunnel_cards
        )
    owners = [game.owners[each] for each in tracks if each in game.owners]
    yield from (_("{name} has claimed it.", name=name_of(owner)) for owner in owners)
    if any(map(game.is_closed, tracks)):
        yield _("The other track is closed.")
    elif game.players and len(owners) < len(tracks):
        yield _("The other track is free.") if owners else _("It is still free.")


def _between(board: Board, a: City, b: City) -> Ticket:
    """Return a ticket of no value, which any of a country's border points can complete."""
    goal = Goal(board.namesakes(b), 0)
    return CountryTicket("", a, b, 0, False, origin=board.namesakes(a), countries=(goal,))


def _journey(game: Game, cities: list[City]) -> BoardAnswer:
    """Go through every city. "A to B via C" and "A via C to B" ask for the same way."""
    first, *others = cities
    orders = cities, [first, *others[1:], others[0]]
    ways = [(way, order) for order in orders if (way := _way_through(game, order))]
    way, order = min(ways, key=lambda pair: pair[0].length, default=(None, cities))
    tracks, text = _said_way(game, way)
    picture = Picture(game=game, tracks=tracks, cities=tuple(order))
    return BoardAnswer("–".join(city.name for city in order), text, picture)


def _way_through(game: Game, stops: list[City]) -> Path | None:
    cities: tuple[City, ...] = ()
    tracks: tuple[Track, ...] = ()
    for a, b in pairwise(stops):
        if not (leg := _shortest_way(game, _between(game.board, a, b))):
            return None
        cities, tracks = cities[:-1] + leg.cities, tracks + leg.tracks
    return Path(cities, tuple(dict.fromkeys(tracks)))


def _shortest_way(game: Game, link: Ticket) -> Path | None:
    tracks = game.board.tracks.values()
    free = {t: t.length for t in tracks if t not in game.owners and not game.is_closed(t)}
    return cheapest_path(game.board, link, free)


def _said_way(game: Game, path: Path | None) -> tuple[tuple[Track, ...], str]:
    if not path:
        return (), _("No way between them is free from end to end.")
    way = way_through(path.cities)
    if game.owners:
        return path.tracks, ngettext(
            "The shortest way over free routes takes {n} train: {way}.",
            "The shortest way over free routes takes {n} trains: {way}.",
            path.length,
            way=way,
        )
    return path.tracks, ngettext(
        "The shortest way takes {n} train: {way}.",
        "The shortest way takes {n} trains: {way}.",
        path.length,
        way=way,
    )


def _apart(game: Game, link: Ticket, way: str) -> Iterator[str]:
    yield _("No single route joins {a} and {b}.", a=link.a.name, b=link.b.name)
    yield way
    if link.points:
        yield _("The ticket for them is worth {points}.", points=link.points)
    for player in game.players:
        (standing,) = ticket_progress(plan_for(game, player, [replace(link, points=MAX_TICKET)]))
        if standing.status is TicketStatus.DONE:
            yield _("{name}’s routes join them.", name=name_of(player))
        elif standing.status is TicketStatus.BY_STATION:
            yield _("{name} can join them through a station.", name=name_of(player))
        elif game.in_play:
            yield f"{name_of(player)}: {describe_progress(standing).removesuffix('.')}."
