import pytest

from lexadapt.transcripts.chat.numbers import goes_on, spelt_out


@pytest.mark.parametrize(
    "language, written, said",
    [
        ("en", "$43,000", "forty-three thousand dollars"),
        ("en", "$1.50", "one dollar fifty"),
        ("en", "$5 million", "five million dollars"),
        ("en", "12.05%", "twelve point zero five percent"),
        ("en", "22nd", "twenty-second"),
        ("en", "10:05", "ten oh five"),
        ("en", "9:00", "nine o'clock"),
        ("en", "1998", "nineteen ninety-eight"),
        ("en", "1990s", "nineteen nineties"),
        ("en", "0612", "zero six one two"),
        ("en", "3-5", "three five"),
        ("fr", "13,60 €", "treize euros soixante"),
        ("fr", "9h30", "neuf heures trente"),
        ("fr", "1h", "une heure"),
        ("fr", "1er", "premier"),
        ("fr", "1re", "première"),
        ("fr", "2 500", "deux mille cinq cents"),
        ("fr", "80 %", "quatre-vingts pour cent"),
        ("pl", "12", "dwanaście"),
    ],
)
def test_a_number_is_spelt_as_it_is_said(language, written, said):
    assert spelt_out(written, language) == said.split()


@pytest.mark.parametrize(
    "language, written", [("mt", "3"), ("am", "123456"), (None, "3"), ("pl", "5%")]
)
def test_what_we_cannot_spell_gets_no_english(language, written):
    assert spelt_out(written, language) is None


def test_an_amount_may_be_several_words():
    assert goes_on("2", "500", "fr") and goes_on("13,60", "€", "fr") and goes_on("$", "5", "en")
    assert not (goes_on("2", "500", "en") or goes_on("1998", "500", "fr"))
