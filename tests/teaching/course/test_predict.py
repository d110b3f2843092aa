from xml.etree import ElementTree

import pytest

from klondike_edu import predict

CHOICES = {"`True`": "They are one list.", "`False`": "Nothing was copied."}


def page(prediction):
    return ElementTree.fromstring(prediction._repr_html_().replace("<br>", "<br/>"))


def test_each_explanation_is_folded_under_its_choice():
    folds = page(predict("`a is b`?", CHOICES, answer="`True`")).findall("details")
    assert [["".join(part.itertext()) for part in fold] for fold in folds] == [
        ["True", "✓ Right. They are one list."],
        ["False", "✗ Not quite. Nothing was copied."],
    ]
    assert not any("open" in fold.attrib for fold in folds)


def test_nothing_in_sight_depends_on_the_answer():
    def in_sight(answer):
        prediction = predict("`a is b`?", CHOICES, answer=answer)
        folds = page(prediction).findall("details")
        return str(prediction), [(fold.attrib, ElementTree.tostring(fold[0])) for fold in folds]

    assert in_sight("`True`") == in_sight("`False`")
    assert "one list" not in in_sight("`True`")[0]


def test_text_stays_text():
    shown = page(predict("Is `a < b` & <b>$5</b>?", CHOICES, answer="`True`"))
    assert "".join(shown[0].itertext()) == "Predict. Is a < b & <b>$5</b>?"


@pytest.mark.parametrize(
    ("choices", "message"),
    [(CHOICES, "one of the choices"), (["Yes", "No"], "with its reason"), ({"Yes": ""}, "2 to 26")],
)
def test_a_faulty_question_is_refused(choices, message):
    with pytest.raises(ValueError, match=message):
        predict("Well?", choices, answer="Yes")
