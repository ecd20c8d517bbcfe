"""A random dialog, in each format and layout, gives back each word once, with its speaker."""

# ruff: noqa: E501 (a layout reads best on one line)

import csv
import io
import json
import unicodedata
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import pytest
from helpers import TSV_HEADER, conllu
from hypothesis import given, settings
from hypothesis import strategies as st

from lexadapt.corpus.formats import VRT_HEADER
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Options

NAMES = ["Agent", "client", "A", "SPEAKER_00", "Speaker 2", "Zoë", "Bo lind", "Ana de Armas"]
NAMES += ["Ada Moreau (she/her)", "Dr. O'Neil", "Moreau, Ada", "Иван", "محمد", "田中", "राहुल"]
NAMES += ["MAU", "MOT", "Caller phone"]  # these look like the names of other tiers
WORDS = ["yes", "no", "well", "I", "the", "bus", "Paris", "été", "nan", "42", "music", "да", "uh"]
WORDS += ["okay", "Yeah", "A4", "NA", "Attention"]  # these look like labels
EVENTS = ["[noise]", "{breath}", "<unk>", "(laughs)", "((coughs))", "(.)", "(0.4)", "[BLANK_AUDIO]"]


class Turn(NamedTuple):
    speaker: str
    start: int
    words: list[str]
    by_machine: str  # with events
    by_hand: str  # with overlaps and lengthening too


@st.composite
def dialogs(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=3, unique=True))
    speakers = names * 2 + draw(st.lists(st.sampled_from(names), max_size=4))
    turns = []
    for number, speaker in enumerate(speakers):
        words = draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=7))
        by_hand = [
            word.replace("well", draw(st.sampled_from(["we::ll", "°well°"]))) for word in words
        ]
        first = draw(st.integers(0, len(words)))
        if (
            words[first:] not in ([], ["music"], ["music", "42"])
            and "music" not in words[first : first + 1]
        ):
            opening, closing = draw(st.sampled_from([("[", "]"), ("⌈", "⌉"), ("[", "")]))
            by_hand[first] = opening + by_hand[first]
            by_hand[-1] += closing
        at, event = draw(st.integers(0, first)), draw(st.sampled_from(["", *EVENTS]))
        texts = (" ".join([*text[:at], event, *text[at:]]).strip() for text in (words, by_hand))
        turns.append(Turn(speaker, 10 * number + 1, words, *texts))
    return turns


def clock(seconds, fraction=""):
    return f"00:{seconds // 60:02}:{seconds % 60:02}{fraction}"


def lines(layout, by="by_hand"):
    def write(turns):
        return "".join(
            layout.format(
                name=t.speaker,
                nfd=unicodedata.normalize("NFD", t.speaker),
                text=getattr(t, by),
                escaped=escape(getattr(t, by)),
                number=number,
                start=t.start,
                end=t.start + 5,
                short=f"{t.start // 60}:{t.start % 60:02}",
                clock=clock(t.start),
                span=f"{clock(t.start, '.000')} --> {clock(t.start + 5, '.000')}",
            )
            for number, t in enumerate(turns, 1)
        )

    return write


def wrapped(turns):
    return "".join(
        f"{t.speaker}: {t.by_hand}\n".replace(" the ", "\nthe ").replace(":\n", ": ") for t in turns
    )


def highlighted(turns):
    cues = []
    for t in turns:
        for at in range(len(t.words)):
            text = " ".join(f"<u>{w}</u>" if n == at else w for n, w in enumerate(t.words))
            cues.append(
                f"{clock(t.start + at, ',000')} --> {clock(t.start + at + 1, ',000')}\n[{t.speaker}]: {text}\n"
            )
    return "\n".join(f"{number}\n{cue}" for number, cue in enumerate(cues, 1))


def table(delimiter, by_word=False):
    def write(turns):
        writer = csv.writer(file := io.StringIO(), delimiter=delimiter)
        writer.writerow(["Speaker", "Start (ms)", "End (ms)", "word" if by_word else "Text"])
        for t in turns:
            for at, text in enumerate(t.words if by_word else [t.by_hand]):
                writer.writerow([t.speaker, 1000 * (t.start + at), 1000 * (t.start + at + 1), text])
        return file.getvalue()

    return write


def whisper(turns, by_word=False):
    segments = []
    for t in turns:
        words = [
            {"word": w, "start": t.start, "end": t.start + 1, "speaker": t.speaker} for w in t.words
        ]
        segment = {"start": t.start, "end": t.start + 5, "text": t.by_machine}
        segments.append(segment | ({"words": words} if by_word else {"speaker": t.speaker}))
    return json.dumps({"segments": segments})


def tiers(turns, by_word):
    intervals = {t.speaker: [] for t in turns}
    for t in turns:
        for at, text in enumerate(t.words if by_word else [t.by_hand]):
            intervals[t.speaker].append((t.start + at, t.start + at + 1, text))
    return intervals


def textgrid(turns, by_word=False):
    text = 'File type = "ooTextFile"\nObject class = "TextGrid"\n0\n999\n<exists>\n'
    text += f"{len(tiers(turns, by_word))}\n"
    for name, intervals in tiers(turns, by_word).items():
        text += f'"IntervalTier"\n"{name}{" - words" * by_word}"\n0\n999\n{len(intervals)}\n'
        text += "".join(f'{start}\n{end}\n"{label}"\n' for start, end, label in intervals)
    return text


def elan(turns, by_word=False):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(120))
    text = f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>"
    for name, intervals in tiers(turns, by_word).items():
        text += f"<TIER TIER_ID={quoteattr(name)}>"
        for start, end, label in intervals:
            links = f'ANNOTATION_ID="a{start}" TIME_SLOT_REF1="t{start}" TIME_SLOT_REF2="t{end}"'
            value = f"<ANNOTATION_VALUE>{escape(label)}</ANNOTATION_VALUE>"
            text += f"<ANNOTATION><ALIGNABLE_ANNOTATION {links}>{value}</ALIGNABLE_ANNOTATION></ANNOTATION>"
        text += "</TIER>"
    return text + "</ANNOTATION_DOCUMENT>"


def transcriber(turns):
    keys = {name: f"s{number}" for number, name in enumerate({t.speaker: 0 for t in turns})}
    speakers = "".join(
        f'<Speaker id="{key}" name={quoteattr(name)}/>' for name, key in keys.items()
    )
    body = "".join(
        f'<Turn speaker="{keys[t.speaker]}" startTime="{t.start}">{escape(t.by_hand)}</Turn>'
        for t in turns
    )
    return f"<Trans><Speakers>{speakers}</Speakers><Section>{body}</Section></Trans>"


def unspaced(turns):
    """For NIST's formats, whose names hold no space."""
    return [t._replace(speaker=t.speaker.replace(" ", "_")) for t in turns]


def ctm(turns):
    return "".join(
        f"c {t.speaker} {t.start + n}.0 0.9 {w}\n"
        for t in turns
        for n, w in enumerate(t.by_machine.split())
    )


LAYOUTS = {
    "colon.txt": lines("{name}: {text}\n"),
    "french.txt": lines("{nfd} : {text}\r\n\r\n"),
    "wide.txt": lines("{name}：{text}\n"),
    "tab.txt": lines("{name}\t{text}\n"),
    "dash.txt": lines("{name} - {text}\n"),
    "wrapped.txt": wrapped,
    "numbered.txt": lines("{number:02} {name}: {text}\n"),
    "stamped.txt": lines("{clock} {name}: {text}\n"),
    "bracketed.txt": lines("[{short}] {name}: {text}\n"),
    "own-line.txt": lines("{name}:\n{text}\n"),
    "otter.txt": lines("{name}  {short}\n{text}\n\n"),
    "teams.txt": lines("{name} {short}\n{text}\n"),
    "rev.txt": lines("{name} ({clock}):\n{text}\n\n"),
    "rev-inline.txt": lines("{name}: {short} {text}\n\n"),
    "zoom.txt": lines("[{name}] {clock}\n{text}\n\n"),
    "export.txt": lines("{name}\t{start}.0\t{end}.0\t{text}\n"),
    "table.txt": table("\t"),
    "table.csv": table(","),
    "words.csv": table(";", by_word=True),
    "colon.srt": lines("{number}\n{span}\n{name}: {text}\n\n", "by_machine"),
    "highlighted.srt": highlighted,
    "zoom.vtt": lambda turns: "WEBVTT\n\n" + lines("{number}\n{span}\n{name}: {escaped}\n\n", "by_machine")(turns),
    "teams.vtt": lambda turns: "WEBVTT\n\n" + lines("{span}\n<v {name}>{escaped}</v>\n\n", "by_machine")(turns),
    "segments.json": whisper,
    "words.json": lambda turns: whisper(turns, by_word=True),
    "turns.jsonl": lambda turns: "".join(json.dumps({"speaker": t.speaker, "text": t.by_hand}) + "\n" for t in turns),
    "turns.TextGrid": textgrid,
    "words.TextGrid": lambda turns: textgrid(turns, by_word=True),
    "turns.eaf": elan,
    "words.eaf": lambda turns: elan(turns, by_word=True),
    "turns.trs": transcriber,
    "turns.stm": lines("c 1 {name} {start}.0 {end}.0 <o,f0> {text}\n", "by_machine"),
    "words.ctm": ctm,
    "turns.cha": lambda turns: "@Begin\n" + "".join(f"*{t.speaker}:\t{' '.join(t.words)}\n" for t in turns),
    "turns.conllu": lambda turns: "".join(conllu(f"# speaker = {t.speaker}", *((n, w, "_") for n, w in enumerate(t.words, 1))) for t in turns),
    "turns.vrt": lambda turns: f"{VRT_HEADER} -->\n" + "".join(f"<u speaker=\"{t.speaker}\" text=\"\">\n" + "\n".join(t.words) + "\n</u>\n" for t in turns),
    "words.tsv": lambda turns: f"{TSV_HEADER}\n" + "".join(f"a\t{n}\t{t.speaker}\t\t\t{w}\tX\t\t\n" for n, t in enumerate(turns) for w in t.words),
}  # fmt: skip


@pytest.fixture(scope="module")
def cutter(config):
    return Cutter(config.study_defaults.tokeniser, config.marks)


@pytest.mark.parametrize("name", LAYOUTS)
@settings(max_examples=25)
@given(dialogs())
def test_each_spoken_word_comes_back_once_with_its_speaker(
    config, cutter, tmp_path_factory, name, turns
):
    turns = unspaced(turns) if name.endswith(("stm", "ctm", "cha")) else turns
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(LAYOUTS[name](turns).encode())
    cuts = Inputs([path], Options(), config.marks).cuts(cutter)
    read = [(cut.turn.speaker, word) for cut in cuts for word in cut.words]
    assert read == [(turn.speaker, word) for turn in turns for word in turn.words], path.read_text()


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), min_size=1, max_size=12))
def test_lines_with_no_label_lose_no_word(config, cutter, tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "plain.txt"
    path.write_text("".join(" ".join(words) + "\n" for words in lines))
    cuts = Inputs([path], Options(), config.marks).cuts(cutter)
    assert [word for cut in cuts for word in cut.words] == [w for words in lines for w in words]
