import pytest

from klondike_edu import Game, IllegalMove, Move, Rules

POSITION = """
deck: 4C
discard: 3H 2C 7H
hearts: AH 2H
table1: [5C] 8D
table2: KH QS
table3: [9S]
table4: AS 3C
table5: XR
table6: 9C
"""
REFUSALS = {
    "7H table1": "7♥ can't go on 8♦: both are red.",
    "7H table6": "7♥ can't go on 9♣: it must be exactly one rank lower.",
    "7H table7": "7♥ can't start an empty pile: only a king can.",
    "8D table3": "8♦ can't go on a face-down card: turn that card up first.",
    "8D table1": "8♦ is already on table1.",
    "7H hearts": "3♥ has to come before 7♥.",
    "7H spades": "7♥ doesn't belong with the spades.",
    "AS spades": "A♠ is under 3♣, and a suit pile takes one card at a time.",
    "3H hearts": "3♥ can't be picked up from discard: 7♥ is on top.",
    "AH table5": "A♥ can't be picked up from hearts: 2♥ is on top.",
    "5C table5": "5♣ is face down, so it can't be moved.",
    "4C table5": "4♣ is still in the deck pile: draw it first.",
    "JD table2": "J♦ is nowhere to be seen in this game.",
    "8D deck": "8♦ can't go back on the deck pile.",
    "8D discard": "8♦ can't go on the discard pile: it only takes cards from the deck pile.",
    "XR hearts": "Red joker can only go on a table pile.",
    "redeal": "The deck pile still has cards: draw them before you redeal.",
    "flip table1": "8♦ is already face up.",
    "flip table7": "There is no card to flip on table7.",
    "flip deck": "Only a table pile's card can be flipped, and deck is not a table pile.",
}


def after(position, *moves, **rules):
    game = Game.from_position(position, Rules(**rules))
    for move in moves:
        game.move(move)
    return game


@pytest.mark.parametrize(("move", "sentence"), REFUSALS.items())
def test_an_illegal_move_says_why_and_changes_nothing(move, sentence):
    game = after(POSITION, jokers=2)
    told = []
    game.subscribe(told.append)
    with pytest.raises(IllegalMove) as refusal:
        game.move(move)
    assert str(refusal.value) == sentence
    assert game.position() == POSITION.strip()
    assert (game.history, game.clock.running, told) == ((), False, [])


@pytest.mark.parametrize(
    ("position", "move", "sentence"),
    [
        ("discard: 5C", "draw", "nothing to draw"),
        ("discard: 5C", "redeal", "no redeals left"),
        ("table1: 5C", "redeal", "nothing to redeal"),
        ("clubs: AC", "draw", "already won"),
    ],
)
def test_the_deck_pile_explains_itself(position, move, sentence):
    with pytest.raises(IllegalMove, match=sentence):
        after(position, move, redeals=0)


@pytest.mark.parametrize("text", ["", "QH", "QH table8", "ZZ table1", "flip", "a b c", None])
def test_text_that_is_no_move_is_an_illegal_move(text):
    with pytest.raises(IllegalMove, match=r"not a move|not a card|no pile"):
        Game(1).move(text)


@pytest.mark.parametrize("text", ["draw", "redeal", "flip table3", "TH hearts", "XR table1"])
def test_a_move_reads_back_as_it_was_written(text):
    assert str(Move.parse(f"  {text.swapcase()} ")) == text


def test_a_run_moves_as_one_and_uncovers_the_card_below():
    game = after("table1: [2C 5C] QS JH\ntable2: KH", "QS table2")
    assert game.position() == "table1: [2C] 5C\ntable2: KH QS JH"


def test_without_auto_flip_turning_a_card_is_a_move():
    game = after("table1: [5C] QS\ntable2: KH", "QS table2", auto_flip=False)
    assert game.pile("table1").top_is_face_down
    game.move("flip table1")
    assert game.position() == "table1: 5C\ntable2: KH QS"


def test_a_joker_goes_anywhere_on_the_table_and_takes_any_card():
    moves = "XR table1", "9H table1", "XB table3"
    game = after("discard: XB 9H XR\ntable1: 2C", *moves, jokers=2)
    assert game.position() == "table1: 2C XR 9H\ntable3: XB"


def test_jokers_left_over_do_not_stand_in_the_way_of_a_win():
    game = after("deck: XB\ntable1: XR AS", "AS spades", jokers=2)
    assert game.won
    assert game.legal_moves() == game.view().legal_moves() == []


def test_redeals_run_out_and_undo_gives_one_back():
    game = after("discard: 5C", "redeal", "draw", redeals=1)
    assert (game.redeals_left, game.legal_moves()) == (0, [])
    game.undo()
    game.undo()
    assert game.redeals_left == 1


# Faults that other solitaires have shipped.


def test_undoing_a_draw_of_three_keeps_the_order():
    game = after("deck: 2C 3C 4C 5C", "draw", draw=3)
    assert game.position() == "deck: 2C\ndiscard: 5C 4C 3C"
    game.undo()
    assert game.position() == "deck: 2C 3C 4C 5C"


def test_a_redeal_does_not_reverse_the_deck():
    game = after("deck: 2C 3C 4C 5C", "draw", "draw", "redeal", draw=3)
    assert game.position() == "deck: 2C 3C 4C 5C"


@pytest.mark.parametrize("pile", ["discard: AS 9H", "table1: AS 9H", "table1: [AS] 9H", "deck: AS"])
def test_a_buried_card_does_not_go_to_a_suit_pile(pile):
    with pytest.raises(IllegalMove):
        after(pile, "AS spades")


def test_points_cannot_be_farmed_by_moving_a_card_to_and_fro():
    game = after("discard: 2H\nhearts: AH\ntable1: 3S\ntable2: 3C", "2H table1", "2H hearts")
    best = game.points
    for move in ["2H table1", "2H table2", "2H table1", "2H hearts"] * 5:
        game.move(move)
        assert game.points <= best


def test_nothing_moves_while_paused():
    game = after("deck: 2C 3C 4C", "draw", "draw")
    game.undo()
    game.pause()
    for action in (lambda: game.move("draw"), game.undo, game.redo):
        with pytest.raises(IllegalMove, match="paused"):
            action()
    assert (game.position(), game.legal_moves()) == ("deck: 2C 3C\ndiscard: 4C", [])


def test_a_notebook_shows_an_illegal_move_without_the_kits_own_lines():
    with pytest.raises(IllegalMove) as refusal:
        Game(1).move("4C table3")
    place, message = refusal.value._render_traceback_()
    assert place.endswith('Game(1).move("4C table3")')
    assert message == "IllegalMove: 4♣ can't go on 5♣: both are black."
