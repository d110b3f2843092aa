"""The checks of the steps in lesson 05."""

from klondike_edu import IllegalMove, parse_cards
from klondike_edu.teaching.authoring import exercise


@exercise(
    "make_piles", hints=["`piles[key] = value` stores a value. `SuitPile(name)` makes a pile."]
)
def make_piles(trial):
    trial.case("piles = make_piles()")
    trial.expect(
        "sorted(piles)", ["discard", "hearts", "spades"], "The dict needs these three keys."
    )
    trial.expect(
        'isinstance(piles["hearts"], SuitPile)', True, "Each new value is a pile: `SuitPile(name)`."
    )
    trial.expect(
        '[piles["hearts"].name, piles["spades"].name]',
        ["hearts", "spades"],
        "Each pile's name is its key.",
    )


@exercise("draw_one", hints=["Give the result of `deck.draw(1)` to `discard.add`."])
def draw_one(trial):
    trial.case('deck = DeckPile("deck", "AH 2H")\ndiscard = DiscardPile("discard")')
    trial.run("draw_one(deck, discard)")
    trial.expect("deck.cards", parse_cards("AH"), "The top card must leave the deck pile.")
    trial.expect("discard.cards", parse_cards("2H"), "Add the drawn card to the discard pile.")


@exercise("turn_back", hints=["`discard.take(count)` removes that many cards, and returns them."])
def turn_back(trial):
    trial.case('deck = DeckPile("deck")\ndiscard = DiscardPile("discard", "3H 2H AH")')
    trial.run("turn_back(deck, discard)")
    trial.expect(
        "deck.cards",
        parse_cards("AH 2H 3H"),
        "Give all the cards to `deck.refill`. It turns them over.",
    )
    trial.expect(
        "len(discard)", 0, "The cards are now in both piles. Remove them with `discard.take`."
    )


@exercise(
    "must_accept",
    hints=["Test `reason is not None`. Put `reason` in the brackets of `IllegalMove`."],
)
def must_accept(trial):
    trial.case('hearts = SuitPile("hearts")\nrun = parse_cards("KS")')
    why = "The hearts refuse the K♠, so raise `IllegalMove`."
    error = trial.expect_error("must_accept(hearts, run)", (IllegalMove, ValueError), why)
    trial.require(isinstance(error, IllegalMove), "Raise the kit's exception, `IllegalMove`.")
    reason = trial["hearts"].refusal(trial["run"])
    trial.require(str(error) == reason, "Use `reason` as the message of the exception.")
    why = "The hearts take the A♥, so `reason` is `None`. Then do nothing."
    try:
        trial.expect('must_accept(SuitPile("hearts"), parse_cards("AH"))', None, why)
    except IllegalMove:
        trial.fail(why)


@exercise("top_run", hints=["`run not in source.runs()` is the whole test."])
def top_run(trial):
    trial.expect_error(
        'top_run(DeckPile("deck", "2S"))', IllegalMove, "Nothing may be picked up from a deck pile."
    )
    trial.expect_error(
        'top_run(TablePile("left"))', IllegalMove, "An empty pile has no card to give."
    )
    trial.expect(
        'top_run(TablePile("left", "3H 2S"))', parse_cards("2S"), "This pile gives its top card."
    )


@exercise("all_empty", hints=["`len(piles[name])` counts the cards of one pile."])
def all_empty(trial):
    trial.case('piles = {"a": TablePile("a"), "b": TablePile("b", "KS")}')
    trial.expect(
        'all_empty(piles, ["a"])', True, "Pile `a` is empty. Pile `b` is not in the list of names."
    )
    trial.expect('all_empty(piles, ["a", "b"])', False, "Pile `b` has a card. Look at every name.")
    trial.expect('all_empty(piles, ["b", "a"])', False, "Pile `b` has a card. Look at every name.")


@exercise("DrawGame", hints=["Copy the line from step 2, and the line from step 3."])
def draw_game(trial):
    trial.case('game = DrawGame(parse_cards("AH 2H"))')
    trial.run('deck, discard = game.piles["deck"], game.piles["discard"]')
    trial.run("game.draw()")
    trial.expect(
        "discard.cards", parse_cards("2H"), "Branch 1: the top card goes to the discard pile."
    )
    trial.expect("deck.cards", parse_cards("AH"), "Branch 1: that card leaves the deck pile.")
    trial.run("game.draw()\ngame.draw()")
    trial.expect("deck.cards", parse_cards("AH 2H"), "Branch 2: the third call is a redeal.")
    trial.expect("len(discard)", 0, "Branch 2: a redeal empties the discard pile.")
    trial.case("game = DrawGame([])")
    trial.expect_error("game.draw()", IllegalMove, "Branch 3: both piles are empty.")
