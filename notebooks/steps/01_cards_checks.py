"""The checks of the steps in lesson 01."""

from klondike_edu import Card
from klondike_edu.teaching.authoring import exercise


@exercise("make_ten", hints=["Write one line for each attribute, as we did for `seven`."])
def make_ten(trial):
    trial.case("ten = make_ten()")
    trial.expect('hasattr(ten, "rank")', True, "The card has no rank yet. Set `card.rank`.")
    trial.expect("ten.rank", 10, "The rank is the number 10, with no quotes.")
    trial.expect('hasattr(ten, "suit")', True, "The card has no suit yet. Set `card.suit`.")
    trial.expect("ten.suit", "spades", "The suit is a string, in small letters.")
    trial.require(vars(trial["ten"]), "Set the attributes on `card`, not on the class `BlankCard`.")


@exercise("Bet", hints=["Copy the line for `name`, and change both names in it."])
def bet(trial):
    trial.case('bet = Bet("first", 5)')
    trial.expect(
        'hasattr(bet, "amount")', True, "Store the amount on the object, as `self.amount`."
    )
    trial.expect("bet.amount", 5, "`self.amount` gets the value of the parameter `amount`.")
    trial.expect('Bet("second", 8).amount', 8, "Each bet keeps the amount that it was given.")
    trial.expect("bet.name", "first", "Keep the line that stores the name.")


@exercise(
    "RankCard", hints=["The card's rank is `self.rank`. Compare it with 11, and return the result."]
)
def rank_card(trial):
    trial.expect("RankCard(12).is_court()", True, "A queen has rank 12, so it is a court card.")
    trial.expect("RankCard(11).is_court()", True, "The jack, with rank 11, counts too.")
    trial.expect("RankCard(13).is_court()", True, "The king, with rank 13, counts too.")
    trial.expect("RankCard(10).is_court()", False, "A ten is not a court card, so return `False`.")
    trial.expect("RankCard(1).is_court()", False, "An ace is not a court card.")


@exercise("Chip", hints=["Return an f-string with `{self.value}` in it. Do not print it."])
def chip(trial):
    trial.expect("str(Chip(5))", "5 points", "Use an f-string: the value, a space, and `points`.")
    trial.expect("str(Chip(20))", "20 points", "Use the value of this chip, `self.value`.")


@exercise(
    "card_below", hints=["`card.rank - 1` is a plain number. `Rank(...)` makes a rank from it."]
)
def card_below(trial):
    for card, below in [("QH", "JH"), ("2S", "AS")]:
        why = "Keep the suit, and make the rank one lower."
        trial.expect("card_below(card)", Card.parse(below), why, card=Card.parse(card))


@exercise(
    "Place", hints=["Copy `ValueCard` from its `@` line, without `__str__`. Change the names."]
)
def place(trial):
    trial.case('place = Place("table1", 2)')
    trial.expect("place.pile, place.depth", ("table1", 2), "List `pile` first, and then `depth`.")
    trial.expect(
        'place == Place("table1", 2)', True, "Two such places are equal. `@dataclass` does that."
    )
    trial.expect_error(
        "place.depth = 3", AttributeError, "A place must not change. Add `frozen=True`."
    )
