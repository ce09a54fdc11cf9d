"""A bot that puts like on like, low down: ojama duel --p1 "exec:python3 examples/bot.py" """

import json
import sys

CHILD_OFFSETS = (0, 1, 0, -1)  # by rotation: up, right, down, left


def appeal(board, placement):
    x, rotation = placement
    puyos = list(zip((x, x + CHILD_OFFSETS[rotation]), board["pair"]["colours"], strict=True))
    columns = ["".join(row[at] for row in board["field"]).lstrip(".") for at in range(6)]
    total = 0
    for column, colour in reversed(puyos) if rotation == 2 else puyos:
        total += 4 * columns[column].startswith(colour) - len(columns[column])
        columns[column] = colour + columns[column]
    return total


def answer(message):
    if message["type"] == "hello":
        return {"ready": True}
    if not message["placements"]:  # between pairs, or in another game than Puyo
        return {"buttons": []}
    return {"place": max(message["placements"], key=lambda one: appeal(message["own"], one))}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
