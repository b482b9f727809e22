"""A slow, obvious scorer that shares no logic with the real one."""

from collections import defaultdict
from itertools import product


def adjacency(tracks):
    neighbours = defaultdict(list)
    for index, track in enumerate(tracks):
        neighbours[track.a].append((track.b, track.length, index))
        neighbours[track.b].append((track.a, track.length, index))
    return neighbours


def backtrack_longest(tracks):
    """Plain backtracking: depth-first from every city, over adjacency lists."""
    neighbours = adjacency(tracks)
    used = [False] * len(tracks)

    def walk(city):
        best = 0
        for onward, length, index in neighbours[city]:
            if not used[index]:
                used[index] = True
                best = max(best, length + walk(onward))
                used[index] = False
        return best

    return max(map(walk, list(neighbours)), default=0)


def joined(tracks, a, b):
    neighbours, reached, frontier = adjacency(tracks), {a}, [a]
    while frontier:
        for onward, _, _ in neighbours[frontier.pop()]:
            if onward not in reached:
                reached.add(onward)
                frontier.append(onward)
    return b in reached


def fewest_trains(usable, fillers, a, b):
    """Bellman-Ford: the fewest trains on `fillers` that join two cities, or None."""
    cost, changed = {a: 0}, True
    priced = [(track, 0) for track in usable] + [(track, track.length) for track in fillers]
    while changed:
        changed = False
        for track, price in priced:
            for here, there in ((track.a, track.b), (track.b, track.a)):
                if here in cost and cost[here] + price < cost.get(there, 1000):
                    cost[there], changed = cost[here] + price, True
    return cost.get(b)


def best_tickets(game, player):
    """Try every borrowing; return the best (points, tickets completed)."""
    theirs = [track for other in game.players if other is not player for track in other.routes]
    choices = [[None] + [t for t in theirs if city in (t.a, t.b)] for city in player.stations]
    outcomes = []
    for loans in product(*choices):
        tracks = [*player.routes, *filter(None, loans)]
        done = [ticket for ticket in player.tickets if joined(tracks, ticket.a, ticket.b)]
        points = sum(t.points if t in done else -t.points for t in player.tickets)
        outcomes.append((points, len(done)))
    return max(outcomes)


def naive_score(game):
    """Return each player's figures under the keys that the cases use."""
    rows = []
    for player in game.players:
        points, completed = best_tickets(game, player)
        table = {1: 1, 2: 2, 3: 4, 4: 7, 6: 15, 8: 21}
        rows.append(
            {
                "route_points": sum(table[track.length] for track in player.routes),
                "ticket_points": points,
                "tickets_completed": completed,
                "station_points": 4 * (3 - len(player.stations)),
                "longest_path": backtrack_longest(player.routes),
            }
        )
    longest = max(row["longest_path"] for row in rows)
    for row in rows:
        row["bonus_points"] = 10 if longest and row["longest_path"] == longest else 0
        row["total"] = sum(value for key, value in row.items() if key.endswith("_points"))
    order = ("total", "tickets_completed", "station_points", "bonus_points")
    merits = [[row[key] for key in order] for row in rows]
    for row, merit in zip(rows, merits, strict=True):
        row["rank"] = sorted(merits, reverse=True).index(merit) + 1
    return rows
