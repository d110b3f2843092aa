"""The checks of the steps in lesson 02."""

from klondike_edu import parse_cards
from klondike_edu.teaching.authoring import exercise


@exercise("ShortDeck", hints=["Call `self.cards.pop()` twice, and put both results in a list."])
def short_deck(trial):
    trial.case("deck = ShortDeck()")
    trial.expect(
        "deck.deal_two()",
        parse_cards("4S 3S"),
        "The top is the end of the list, so 4♠ comes first.",
    )
    trial.expect("deck.cards", parse_cards("AS 2S"), "The two cards must leave the deck.")


@exercise("Row", hints=["`Deck` has the same two methods. Each needs `return`."])
def row(trial):
    trial.case('row = Row(parse_cards("AS 2S 3S"))')
    trial.expect("len(row)", 3, "The length of a row is the length of its list.")
    trial.expect(
        "[row[0], row[-1]]", parse_cards("AS 3S"), "Use `index` to get the card from the list."
    )
    trial.expect("len(Row([]))", 0, "An empty row has length 0.")


@exercise("without_top", hints=["`rest = cards` makes an alias. You need a copy."])
def without_top(trial):
    trial.case('cards = parse_cards("AS 2S 3S")')
    trial.expect(
        "without_top(cards)", parse_cards("AS 2S"), "Return all the cards except the last."
    )
    trial.expect(
        "cards", parse_cards("AS 2S 3S"), "The caller's list has lost a card. Work on a copy."
    )


@exercise("peek", hints=["An index reads an item and does not remove it. The last index is `-1`."])
def peek(trial):
    trial.case('cards = parse_cards("AS 2S 3S")')
    trial.expect("peek(cards)", parse_cards("3S")[0], "The top card is the last one in the list.")
    trial.expect("cards", parse_cards("AS 2S 3S"), "`peek` must not remove the card.")


@exercise("Notepad", hints=["Make the list in `__init__`, as `self.notes`."])
def notepad(trial):
    trial.case("mine = Notepad()\nyours = Notepad()")
    trial.run('mine.write("draw")')
    trial.expect("yours.notes", [], "Nobody wrote in `yours`, so it should be empty.")
    trial.expect("mine.notes", ["draw"], "A notepad keeps its own notes.")
