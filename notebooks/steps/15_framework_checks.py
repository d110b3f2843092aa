"""The checks of the steps in lesson 15."""

from klondike_edu import CardPile, Variant, parse_cards
from klondike_edu.teaching.authoring import exercise


@exercise("TwoCells", base=Variant, hints=["Make a new list. Test `place.name` for each place."])
def two_cells(trial):
    trial.case("names = [place.name for place in TwoCells().places()]")
    why = "Only the first two cells stay."
    trial.expect('[name for name in names if "cell" in name]', ["cell1", "cell2"], why)
    trial.expect("len(names)", 14, "Keep the four suit piles and the eight table piles.")


@exercise("fill", hints=["Copy the lines inside the loop of `deal`. You need two `for` loops."])
def fill(trial):
    for down, up, wanted in [(2, 1, "5C 4C 3C"), (1, 3, "5C 4C 3C 2C"), (0, 1, "5C")]:
        trial.case('pile = TablePile("table1")\ncards = parse_cards("AC 2C 3C 4C 5C")')
        trial.run(f"fill(pile, cards, down={down}, up={up})")
        why = "Add `down` cards and then `up` cards. Take each with `cards.pop()`."
        trial.expect("list(pile.cards)", parse_cards(wanted), why)
        trial.expect("pile.face_down", down, "Call `turn_down` between the two loops.")
        trial.expect("len(cards)", 5 - down - up, "The dealt cards must leave the list.")


@exercise("SixteenAgain", base=Variant, hints=["Put `Redeal()` in the list, with its brackets."])
def sixteen_again(trial):
    trial.case('game = Game.from_position("deck: 4C\\ntable1: 2H", Rules(variant=SixteenAgain()))')
    trial.expect_refusal('game.refusal("draw")', False, "Keep `Draw()` in the list.")
    trial.run('game.move("draw")')
    trial.expect_refusal('game.refusal("redeal")', False, "The player may redeal now.")


@exercise("OneUseCell", base=CardPile, hints=["Test `self.used`. End with `super().refusal`."])
def one_use_cell(trial):
    trial.case('cell = OneUseCell("cell")')
    trial.expect_refusal('cell.refusal(parse_cards("2H"))', False, "A new cell takes one card.")
    why = "A cell never takes two cards. Return what `super().refusal(cards)` says."
    trial.expect_refusal('cell.refusal(parse_cards("3S 2H"))', True, why)
    trial.run('cell.add(parse_cards("2H"))\ncell.take(1)')
    trial.expect_refusal('cell.refusal(parse_cards("3S"))', True, "It has had a card already.")


@exercise("most_wins", hints=['`verdicts.count("winnable")` counts one of the words.'])
def most_wins(trial):
    for verdicts, wanted, why in [
        (["winnable", "winnable", "unwinnable"], 2, "Two are winnable, and one is surely not."),
        (["winnable", "unknown", "unknown"], 3, "An unknown deal might be winnable."),
        ([], 0, "With no deals, there are no wins."),
    ]:
        trial.case()
        trial.expect("most_wins(verdicts)", wanted, why, verdicts=verdicts)
