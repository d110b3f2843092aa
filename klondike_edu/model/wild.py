"""Asks a table pile about jokers and face-down cards, in terms that the simplest pile can read."""

from collections.abc import Iterable, Iterator

from klondike_edu.model.cards import SUITED_CARDS, Joker, Run
from klondike_edu.model.piles import FACE_DOWN, CardPile


def table_refusal(pile: CardPile, run: Run) -> str | None:
    """A face-down top card may be any card, so the pile has to agree whichever it is."""
    if not pile.top_is_face_down:
        return _wild_refusal(pile, run)
    guesses = (pile.holding([card] * len(pile)) for card in SUITED_CARDS)
    is_welcome = all(_wild_refusal(guess, run) is None for guess in guesses)
    return None if is_welcome else FACE_DOWN.format(run[0])


def _wild_refusal(pile: CardPile, run: Run) -> str | None:
    """A joker may play as any card, so one card that suits the pile is enough."""
    piles: Iterable[CardPile] = [pile]
    if pile.top is not None and pile.top.is_joker:
        piles = map(pile.holding, _readings(pile.cards))
    for asked in piles:
        for cards in _readings(run) if run[0].is_joker else [run]:
            if (reason := asked.refusal(cards)) is None:
                return None
    return reason


def _readings(cards: Run) -> Iterator[Run]:
    """These cards 52 times over, with their jokers playing as each card in turn."""
    for card in SUITED_CARDS:
        yield tuple(one.playing_as(card) if isinstance(one, Joker) else one for one in cards)
