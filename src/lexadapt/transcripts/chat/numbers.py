"""Numbers as they are said, since a word of CHAT may hold no digit."""

from functools import cache
from pathlib import Path

import regex
from num2words import CONVERTER_CLASSES, num2words

from lexadapt.core.settings import Settings
from lexadapt.io.yaml_files import read_yaml

_SYMBOL = r"[\p{Sc}%°+#]"
_AMOUNT = regex.compile(
    rf"(?P<before>{_SYMBOL})? ?(?P<number>\d[\d., ]*?)"
    rf"(?: (?P<scale>\p{{L}}+))? ?(?P<after>{_SYMBOL})?"
)
_CLOCK = regex.compile(r"([01]?\d|2[0-4])(?::([0-5]\d)|h([0-5]\d)?)")
_SCALE = regex.compile(r"thousand|[bm]illi(?:on|ard)s?|trillion")
_LONGEST_PLAIN, _LONGEST_GROUPED = 6, 12  # digits; a longer number is read out one by one
_NEVER_ENDS = {"am"}  # on some numbers, in num2words 0.5


class _Clock(Settings):
    hours: tuple[str, str]
    sharp: str = ""
    zero: str = ""


class _Words(Settings):
    thousands: str = "."  # or a space
    point: str = ""
    ordinal: str = "(?!)"  # the endings that make one
    feminine: dict[str, str] = {}
    clock: _Clock | None = None
    symbols: dict[str, tuple[str, str]] = {}


class _UnknownError(Exception):
    """We do not know how this is said in the language."""


@cache
def _words_of(language: str) -> _Words:
    return _Words(**read_yaml(Path(__file__).with_name("number_words.yaml")).get(language, {}))


def goes_on(number: str, following: str, language: str | None) -> bool:
    """Tells whether two words are one amount, as `2 500`, `80 %` and `$5 million` are."""
    if regex.fullmatch(r"\p{Sc}", number):
        return following[:1].isdecimal()
    if not number[-1:].isdecimal():
        return False
    if regex.fullmatch(r"[\p{Sc}%°]", following):
        return number[0].isdecimal()
    is_grouped = regex.fullmatch(r"[1-9]\d{0,2}( \d{3})+(,\d+)?[\p{Sc}%]?", f"{number} {following}")
    is_money = regex.match(r"\p{Sc}", number) and _SCALE.fullmatch(following)
    return bool(is_money or (is_grouped and language != "en"))


def spelt_out(written: str, language: str | None) -> list[str] | None:
    """Returns the words for something with digits, or None if we cannot spell it."""
    if language not in CONVERTER_CLASSES or language in _NEVER_ENDS or not language:
        return None
    try:
        said = _Speaker(language).say(" ".join(written.split()))
    except (
        _UnknownError,
        ArithmeticError,
        LookupError,
        NotImplementedError,
        TypeError,
        ValueError,
    ):
        return None
    return said.replace(",", "").split()


class _Speaker:
    def __init__(self, language: str) -> None:
        self._language, self._words = language, _words_of(language)

    def say(self, written: str) -> str:
        if found := regex.fullmatch(rf"(?i)(\d{{1,6}})({self._words.ordinal})", written):
            said = num2words(int(found[1]), lang=self._language, to="ordinal")
            return self._feminine(said) if found[2].endswith("re") else said
        if (found := _CLOCK.fullmatch(written)) and self._words.clock:
            return self._time(int(found[1]), int(found[2] or found[3] or 0), self._words.clock)
        if self._language == "en" and (found := regex.fullmatch(r"(\d{1,3}0)'?s", written)):
            return regex.sub(r"y$", "ie", self._number(found[1])) + "s"  # the 1990s
        if found := _AMOUNT.fullmatch(written):
            return self._amount(found)
        # A code such as `B-1` stays one word. A date or a range is its numbers.
        pieces = regex.findall(rf"{_SYMBOL}?\d+(?:[.,]\d+)?{_SYMBOL}?|[\p{{L}}\p{{M}}']+", written)
        said = " ".join(self.say(x) if regex.search(r"\d", x) else x for x in pieces)
        return said.replace(" ", "_") if written[0].isalpha() else said

    def _amount(self, found: "regex.Match[str]") -> str:
        number, symbol, scale = found["number"], found["before"] or found["after"], found["scale"]
        if not symbol:
            return f"{self._number(number)} {scale or ''}"
        if symbol not in self._words.symbols:
            raise _UnknownError
        one, several = self._words.symbols[symbol]
        if symbol in "+#" and found["before"]:
            return f"{one} {self._number(number)}"
        price = regex.fullmatch(r"(.+)[.,](\d\d)", number)
        if price and regex.match(r"\p{Sc}", symbol) and not scale:
            cents = self._cardinal(price[2]) if int(price[2]) else ""
            unit = one if price[1] == "1" else several
            return f"{self._number(price[1], may_be_a_year=False)} {unit} {cents}"
        unit = one if number == "1" and not scale else several
        return f"{self._number(number, may_be_a_year=False)} {scale or ''} {unit}"

    def _number(self, written: str, may_be_a_year: bool = True) -> str:
        apart = regex.escape(self._words.thousands)
        grouped = regex.fullmatch(rf"([1-9]\d{{0,2}}(?:[ {apart}]\d{{3}})+)(?:[.,](\d+))?", written)
        if found := grouped or regex.fullmatch(r"(\d+)(?:[.,](\d+))?", written):
            digits, longest = regex.sub(r"\D", "", found[1]), _LONGEST_PLAIN
            is_year = (
                may_be_a_year and self._language == "en" and regex.fullmatch(r"\d{4}", written)
            )
            if is_year and 1100 <= int(written) < 2100:
                return num2words(int(written), lang="en", to="year")
            whole = self._cardinal(digits, _LONGEST_GROUPED if grouped else longest)
            return f"{whole} {self._decimals(found[2])}" if found[2] else whole
        return " ".join(map(self._cardinal, regex.findall(r"\d+", written)))  # as 06.12.34 is

    def _decimals(self, digits: str) -> str:
        if not self._words.point:
            raise _UnknownError
        longest = 0 if self._language == "en" else 3
        return f"{self._words.point} {self._cardinal(digits, longest)}"

    def _cardinal(self, digits: str, longest: int = _LONGEST_PLAIN) -> str:
        one_by_one = len(digits) > longest or int(digits[0]) == 0
        numbers = digits if one_by_one else [digits]
        return " ".join(num2words(int(number), lang=self._language) for number in numbers)

    def _time(self, hours: int, minutes: int, clock: _Clock) -> str:
        opening = f"{self._feminine(self._cardinal(str(hours)))} {clock.hours[hours > 1]}"
        if not minutes:
            return f"{opening} {clock.sharp}"
        return f"{opening} {clock.zero if minutes < 10 else ''} {self._cardinal(str(minutes))}"

    def _feminine(self, said: str) -> str:
        *first, last = said.split()
        return " ".join([*first, self._words.feminine.get(last, last)])
