"""The checks of the steps in lesson 03."""

from klondike_edu import parse_cards
from klondike_edu.teaching.authoring import exercise


@exercise("Purse", hints=["Put the `if` first. Compare `amount` with `self.coins`."])
def purse(trial):
    trial.case("purse = Purse(5)")
    trial.expect_error("purse.spend(6)", ValueError, "6 is more than the purse holds.")
    trial.expect("purse.coins", 5, "The call was refused, so the coins must not change.")
    trial.run("purse.spend(2)")
    trial.expect("purse.coins", 3, "An allowed call takes the coins away.")
    trial.run("purse.spend(3)")
    trial.expect("purse.coins", 0, "You may spend the last coin.")


@exercise("Box", hints=["Use `list(...)` on the way in, and `tuple(...)` on the way out."])
def box(trial):
    trial.case('cards = parse_cards("AH 2H")\nbox = Box(cards)')
    trial.run("cards.pop()")
    trial.expect(
        "box.cards()",
        parse_cards("AH 2H"),
        "The caller changed its list, and the box changed too. Copy the list in `__init__`.",
    )
    trial.run("seen = box.cards()")
    if isinstance(trial["seen"], list):
        trial.run("seen.pop()")
    trial.expect("len(box.cards())", 2, "The box gave away its own list. Return a copy.")


@exercise(
    "SizedPile", hints=["Write `@property` above `def`. Return the length of the private list."]
)
def sized_pile(trial):
    trial.case('pile = SizedPile(parse_cards("AH 2H"))')
    trial.expect("pile.size", 2, "`size` is read with no brackets, and counts the cards.")
    trial.expect("SizedPile([]).size", 0, "An empty pile has size 0.")


@exercise("RedPile", hints=['`card.color` is `"red"` or `"black"`.'])
def red_pile(trial):
    trial.case("pile = RedPile()")
    for card in parse_cards("KS 2C AH 9D"):
        why = f"{card} is {card.color}. Refuse only the black cards."
        trial.expect_refusal("pile.refusal(card)", card.color == "black", why, card=card)
