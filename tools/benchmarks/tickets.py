"""The ticket reader on real cards, laid out in seeded hands: `scripts/benchmark tickets FOLDER`."""

import argparse
import json
import random
from collections import Counter, defaultdict
from pathlib import Path

from PIL import Image

from companion.board import load_board
from companion.board.unlisted import ticket_of_any_variant
from companion.photo.codecs import decode
from companion.photo.findings import HAND_SIDE, Unreadable
from companion.photo.tickets.reading import finish, read_hand
from companion.photo.tickets.runtime import Networks
from tests.photos import hands
from tests.photos.cards import Box, Card, with_corners

# Where each board's cards have their names, so that no other card is laid on those.
_BANNERS = {"europe": Box(55 + 248j, 350 + 248j, 24), "usa": Box(55 + 37j, 430 + 37j, 24)}


def labels_in(folder):
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text("utf-8").splitlines()]


def real_hands(folder, count, seed, tables):
    """Yield each hand's printing, board, tickets and photo. One in three has another card too."""
    rng, by_design, others = random.Random(seed), defaultdict(list), []

    def card(label):
        image = with_corners(Image.open(folder / label["file"]).resize((480, 310)))
        return Card(image, _BANNERS[label["board"]])

    for label in labels_in(folder):
        if label["kind"] == "table photo":
            content = (folder / label["file"]).read_bytes()
            yield "Real photos of hands", label["board"], label["tickets"], content
        else:
            (by_design[label["design"]] if label["tickets"] else others).append(label)
    for design, labels in by_design.items():
        for _ in range(count):
            held = rng.sample(labels, min(rng.randint(3, 12), len(labels)))
            laid = [*held, *rng.sample(others, min(rng.random() < 1 / 3, len(others)))]
            cards = list(map(card, rng.sample(laid, len(laid))))
            photo = hands.photograph(rng, cards, (HAND_SIDE, HAND_SIDE * 3 // 4), tables)
            yield design, held[0]["board"], [label["tickets"][0] for label in held], photo


def tally(board, held, cards):
    """Each doubt asks about one card that was not read. A card left over is missed unasked."""
    sure = [ticket_of_any_variant(board, card.choices[0]) for card in cards if card.sure]
    read, wanted = Counter(frozenset((t.a.id, t.b.id)) for t in sure), Counter(map(frozenset, held))
    doubts, unread = len(cards) - len(sure), (wanted - read).total()
    dials = [c for c in cards if c.sure and c.dial]
    return Counter(
        hands=1,
        tickets=len(held),
        read=len(held) - unread,
        false=(read - wanted).total(),
        unasked=max(unread - doubts, 0),
        doubts=doubts,
        dials=len(dials),
        other_value=sum(ticket_of_any_variant(board, c.choices[0]).points != c.dial for c in dials),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hands", type=int, default=50, help="of each printing")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=Path, help="photos of boards, for cards to lie on")
    parser.add_argument("--keep", type=Path, help="a folder for the photos that went wrong")
    options = parser.parse_args()
    paths = sorted(options.tables.glob("*.jpg"))[::4] if options.tables else []
    tables = [Image.open(path).convert("RGB") for path in paths]
    totals, networks = defaultdict(Counter), Networks()
    made = real_hands(options.folder, options.hands, options.seed, tables)
    for number, (design, board_id, held, photo) in enumerate(made):
        board = load_board(board_id)
        try:
            cards = finish(read_hand(decode(photo, HAND_SIDE), [board]), networks.run).cards
        except Unreadable:
            cards = []
        totals[design] += (found := tally(board, held, [card.seen for card in cards]))
        if options.keep and (found["doubts"] or found["false"] or found["unasked"]):
            name = "-".join(f"{found[key]}{key[0]}" for key in ("doubts", "false", "unasked"))
            (options.keep / f"{number}-{design}-{name}.jpg").write_bytes(photo)
    print("| Cards | Read | False | Missed, not asked | Doubts a hand | Dials read; differing |")
    print("|---|---|---|---|---|---|")
    for design, n in totals.items():
        counts = n["false"], n["unasked"], f"{n['doubts'] / n['hands']:.2f}"
        cells = (
            design,
            f"{n['read']} of {n['tickets']}",
            *counts,
            f"{n['dials']}; {n['other_value']}",
        )
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
