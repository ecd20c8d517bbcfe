"""The main line of CHAT: its words, and what its codes say of them.

pylangacq's tokens leave out retraced words, and its audible text keeps events and signs.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from lexadapt.corpus.layer_names import FILLER, FLUENT, FRAGMENT, RETRACED
from lexadapt.layers.disfluency import is_filled_pause
from lexadapt.transcripts.turn import Brackets, Coded, RawTurn, TimedWord

# In ms, perhaps after the name of a sound file. Editors lose the control characters around it.
_BULLET = (
    r'(?:[\x15•·][^\x15•·]*?|%(?:snd|mov): ?"[^"]*"[_ ]|(?<!\S)(?=\d+_))'
    r"(?P<start>\d{1,12})[_ ](?P<end>\d{1,12})-?(?:[\x15•·]|(?!\S))"
)
_TERMINATOR = r"\+[./?!\"]*[.?!]|[.?!]+(?=[\s>\]]|$)"
_ITEM = re.compile(
    rf"{_BULLET}|\x15[^\x15]*\x15|\[(?P<code>[^\[\]]*)\]|(?P<no_word>\+[<^+,≈≋]|\([\d:.]+\)|\(\([^()]*\)\))"
    rf'|(?P<terminator>{_TERMINATOR})|\+"|(?P<sign>[<>,‡„])'
    rf"|(?P<word>(?:(?!{_TERMINATOR})[^\s\[\]<>,‡„\x15]|(?<=\d),(?=\d))+)"
)
_INTERPOSED = re.compile(r"&\*([^\s:]+):(\S+)")  # what another speaker says meanwhile
_NOT_UNDERSTOOD = re.compile(r"(?:xxx|yyy|www|xx|yy)(?=@|$)")
_NO_WORD = re.compile(r"&[={}*].*|0\D*|#|\([^()]*\)")  # events, omitted words and pauses
_AROUND_A_WORD = re.compile(
    r"^&[-+~]?|(?<=\D)[@$][\w:$+&]*$|↫[^↫]*↫"
)  # `&-um`, `doggie@c`, `↫b-b↫boy`
_SIGNS = regex.compile(
    r"[⌈⌉⌊⌋]\d?|:(?!\d|//)|[()^ˈˌ≠‹›〔〕∆∇°◉▁▔☺♋⁎⁇∬Ϋ∮∲§∾↻≈≋∞≡∙⤇⤆\x01-\x04\p{Arrows}]"
)
_SPEECH_IN_BRACKETS = re.compile(r"\[(?!x \d|e\])(\w[^\[\]]*)\]")
_OTHER_LANGUAGE = re.compile(r"@s(?::([a-z+&]+))?(?![a-z])")
_GUESSED = "XXX"
_RETRACING, _REPEAT = re.compile(r"/{1,3}|/[-?]"), re.compile(r"x (\d\d?)")


@dataclass
class _Word:
    text: str
    disfluency: str | None
    replacement: str = ""
    is_compound: bool = False
    language: str = ""
    is_excluded: bool = False


def decoded(turn: RawTurn, languages: Sequence[str] = ()) -> RawTurn:
    """Takes a turn whose text is a main line. In an utterance, what is not coded is fluent.

    `languages` are those of the file, with its main one first.
    """
    uncoded = FLUENT if turn.is_utterance else None
    words: list[_Word] = []
    groups: list[int] = []  # where each open `<` stands among the words
    scope = timed_up_to = 0  # a code is about the words from `scope` on
    codes, timed, left_out = [], [], list(turn.left_out)
    of_line = ""  # its language, if that is not the main one
    # Another format may have brackets and zeros that are no codes.
    line = turn.text if turn.is_utterance else _SPEECH_IN_BRACKETS.sub(r" \1 ", turn.text)
    for item in _ITEM.finditer(line):
        code = (item["code"] or "").strip()
        if item["start"]:
            text = " ".join(word.text for word in words[timed_up_to:])
            timed.append(TimedWord(text, int(item["start"]) / 1000, int(item["end"]) / 1000))
            timed_up_to = len(words)
        elif code.startswith("+"):
            codes.append(item[0])
        elif code.startswith("- "):
            of_line = "" if code[2:] in languages[:1] else code[2:]
        elif code.startswith(":") and scope == len(words) and codes:  # as in `xxx [: dog]`
            words += _with_code([_Word(_GUESSED, uncoded)], code)
        elif code:
            words[scope:] = _with_code(words[scope:], code)
        elif item["sign"] == "<":
            groups.append(len(words))
        elif item["sign"] == ">":
            scope = groups.pop() if groups else scope
        elif item["sign"] or item["terminator"]:
            words.append(_Word(_as_punctuation(item[0]), uncoded))
        elif unclear := _NOT_UNDERSTOOD.match(_SIGNS.sub("", item["word"] or "")):
            scope = len(words)
            codes.append(unclear[0])
            left_out.append(item[0])
        elif said := item["word"]:
            scope = len(words)
            is_zero = said == "0" and not turn.is_utterance and len(line.strip(" .")) > 1
            word = _Word(said, uncoded) if is_zero else _word(said, uncoded)
            words += (
                [replace(word, language=_language(said, of_line, languages))] if word.text else []
            )
            left_out += _AROUND_A_WORD.findall(said) + _SIGNS.findall(said) if word.text else [said]
        if code or item["no_word"]:
            left_out.append(item[0])
    if timed:
        turn = turn._replace(start=timed[0].start, end=timed[-1].end)
        turn = turn._replace(timed=tuple(timed)) if timed[1:] else turn
    if not turn.is_utterance:  # in another format, every word stays as it was said
        words = [replace(w, replacement="") if " " in w.replacement else w for w in words]
    turn = turn._replace(codes=tuple(codes), left_out=tuple(left_out), brackets=Brackets.SPEECH)
    return _with_words(turn, words)


def _language(word: str, of_line: str, languages: Sequence[str]) -> str:
    """A bare `@s` switches to the file's second language or, in a line of that one, back."""
    if not (found := _OTHER_LANGUAGE.search(word)):
        return of_line
    if found[1]:
        return "" if found[1] in languages[:1] else found[1]
    return "" if of_line else next(iter(languages[1:]), "und")


def interposed(turn: RawTurn) -> list[RawTurn]:
    """Takes a turn whose text is a main line, and returns what others say within it."""
    return [turn._replace(speaker=who, text=said) for who, said in _INTERPOSED.findall(turn.text)]


def terminator_of(main_line: str) -> str:
    found = [item["terminator"] for item in _ITEM.finditer(main_line) if item["terminator"]]
    return found[-1] if found else ""


def _with_code(words: list[_Word], code: str) -> list[_Word]:
    def retraced() -> list[_Word]:
        return [
            w if w.disfluency in (FILLER, FRAGMENT) else replace(w, disfluency=RETRACED)
            for w in words
        ]

    if _RETRACING.fullmatch(code):
        return retraced()
    if repeat := _REPEAT.fullmatch(code):  # CLAN counts such a word once
        return retraced() * (int(repeat[1]) - 1) + words
    if code == "e":
        return [replace(word, is_excluded=True) for word in words]
    if code.startswith(":") and len(words) == 1:
        parts = (_word(part, None).text for part in code.lstrip(":=").split())
        return [replace(words[0], replacement=" ".join(filter(None, parts)))]
    return words


def _word(item: str, uncoded: str | None) -> _Word:
    text = "" if _NO_WORD.fullmatch(item) else _SIGNS.sub("", _AROUND_A_WORD.sub("", item))
    disfluency = uncoded
    if item.startswith("&"):  # older files have a bare & for both
        disfluency = FILLER if item.startswith("&-") or is_filled_pause(item[1:]) else FRAGMENT
    is_compound = "+" in text or "_" in text
    # A hyphen would be cut off as a separate word beside an apostrophe, as in `c'+est`.
    text = text.replace("_", " ").replace("+", " " if "'" in text else "-")
    return _Word(
        " ".join(text.strip("-" if is_compound else "").split()), disfluency, "", is_compound
    )


def _as_punctuation(sign: str) -> str:
    """`+/.` ends a turn that is interrupted, and `‡` follows a vocative."""
    if sign.endswith("..."):
        return "..."
    return sign[-1] if sign[-1] in ".?!" else ","


def _with_words(turn: RawTurn, words: list[_Word]) -> RawTurn:
    coded, first = [], 0
    for word in words:
        end = first + len(word.text)
        coded.append(
            Coded(
                first,
                end,
                word.disfluency,
                word.replacement,
                word.is_compound,
                word.language,
                word.is_excluded,
            )
        )
        first = end + 1
    is_spoken = any(map(str.isalnum, text := " ".join(word.text for word in words)))
    return turn._replace(text=text, coded=tuple(coded)) if is_spoken else turn._replace(text="")
