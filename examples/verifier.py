#!/usr/bin/env python3
"""A small online signature verifier that speaks the protocol of `ductus stress`.

    ductus stress corpus/online --verifier "python3 examples/verifier.py" -o report.html

It needs only the standard library. To test your own verifier, keep main() and replace Verifier.
A scan arrives as {"image": BASE64}, which PIL.Image.open(io.BytesIO(base64.b64decode(...))) reads.
"""

import itertools
import json
import math
import statistics
import sys

POINTS = 64  # every signature is reduced to this many velocities
BAND = 8  # how far time warping may stray from the diagonal


def velocities(signature: dict) -> list[complex]:
    """Return the pen's velocity at equal steps through its points, in units of its mean speed."""
    if "ink" not in signature:
        raise ValueError("this verifier reads ink, not scans")
    path = [complex(x, y) for stroke in signature["ink"]["strokes"] for x, y in zip(stroke["x"], stroke["y"])]
    picked = [path[i * (len(path) - 1) // POINTS] for i in range(POINTS + 1)]
    steps = [after - before for before, after in zip(picked, picked[1:])]
    speed = statistics.fmean(map(abs, steps))
    if speed == 0:
        raise ValueError("the pen never moves")
    return [step / speed for step in steps]


def distance(a: list[complex], b: list[complex]) -> float:
    """Return the mean cost of the best alignment, by dynamic time warping."""
    above = [0.0] + [math.inf] * POINTS
    for i, velocity in enumerate(a):
        row = [math.inf] * (POINTS + 1)
        for j in range(max(0, i - BAND), min(POINTS, i + BAND + 1)):
            row[j + 1] = abs(velocity - b[j]) + min(above[j], above[j + 1], row[j])
        above = row
    return above[-1] / POINTS


class Verifier:
    """One enrolled signer."""

    def __init__(self, references: list[dict]):
        self.references = [velocities(reference) for reference in references]
        spreads = [distance(a, b) for a, b in itertools.combinations(self.references, 2)]
        self.spread = max(0.01, statistics.fmean(spreads or [1]))

    def score(self, probe: dict) -> float:
        """Return a number that is higher the more genuine the probe looks."""
        series = velocities(probe)
        return -min(distance(series, reference) for reference in self.references) / self.spread


def main() -> None:
    verifier = None
    for line in sys.stdin:
        request = json.loads(line)
        answer = {"id": request["id"]}
        try:
            if request["op"] == "enroll":
                verifier = Verifier(request["references"])
            else:
                answer["score"] = verifier.score(request["probe"])
        except ValueError as error:
            answer["error"] = str(error)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
