"""The rules of Remi: frozen states, one referee, and the text form. No browser import."""

from remi.engine.errors import Problem, Refusal, Unreadable
from remi.engine.moves import Move, move_text, parse_move
from remi.engine.notation import position_from_json, position_to_json, view_from_json, view_to_json
from remi.engine.referee import play, play_all, refusal
from remi.engine.round import Round, deal
from remi.engine.rules import NORWEGIAN, PRESETS, SERBIAN, Rules
from remi.engine.scoring import scores
from remi.engine.view import View, view_of

__all__ = [
    "NORWEGIAN",
    "PRESETS",
    "SERBIAN",
    "Move",
    "Problem",
    "Refusal",
    "Round",
    "Rules",
    "Unreadable",
    "View",
    "deal",
    "move_text",
    "parse_move",
    "play",
    "play_all",
    "position_from_json",
    "position_to_json",
    "refusal",
    "scores",
    "view_from_json",
    "view_of",
    "view_to_json",
]
