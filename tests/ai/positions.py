"""Random positions in which much can be laid, and whole rounds between bots."""

from dataclasses import replace
from random import Random

from remi.ai import advise
from remi.engine import Round, deal, play_all, view_of
from remi.engine.cards import JOKER, without
from tests.ai.exhaustive import all_melds


def dense_position(rules, seed, size=7):
    """Seat 0 has drawn. All cards come from a few neighbouring ranks, so that they fit in many ways."""
    chance = Random(seed)
    first, width = chance.randrange(13), chance.choice([4, 5, 7])
    suits = chance.sample(range(4), {4: 4, 5: 3, 7: 2}[width])
    pool = [c for c in rules.pack() if c == JOKER or ((c - first) % 13 < width and c // 13 in suits)]
    chance.shuffle(pool)
    hand = tuple(pool[: chance.randint(2, size)])
    pool, table = pool[len(hand) :], []
    for _ in range(chance.randint(0, 3)):
        chance.shuffle(pool)
        if melds := [meld for meld in all_melds(tuple(pool[:9]), rules) if len(meld.cards) < 6]:
            table.append(chance.choice(melds))
            pool = list(without(pool, table[-1].cards))
    opened = chance.random() < 0.5
    taken = chance.choice(hand) if rules.take_must_meld and chance.random() < 0.5 else None
    owes = opened and rules.swap_must_meld and rules.joker_swap and hand.count(JOKER) > (taken == JOKER)
    spare = without(rules.pack(), [*hand, *(card for meld in table for card in meld.cards)])
    return Round(
        # So small a hand needs a smaller opening.
        rules=replace(rules, opening=min(rules.opening, chance.choice([12, 25, 35, 51]))),
        hands=(hand, spare[:3]),
        opened=(opened, True),
        table=tuple(table),
        stock=spare[3:9],
        discards=(),
        turn=0,
        phase="play",
        taken=taken,
        owed_jokers=int(owes and chance.random() < 0.4),
    )


def states_of_round(rules, levels, seed):
    """Each state in which a bot is asked, and last the finished round."""
    state = deal(rules, len(levels), seed)
    while state.phase != "over":
        yield state
        state = play_all(state, advise(view_of(state, state.turn), levels[state.turn]))
    yield state
