"""The checks of the steps in lesson 04."""

from klondike_edu import TablePile, parse_cards
from klondike_edu.teaching.authoring import exercise


@exercise("WholePile", hints=["The class inherits `self.cards`. Compare with `DiscardPile`."])
def whole_pile(trial):
    trial.expect(
        'WholePile("whole", parse_cards("4C 7D")).runs()',
        [parse_cards("4C 7D")],
        "Return a list that holds one run. The run holds all the cards.",
    )
    trial.expect('WholePile("whole").runs()', [], "An empty pile has no runs.")


@exercise("AcePile", hints=["Start with `def refusal(self, cards):`. Test `cards[0].rank`."])
def ace_pile(trial):
    trial.case('pile = AcePile("aces")')
    trial.expect_refusal('pile.refusal(parse_cards("AS"))', False, "The pile takes an ace.")
    trial.expect_refusal('pile.refusal(parse_cards("2S"))', True, "A two is not an ace.")
    trial.expect('pile.can_take(parse_cards("AH"))', True, "The pile takes an ace of any suit.")


@exercise("OwnedPile", hints=["Call `super().__init__(...)`, and give it the name."])
def owned_pile(trial):
    trial.case('pile = OwnedPile("left", "player 1")')
    trial.expect("pile.top", None, "A new pile is empty. Pass only `name`, and not `self`.")
    trial.expect("pile.name", "left", "Pass `name` on to the base class.")
    trial.expect("pile.owner", "player 1", "Keep the line that stores the owner.")


@exercise(
    "takers",
    hints=["Loop over `piles`, and use `pile.can_take(run)` in an `if`."],
    without=["isinstance"],
)
def takers(trial):
    trial.case('piles = [SuitPile("hearts"), TablePile("left", "2S")]')
    trial.expect(
        'takers(piles, parse_cards("AH"))',
        ["hearts", "left"],
        "Both piles take the A♥. Return their names.",
    )
    trial.expect('takers(piles, parse_cards("AD"))', ["left"], "Only the table pile takes the A♦.")
    trial.expect('takers(piles, parse_cards("9C"))', [], "No pile takes the 9♣.")


@exercise("OneCardPile", hints=["`len(cards)` is the length of the run."], base=TablePile)
def one_card_pile(trial):
    trial.case('pile = OneCardPile("table1", "TS")')
    trial.expect_refusal(
        'pile.refusal(parse_cards("9H 8S"))', True, "Refuse this run: `cards` holds two cards."
    )
    trial.expect_refusal('pile.refusal(parse_cards("9H"))', False, "One card that fits is allowed.")
    trial.expect_refusal(
        'pile.refusal(parse_cards("9S"))',
        True,
        "The usual rules still count. Keep `return super().refusal(cards)`.",
    )
