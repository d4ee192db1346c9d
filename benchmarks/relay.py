"""What an input costs, beside the Node baseline."""

import statistics
from functools import partial

from ._contest import Contest, number, ours, play, row


def main() -> None:
    saturated = Contest(partial(play, rooms=4, pads=8, hz=0))
    saturated.row("CPU per input, saturated (4×8 pads)", "cpu_us", "µs", "2×")
    for rooms, pads in ((1, 16), (100, 8)):
        paced = Contest(partial(play, rooms=rooms, pads=pads, hz=60), rounds=5)
        paced.row(f"CPU per input, {rooms}×{pads} pads at 60 Hz", "cpu_us", "µs", "1.5×")
        paced.row(f"Delay at p50, {rooms}×{pads} pads at 60 Hz", "p50_ms", "ms", "1×")

    def cost(rooms: int) -> float:
        with ours() as server:
            return play(server, rooms, 8, 4000 // rooms)["cpu_us"]

    # The home party is one of the server's 1,000 rooms.
    few, many = (statistics.median(cost(rooms) for _ in range(3)) for rooms in (100, 999))
    result = f"{number(many)} µs; {number(few)} µs at 800 pads; **{many / few:.2f}×** the cost"
    row("CPU per input at 7,992 pads, 32,000 inputs a second", result, "within 1.5×")


if __name__ == "__main__":
    main()
