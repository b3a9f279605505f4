"""`remi check`: judges moves."""

import argparse

from remi.cli.lines import answer_lines, failure
from remi.engine import Refusal, play, position_from_json, position_to_json, scores
from remi.engine.notation import moves_from_json
from remi.engine.reading import Json, required


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'A line: {"position": {...}, "moves": ["draw", "discard 9s"]}'


def run(args: argparse.Namespace) -> None:
    answer_lines(judge)


def judge(request: Json) -> Json:
    state = position_from_json(required(request, "position"))
    for index, move in enumerate(moves_from_json(required(request, "moves"))):
        try:
            state = play(state, move)
        except Refusal as refused:
            return failure(refused, index)
    return {"ok": True, "position": position_to_json(state), "scores": scores(state)}
