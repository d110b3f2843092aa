import sys

import pytest

from klondike_edu import Game, Rules, TablePile, sequence_diagram


def lines(*call, **keywords):
    return [line.strip() for line in str(sequence_diagram(*call, **keywords)).splitlines()]


def puzzle(pile_class=TablePile):
    return Game.from_position("table1: [2C] 7H\ntable2: 8S", Rules(table_pile=pile_class))


def test_a_move_is_really_made_and_drawn_without_the_noise():
    game = puzzle()
    assert lines(game.move, "7H table2") == [
        "Game.move('7H table2') on Game",
        "Transfer.refusal(a Layout) on 7H table2: Transfer",
        "TablePile.runs() on table1: TablePile",
        "returns [(7♥,)]",
        "TablePile.refusal((7♥,)) on table2: TablePile",
        "returns None",
        "returns None",
        "Turn.do(a Layout) on Turn",
        "Transfer.do(a Layout) on 7H table2: Transfer",
        "CardPile.take(1) on table1: TablePile",
        "returns (7♥,)",
        "CardPile.add((7♥,)) on table2: TablePile",
        "CardPile.turn_up() on table1: TablePile",
        "StandardScoring.points(a Turn, a Game) on TimedScoring",
        "returns 5",
    ]
    assert game.move_count == 1


def test_a_refused_move_is_drawn_and_not_raised():
    assert lines(puzzle().move, "7H table3")[-1] == (
        "raises IllegalMove: 7♥ can't start an empty pile: only a king can."
    )


def test_an_override_and_its_super_call_are_both_shown():
    class Mine(TablePile):
        def refusal(self, cards):
            return self._ask() or super().refusal(cards)

        def _ask(self):
            return None

    assert lines(puzzle(Mine).move, "7H table2")[4:8] == [
        "Mine.refusal((7♥,)) on table2: Mine",
        "Mine._ask() on table2: Mine",
        "returns None",
        "super(): TablePile.refusal((7♥,)) on table2: Mine",
    ]


def test_a_students_property_generator_and_observer_are_shown():
    class Mine(TablePile):
        @property
        def top(self):
            return super().top

        def runs(self):
            yield self.face_up
            yield self.face_up

    def watcher(game):
        pass

    game = puzzle(Mine)
    game.subscribe(watcher)
    shown = lines(game.move, "7H table2")
    assert "Mine.top on table2: Mine" in shown
    assert shown.count("Mine.runs() on table1: Mine") == 1
    assert "watcher(a Game)" in shown


def test_a_constructor_shows_its_way_up():
    class Mine(TablePile):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)

    assert lines(Mine, "table1", face_down=0) == [
        "Mine.__init__('table1', face_down=0) on table1: Mine",
        "super(): CardPile.__init__('table1', (), 0) on table1: Mine",
    ]


def test_an_exception_that_is_caught_ends_only_the_inner_call():
    def inner():
        raise KeyError(1)

    def outer():
        try:
            inner()
        except KeyError:
            return None

    assert lines(outer) == ["outer()", "inner()", "raises KeyError: 1", "returns None"]


def test_a_value_is_shown_as_it_was_at_the_time():
    def grow(items):
        items.append(1)
        return items

    assert lines(grow, []) == ["grow([])", "returns [1]"]


def test_a_long_story_is_cut_short_and_keeps_its_end():
    shown = lines(Game(1).legal_moves)
    assert len(shown) <= 41
    assert shown[-2] == "returns [AH hearts, AS spades, draw]"
    assert shown[-1].endswith("more calls")


def test_endless_recursion_is_drawn_in_a_few_lines():
    def again():
        again()

    shown = lines(again)
    assert len(shown) <= 41
    assert shown[-2].startswith("raises RecursionError")


def test_a_debuggers_tracing_is_put_back():
    def debugger(*_):
        return None

    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        sequence_diagram(puzzle().move, "nonsense")
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)


def test_slips_get_advice():
    with pytest.raises(ValueError, match="brackets"):
        sequence_diagram(puzzle().move("7H table2"))
    with pytest.raises(ValueError, match="nothing to draw"):
        sequence_diagram(len, [])
    with pytest.raises(TypeError, match="missing 1 required"):
        sequence_diagram(puzzle().move)
