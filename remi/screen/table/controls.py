"""Taps, drags and keys on the table, each turned into a step of the `Turn`."""

from collections.abc import Callable

from remi.engine.cards import JOKER
from remi.engine.errors import Refusal
from remi.engine.moves import Take
from remi.i18n import _
from remi.screen.base import Drop, Focus, Screen
from remi.screen.problems import explain
from remi.screen.table.flights import hand_id
from remi.screen.table.hand import card_of
from remi.screen.table.turn import Intent, Turn

_KEY_ACTIONS = {
    "D": "draw",
    "T": "take",
    "B": "discard",
    "U": "undo",
    "S": "sort",
    "G": "group",
    "H": "hint",
    "L": "log",
}
_ARROWS = {"ArrowLeft": -1, "ArrowRight": 1}


class TableControls(Screen):
    turn: Turn
    remark: Callable[[], str] | None = (
        None  # replaces the prompt until the next tap; lazy, to follow the language
    )
    refused = False
    _just_took = False
    _focus_place = 0

    def attempt(self, step: Callable[[], object]) -> None:
        """Try a step. If it is refused, the message line says why."""
        self.remark, self.refused, self._just_took = None, False, False
        try:
            step()
        except Refusal as refusal:
            self.refuse(refusal)

    def refuse(self, refusal: Refusal) -> None:
        self.refuse_with(lambda: explain(refusal))

    def refuse_with(self, words: Callable[[], str]) -> None:
        self.remark, self.refused = words, True
        self.app.cue("refused")

    # Taps

    def on_card(self, slot: str) -> None:
        hand = self.turn.hand
        self.turn.question = None
        self.attempt(lambda: hand.toggle(int(slot)))
        if int(slot) in hand.slots:
            self._focus_place = hand.slots.index(int(slot))

    def on_draw(self) -> None:
        self.attempt(self.turn.draw)

    def on_take(self) -> None:
        self.attempt(self.turn.take)

    def on_pile(self) -> None:
        """A tap on the discards takes, and later discards; but not as the second half of a double tap."""
        if self._just_took:
            self._just_took = False
        elif self.turn.round.phase == "draw":
            self.on_take()
            self._just_took = not self.refused
        else:
            self.on_discard()

    def on_discard(self) -> None:
        self.attempt(self.turn.discard)

    def on_lay(self) -> None:
        self._pursue(Intent("lay"))

    def on_open(self) -> None:
        self.attempt(self.turn.open)

    def on_undo(self) -> None:
        self.attempt(self.turn.undo)

    def on_meld(self, number: str) -> None:
        if int(number) < len(self.turn.round.table):
            self._pursue(Intent("meld", int(number)))

    def on_staged(self, number: str) -> None:
        if int(number) >= len(self.turn.draft.staged):
            return
        if self.turn.hand.selected:
            self._pursue(Intent("staged", int(number)))
        else:
            self.attempt(lambda: self.turn.unstage(int(number)))

    def on_low(self) -> None:
        self._answer("low")

    def on_high(self) -> None:
        self._answer("high")

    def on_add(self) -> None:
        self._answer("add")

    def on_swap(self) -> None:
        self._answer("swap")

    def on_sort(self) -> None:
        self.attempt(self.turn.hand.sort_next)
        self.app.settings.sort = self.turn.hand.sort

    def on_group(self) -> None:
        """Group the hand; with a selection, move that to the front, which lets taps alone make any order."""
        hand = self.turn.hand
        if hand.selected:
            self.attempt(lambda: hand.move(hand.selected, 0))
            return
        worth = hand.group(self.turn.round.rules)
        self.refused = False
        self.remark = lambda: (
            _("Your best melds come first. They are worth {points}.", points=worth)
            if worth
            else _("Your hand holds no meld yet.")
        )

    def _pursue(self, intent: Intent) -> None:
        self.attempt(lambda: self.turn.pursue(intent))
        if question := self.turn.question:
            self.app.platform.focus(f"answer-{question.default}")

    def _answer(self, word: str) -> None:
        self.attempt(lambda: self.turn.answer(word))

    # Drags

    def drop(self, drop: Drop) -> None:
        source, _space, which = drop.source.partition(" ")
        target, _space, number = drop.target.partition(" ")
        hand = self.turn.hand
        if target == "answer":
            self._answer(number)
        elif source == "card" and int(which) in hand.slots:
            self._drop_card(int(which), target, number, drop)
        elif source == "staged" and int(which) < len(self.turn.draft.staged):
            if target == "hand":
                self.attempt(lambda: self.turn.unstage(int(which)))
            elif target in ("table", "meld"):
                self.on_open()
        elif source in ("stock", "discards") and target != "discards":
            before = set(hand.slots)
            self.attempt(self.turn.draw if source == "stock" else self.turn.take)
            for slot in set(hand.slots) - before:
                if target == "hand":
                    place = [other for other in hand.slots if other != slot][drop.place + drop.past :]
                    hand.move([slot], hand.slots.index(place[0]) if place else len(hand.slots))
                elif source == "discards":
                    self._drop_card(slot, target, number, drop)

    def _drop_card(self, slot: int, target: str, number: str, drop: Drop) -> None:
        turn, hand = self.turn, self.turn.hand
        carried = set(hand.selected) if slot in hand.selected else {slot}
        turn.question = None
        if target == "hand":
            self.attempt(lambda: hand.move(carried, drop.place + drop.past))
        elif target == "discards":
            self._drop_on_discards(slot, carried)
        elif target in ("table", "tray"):
            # Cards gather one by one, and are laid as soon as they make a meld.
            hand.selected |= carried
            if turn.selection_worth is not None or len(hand.selected) > 2 or not turn.active:
                self.on_lay()
            else:
                self.remark, self.refused = lambda: _("Drag the rest of the meld to the table."), False
        else:
            hand.selected = carried
            (self.on_meld if target == "meld" else self.on_staged)(number)
            if target == "meld":
                self._answer_by_place(int(number), drop.place)
        if self.refused and len(carried) == 1:
            hand.selected -= carried

    def _drop_on_discards(self, slot: int, carried: set[int]) -> None:
        turn = self.turn
        only_took = turn.round.taken is not None and turn.draft.moves == (Take(),) and not turn.draft.staged
        if only_took and carried == {slot} and card_of(slot) == turn.round.taken:
            self.on_undo()
        else:
            turn.hand.selected = carried
            self.on_discard()

    def _answer_by_place(self, number: int, index: int) -> None:
        """Where a card was dropped answers the question: on the joker, or on an end of the run."""
        if self.turn.question:
            cards = self.turn.round.table[number].cards
            if "swap" in self.turn.question.options:
                if cards[index : index + 1] == (JOKER,):
                    self._answer("swap")
            elif index in (0, len(cards) - 1):
                self._answer("high" if index else "low")

    # Keys

    def key(self, key: str, focus: Focus) -> bool:
        turn = self.turn
        if key in _KEY_ACTIONS:
            self.app.tap(_KEY_ACTIONS[key])
        elif key == "Enter":
            return self._enter(focus)
        elif key == "Escape":
            self.attempt(turn.undo if turn.question else turn.hand.selected.clear)
        elif key.startswith("Shift+Arrow"):
            self._shift_card(focus, _ARROWS.get(key.removeprefix("Shift+"), 0))
        elif key.startswith("Arrow") or key in ("Home", "End"):
            self._walk(key, focus)
        else:
            return False
        return True

    def _enter(self, focus: Focus) -> bool:
        turn = self.turn
        # Focus lingers on what was last clicked. With a selection, Enter means the selection.
        lingering = focus.action in ("draw", "pile", "sort", "group", "undo") and (
            turn.hand.selected or turn.can_open
        )
        if focus.action not in ("", "card", "lay") and not (lingering and not turn.question):
            return False
        if turn.question:
            self._answer(turn.question.default)
        elif turn.hand.selected or not turn.draft.staged:
            self.on_lay()
        else:
            self.on_open()
        return True

    def _rows(self) -> list[list[str]]:
        """The ids that the arrow keys reach, from the top of the screen down."""
        turn = self.turn
        if turn.question:
            return [[f"answer-{word}" for word in turn.question.options]]
        rows = [
            [f"m{number}" for number in range(len(turn.round.table))],
            [f"s{number}" for number in range(len(turn.draft.staged))],
            [hand_id(slot) for slot in turn.hand.slots],
        ]
        return [row for row in rows if row]

    def _walk(self, key: str, focus: Focus) -> None:
        rows = self._rows()
        if not rows:
            return
        row = next((row for row in rows if focus.element_id in row), None)
        if row is None:
            row, place = (rows[0], 0) if key == "ArrowUp" else (rows[-1], -1 if key == "ArrowLeft" else 0)
        elif key in _ARROWS:
            place = (row.index(focus.element_id) + _ARROWS[key]) % len(row)
        elif key in ("Home", "End"):
            place = 0 if key == "Home" else -1
        else:
            next_row = rows[max(0, min(len(rows) - 1, rows.index(row) + (1 if key == "ArrowDown" else -1)))]
            if next_row is row:
                return
            row = next_row
            in_hand = row[0].startswith("hand")
            place = (
                min(self._focus_place, len(row) - 1)
                if in_hand
                else min(self.turn.fitting(), default=0) % len(row)
            )
        if row[0].startswith("hand"):
            self._focus_place = place % len(row)
        self.app.platform.focus(row[place])

    def _shift_card(self, focus: Focus, step: int) -> None:
        hand = self.turn.hand
        for index, slot in enumerate(hand.slots):
            if hand_id(slot) == focus.element_id and step:
                hand.move([slot], index + (2 if step > 0 else -1))

    def home_focus(self) -> str | None:
        rows = self._rows()
        if self.turn.question:
            return f"answer-{self.turn.question.default}"
        return rows[-1][min(self._focus_place, len(rows[-1]) - 1)] if rows else None
