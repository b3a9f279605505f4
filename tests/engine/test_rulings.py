"""Rulings beyond the worked cases in `tests/data/rule-cases.jsonl`."""

import pytest

from remi.engine import SERBIAN, Rules, deal, scores
from remi.engine.cards import cards_text
from remi.engine.match import Length, places
from remi.engine.rules import NORWEGIAN
from tests.helpers import after, position, refusal, table


def house(**settings):
    return {"preset": "serbian", **settings}


@pytest.mark.parametrize(
    ("meld", "code"),
    [
        ("Ks As 2s", "run_wraps"),
        ("X As 2s", "run_wraps"),
        ("Qs Ks As X", "run_wraps"),
        ("7h 6h 5h", "run_not_in_sequence"),
        ("5h 6h 8h", "run_not_in_sequence"),
        ("As X As", "group_repeats_suit"),
        ("5h 6d 7h", "not_a_meld"),
        ("X 2s 3s", None),
        ("As X 3s", None),
        ("X X Ks As", None),
        ("7s 7h X X", None),
    ],
)
def test_what_makes_a_meld(meld, code):
    assert refusal(position(f"{meld} Jd", opened=True), f"meld {meld}") == code


def test_an_ace_goes_to_either_end_of_a_run_from_two_to_king():
    run = "2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh"
    game = position("Ah Ah X 9s", opened=True, table=[run])
    assert table(after(game, "add Ah 0")) == [f"Ah {run}"]
    assert table(after(game, "add Ah 0 high")) == [f"{run} Ah"]
    assert refusal(game, "add Ah 0", "add Ah 0", "add X 0") == "card_does_not_fit"


def test_a_named_end_is_the_only_one_tried():
    assert refusal(position("8h 9s", opened=True, table=["5h 6h 7h"]), "add 8h 0 low") == "card_does_not_fit"


def test_a_joker_below_the_two_counts_as_the_low_ace():
    game = position("X 2h 3h Ks Kh Kd 5s 5h 5d 9c")
    assert refusal(game, "open X 2h 3h / Ks Kh Kd / 5s 5h 5d") is None
    assert (
        refusal(position("X 2h 3h Ks Kh Kd 4s 4h 4d 9c"), "open X 2h 3h / Ks Kh Kd / 4s 4h 4d")
        == "opening_too_low"
    )


def test_the_twin_of_a_taken_card_may_be_thrown_once_one_is_played():
    game = position("4d 9s", opened=True, table=["5d 6d 7d"], phase="draw")
    assert refusal(game, "take", "add 4d 0", "discard 4d") is None


def test_the_last_card_may_swap_a_joker_that_is_then_discarded():
    game = position("6h", opened=True, table=["5h X 7h"])
    assert scores(after(game, "swap 6h 0", "discard X")) == (-40, 100)


def test_opening_in_an_earlier_turn_is_no_finish_from_hand():
    game = position("Ks Kh Kd Qs Qh Qd 2h Kc", stock="2c 3d")
    moves = ["open Ks Kh Kd / Qs Qh Qd", "discard 2h", "draw", "discard 2c", "draw", "add Kc 0", "discard 3d"]
    assert scores(after(game, *moves)) == (-40, 100)


def test_a_round_locks_after_108_turns_with_no_card_laid():
    game = position("5h 9s", rules="norwegian", phase="draw")
    for _turn in range(107):
        game = after(game, "take", "discard 4d")
    assert game.phase == "draw"
    assert scores(after(game, "take", "discard 4d")) == (14, 22)


def test_a_card_on_the_table_starts_the_count_again():
    game = position("8h 9s 2d", opened=True, table=["5h 6h 7h"], idle_turns=107)
    assert after(game, "add 8h 0", "discard 9s").idle_turns == 0


@pytest.mark.parametrize(
    ("rules", "sizes", "turn", "phase", "discards"),
    [
        (SERBIAN, [14, 15, 14], 1, "discard", 0),
        (NORWEGIAN, [13, 13, 13], 2, "draw", 1),
        (Rules(first_extra=True), [14, 14, 15], 2, "discard", 0),
    ],
)
def test_the_deal(rules, sizes, turn, phase, discards):
    game = deal(rules, 3, seed=1, dealer=1)
    assert ([len(hand) for hand in game.hands], game.turn, game.phase) == (sizes, turn, phase)
    assert len(game.discards) == discards


def test_the_shuffle_never_changes_because_saved_rounds_replay_through_it():
    assert cards_text(deal(SERBIAN, 2, seed=2026).hands[1]) == "Td 7c 5h 5s 7d 6h Jh Qh 7h 5c 9s 3s 6c 8s"
    game = after(position(stock="", discards="2s 3s 4s 5s 6s 7s", phase="draw", seed=99), "draw")
    assert (cards_text(game.stock), game.seed) == ("4s 3s 2s 5s", 2528479572719860)


def test_a_match_ends_at_the_limit_and_equal_totals_share_a_place():
    assert not Length(limit=301).reached(((200, -40), (100, -40)))
    assert Length(limit=301).reached(((200, -40), (101, -40)))
    assert places([20, -40, 20, 90]) == (2, 1, 2, 4)


# House rules


def test_an_opening_may_need_a_run_with_no_joker():
    game = position("Ks Kh Kd Th Jh Qh X 2c", rules=house(opening_run=True))
    assert refusal(game, "open Ks Kh Kd / Th Jh X") == "opening_needs_run"
    assert refusal(game, "open Ks Kh Kd / Th Jh Qh") is None


def test_a_meld_may_be_held_to_one_joker():
    game = position("5s 6s X X 2c", opened=True, table=["5h X 7h"], rules=house(one_joker=True))
    assert refusal(game, "meld 5s 6s X X") == refusal(game, "add X 0") == "too_many_jokers"


def test_a_swapped_joker_may_have_to_be_played():
    game = position("6h 9s 2c", opened=True, table=["5h X 7h"], rules=house(swap_must_meld=True))
    assert refusal(game, "swap 6h 0", "discard 9s") == "swapped_joker_unused"
    assert refusal(game, "swap 6h 0", "add X 0", "discard 9s") is None


def test_a_groups_joker_may_need_all_four_suits():
    game = position("7d 7c 2c", opened=True, table=["7s 7h X"], rules=house(swap_full_group=True))
    assert refusal(game, "swap 7d 0") == "swap_needs_full_group"
    assert table(after(game, "add 7d 0", "swap 7c 0")) == ["7s 7h 7c 7d"]


def test_with_no_opening_any_first_meld_opens():
    game = after(position("2s 2h 2d 9c", rules=house(opening=0)), "meld 2s 2h 2d", "discard 9c")
    assert scores(game) == (-100, 200)


def test_the_jokers_penalty_is_a_setting():
    game = position("2c", opened=[True, True], others=["X 3c"], rules=house(joker_penalty=50))
    assert scores(after(game, "discard 2c")) == (-40, 53)
