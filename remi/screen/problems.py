"""The words for each refusal and each kind of bad input, in the player's language."""

from collections.abc import Callable

from remi.engine.cards import parse_card
from remi.engine.errors import Problem
from remi.i18n import _
from remi.screen.names import card_sign

Facts = dict[str, int | str]


def explain(problem: Problem) -> str:
    facts = dict(problem.facts)
    if "card" in facts:
        facts["card"] = card_sign(parse_card(str(facts["card"]), hidden=True))
    return WORDS[problem.code](facts)


WORDS: dict[str, Callable[[Facts], str]] = {
    # Melds
    "meld_too_short": lambda f: _("A meld needs at least three cards."),
    "too_few_real_cards": lambda f: _("A meld needs at least two real cards."),
    "too_many_jokers": lambda f: _("A meld may hold only one joker."),
    "not_a_meld": lambda f: _("A meld is cards of one rank, or one suit in sequence."),
    "group_repeats_suit": lambda f: _("A group cannot hold {card} twice.", **f),
    "group_too_long": lambda f: _("A group has at most four cards."),
    "run_not_in_sequence": lambda f: _("A run goes from low to high with no card missing or repeated."),
    "run_wraps": lambda f: _("A run stops at the ace: K-A-2 is no run."),
    "card_does_not_fit": lambda f: _("{card} does not fit there.", **f),
    "no_such_meld": lambda f: _("There is no meld {number} on the table.", **f),
    # Jokers
    "swap_not_allowed": lambda f: _("By these rules a joker stays on the table."),
    "no_joker_in_meld": lambda f: _("That meld holds no joker."),
    "not_the_jokers_card": lambda f: _("No joker there stands for {card}.", **f),
    "swap_needs_full_group": lambda f: _("A group gives up its joker only for the last of the four suits."),
    "swapped_joker_unused": lambda f: _("Play the swapped joker before you discard."),
    # The turn
    "round_over": lambda f: _("The round is over."),
    "not_your_turn": lambda f: _("Wait for your turn."),
    "first_turn_discards": lambda f: _("You hold the extra card: this turn is only a discard."),
    "draw_first": lambda f: _("First draw a card, or take the discard."),
    "already_drew": lambda f: _("You have already drawn in this turn."),
    "no_discard": lambda f: _("There is no discard to take."),
    "not_the_top_discard": lambda f: _("{card} is not the top discard.", **f),
    "card_not_held": lambda f: _("There is no {card} left in your hand.", **f),
    "taken_card_unused": lambda f: _("The taken {card} must reach the table. Use it, or take it back.", **f),
    "keep_a_card": lambda f: _("Keep one card for the discard."),
    # The selection
    "select_cards": lambda f: _("First select cards in your hand."),
    "select_one_card": lambda f: _("Select exactly one card to discard."),
    "cards_do_not_fit": lambda f: _("Those cards do not all fit there."),
    "nothing_to_take_back": lambda f: _("Nothing to take back. A draw from the stock is final."),
    "opening_waits": lambda f: _("Press Open first, or take the melds back."),
    # The opening
    "not_opened": lambda f: _("Open first: lay melds worth at least {needed}.", **f),
    "already_opened": lambda f: _("You have already opened."),
    "opening_too_low": lambda f: _("Only {points} of the {needed} points needed to open.", **f),
    "joker_in_opening": lambda f: _("By these rules the opening holds no joker."),
    "opening_needs_run": lambda f: _("The opening needs a run with no joker."),
    "taken_card_not_in_opening": lambda f: _("The taken {card} must be part of the opening.", **f),
    # Text that cannot be read
    "too_long": lambda f: _("It is longer than the limit of {limit} characters.", **f),
    "not_utf8": lambda f: _("It is not text in UTF-8."),
    "not_json": lambda f: _("It is not valid JSON: it breaks off or goes wrong at character {at}.", **f),
    "too_complex": lambda f: _("Its JSON is nested too deeply, or holds an endless number."),
    "missing_field": lambda f: _("“{field}” is missing.", **f),
    "not_an_object": lambda f: _("“{field}” must be a JSON object.", **f),
    "not_a_list": lambda f: _("“{field}” must be a list.", **f),
    "wrong_length": lambda f: _("The length of “{field}” must be {length}.", **f),
    "not_text": lambda f: _("“{field}” must hold text.", **f),
    "not_a_flag": lambda f: _("“{field}” must hold true or false.", **f),
    "bad_number": lambda f: _("“{field}” must be a whole number from {low} to {high}.", **f),
    "bad_choice": lambda f: _("“{field}” cannot be “{value}”. Choose from: {choices}.", **f),
    "bad_card": lambda f: _("“{text}” is no card. Write cards like 7h, Td or X.", **f),
    "hidden_card": lambda f: _("A hidden card (??) cannot stand here."),
    "own_hand_hidden": lambda f: _("The player's own hand cannot hold a hidden card (??)."),
    "unknown_move": lambda f: _("“{text}” is no move. The moves are: {choices}.", **f),
    "bad_move": lambda f: _("“{text}” cannot be read. Write it like: {form}.", **f),
    "bad_history": lambda f: _("“{text}” in the history does not start with a seat's number.", **f),
    "bad_meld": lambda f: _("“{text}” on the table is no meld.", **f),
    "bad_player_count": lambda f: _("Remi takes 2 to 4 players, but the number of hands is {count}.", **f),
    "too_many_copies": lambda f: _("Too many copies of {card}: {count}, and the pack has {most}.", **f),
    "too_many_cards": lambda f: _("Too many cards: {count}, and the pack has {most}.", **f),
    "empty_hand": lambda f: _("The hand of seat {seat} is empty, but it has not won.", **f),
    "contradiction": lambda f: _("“{field}” does not agree with the rest.", **f),
    "unknown_setting": lambda f: _("The rules have no setting “{name}”.", **f),
    "pack_too_small": lambda f: _(
        "Too few cards for {players} players: the deal needs {needed}, and the pack has {pack}.", **f
    ),
    "opening_out_of_reach": lambda f: _(
        "Nobody could open at {opening}: a hand is worth at most {most}.", **f
    ),
    "newer_version": lambda f: _("It comes from a newer version of Remi. Update the app."),
    "not_an_export": lambda f: _("It is not a file exported from Remi."),
}
