"""The checks of the steps in lesson 14."""

from klondike_edu import Card, CardPile, Variant, parse_cards
from klondike_edu.teaching.authoring import exercise


@exercise("is_beaten", hints=["Ask `beats(top, card)` for each `top`. The order matters."])
def is_beaten(trial):
    for card, tops, wanted, why in [
        ("4H", "9H 4H", True, "The 9♥ beats the 4♥."),
        ("9H", "9H 4H", False, "No heart here is higher than the 9♥."),
        ("KS", "2C KS AS", True, "The A♠ beats the K♠. Look at every card in the list."),
        ("4H", "9S 4H", False, "Only a card of the same suit beats."),
        ("4H", "", False, "With no top cards, nothing is beaten."),
    ]:
        trial.case()
        values = {"card": Card.parse(card), "tops": parse_cards(tops)}
        trial.expect("is_beaten(card, tops)", wanted, why, **values)


@exercise("OutPile", base=CardPile, hints=["`runs` lists what may be picked up. Here: nothing."])
def out_pile(trial):
    trial.case('pile = OutPile("out", "4H KS")')
    trial.expect("pile.runs()", [], "A card never comes back, so the list of runs is empty.")
    trial.expect_refusal('pile.refusal(parse_cards("2C"))', False, "It refuses nothing.")


@exercise("only_aces", hints=["Use two loops. If a card is not an ace, return `False`."])
def only_aces(trial):
    for cards, wanted, why in [
        (["AH", "AS"], True, "Both cards are aces."),
        (["AH", "5S"], False, "The 5♠ is not an ace."),
        (["5S AH"], False, "The 5♠ under the ace counts too."),
        (["", "AH AS"], True, "An empty pile does not matter."),
    ]:
        trial.case('piles = [TablePile("table", text) for text in texts]', texts=cards)
        trial.expect("only_aces(piles)", wanted, why)


def ask(trial, cases):
    for position, move, refuses, why in cases:
        code = f"game = Game.from_position(position, Rules(variant={trial.name}()))"
        trial.case(code, position=position.replace("; ", "\n"))
        trial.expect_refusal(f'game.refusal("{move}")', refuses, why)


@exercise("SpareReferee", base=Variant, hints=['Test `target.name == "spare"` and `target.cards`.'])
def spare_referee(trial):
    cases = [
        ("spare: KS; table1: 9H", "9H spare", True, "The spare place is full."),
        ("table1: 9H", "9H spare", False, "The spare place is empty, so it takes the card."),
        ("table1: 9H; table2: 4H; out: 2C", "4H out", False, "The out pile takes many cards."),
        ("table1: 9H; out: 4H", "4H spare", True, "Keep the other rules, with `super()`."),
    ]
    ask(trial, cases)


@exercise("HardAcesUp", base=Variant, hints=["Join three tests with `and`. The card is `run[0]`."])
def hard_aces_up(trial):
    cases = [
        ("deck: 2C; table1: 9H", "9H table2", True, "The deck pile has cards. 9♥ is not an ace."),
        ("deck: 2C; table1: AH", "AH table2", False, "An ace may always move there."),
        ("table1: 9H", "9H table2", False, "The deck pile is empty, so any card may move."),
        ("deck: 2C; table1: 9H; table2: 4H", "4H out", False, "The rule is only for table piles."),
        ("deck: 2C; table1: 9H", "9H out", True, "Keep the other rules, with `super()`."),
    ]
    ask(trial, cases)
