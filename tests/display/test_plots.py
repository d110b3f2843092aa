import sys

import pytest

from klondike_edu import Rules
from klondike_edu.players.simulation.referee import Record
from klondike_edu.players.simulation.results import Results

WON, LOST = Record(1, "won", 130, 52), Record(2, "gave up", 60, 9)
HALF = Results("Sample", Rules(), (WON, LOST))
NONE = Results("Sample", Rules(draw=3), (LOST, LOST))


def test_each_simulation_gets_a_named_bar_with_its_interval():
    rates = HALF.plot(NONE).axes[0]
    assert [bar.get_width() for bar in rates.patches] == [0.5, 0]
    assert [label.get_text() for label in rates.get_yticklabels()] == ["Sample", "Sample, draw=3"]
    assert rates.collections[0].get_segments()[0][:, 0] == pytest.approx(HALF.interval)


def test_the_curve_shows_how_far_the_games_got():
    shares = HALF.plot().axes[1].lines[0].get_ydata()
    assert (shares[9], shares[10], shares[52]) == (1, 0.5, 0.5)


def test_a_plot_shows_itself_and_keeps_a_label_as_text():
    assert HALF.plot(labels=[r"$\oops$"])._repr_png_().startswith(b"\x89PNG")


def test_a_plot_refuses_the_wrong_number_of_labels_and_other_things():
    with pytest.raises(ValueError, match="one label for each"):
        HALF.plot(NONE, labels=["one"])
    with pytest.raises(ValueError, match=r"a\.plot\(b, c\)"):
        HALF.plot([NONE])


def test_without_matplotlib_a_plot_says_so(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert HALF.plot() is None
    assert "matplotlib is not installed" in capsys.readouterr().out


def test_a_curve_that_lies_under_another_shows_through():
    same = Results("A", Rules(), (Record(1, "won", 100, 52),))
    curves = same.plot(same, same).axes[1].lines
    assert [curve.is_dashed() for curve in curves] == [False, True, True]
