"""Which questions LogoFix forbids."""

import pytest
from logikato.games.logofix.catalogue.screening import forbidden_question

STONES = ["cat", "dog", "Katze", "Elefant", "Bär", "teddy bear", "orange", "fruit", "blue whale"]


@pytest.mark.parametrize(
    "text",
    [
        "Is it red?",
        "IS IT FLESH-COLORED?",
        "What colour is it?",
        "Is it greenish?",
        "Is it orange?",
        "Is it silver?",
        "Does it have black stripes?",
        "Ist es GRÜN?",
        "Ist es gruen?",
        "Ist es weiß?",
        "Ist es dunkelblau?",
        "Ist es rotbraun?",
        "Hat es rote Punkte?",
        "Ist es bunt?",
        "Ist es einfarbig?",
        "Welche Farbe hat es?",
    ],
)
def test_colours(text):
    assert forbidden_question(text, STONES) == "colour"


@pytest.mark.parametrize(
    "text",
    [
        "Is it the cat?",
        "is it a  CAT",
        "Cat?",
        "Is it maybe a teddy bear?",
        "Could it be the dog?",
        "Is it a toy or a cat?",
        "Is it an orange?",
        "Is it the blue whale?",
        "Is it the fruit?",
        "Ist es die Katze?",
        "Ist das ein Baer?",
        "Könnte es eine Katze sein?",
        "Liegt der Chip unter dem Elefanten?",
    ],
)
def test_named_stones(text):
    assert forbidden_question(text, STONES) == "names_stone"


@pytest.mark.parametrize(
    "text",
    [
        "Is it a fruit?",
        "Is it bigger than a cat?",
        "Is it bigger than a cat or a dog?",
        "Is it smaller than a blue whale?",
        "Is it bigger than an orange?",
        "Does it have a bird or a cat?",
        "Is it a caterpillar?",
        "Is it covered in fur?",
        "Is it made of gold?",
        "Does it rot?",
        "Ist es größer als eine Katze?",
        "Ist es aus Brot?",
        "Kann es rotieren?",
        "Weiß jedes Kind, was das ist?",
        "",
    ],
)
def test_properties(text):
    assert forbidden_question(text, STONES) is None
