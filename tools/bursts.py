"""Several taps at a time, over the websocket, with no browser: `python -m tools.bursts`."""

import argparse
import asyncio
import random
import sys
import tempfile

from tests.drivers.server import Server
from tests.games import crowded
from tests.walks.bursts import tap_in_bursts


async def side_by_side(server, seed, bursts):
    """Two devices with the key, so that they also meet in each other's games."""
    rngs = (random.Random(f"{seed} {device}") for device in range(2))
    first, second = await asyncio.gather(*(tap_in_bursts(server, rng, bursts) for rng in rngs))
    return first + second


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bursts", type=int, default=2500, help="for each of two devices")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        crowded.fill(server.data_dir)
        tried = asyncio.run(side_by_side(server, options.seed, options.bursts))
        print(f"{tried.total()} taps on {len(tried)} kinds of button.")
        if errors := server.errors:
            sys.exit(errors)
    print("No error.")


if __name__ == "__main__":
    main()
