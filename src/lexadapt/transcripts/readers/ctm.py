"""CTM: a word a line, with its times. It marks no turns, so a pause ends one."""

from collections.abc import Iterator

from lexadapt.io.files import line_error
from lexadapt.transcripts.joining import LONGEST_TURN, PAUSE_S
from lexadapt.transcripts.times import in_order_of_time, seconds
from lexadapt.transcripts.turn import RawTurn, Source, TimedWord


def read(source: Source) -> Iterator[RawTurn]:
    return in_order_of_time(source.path, _turns(source))


def _turns(source: Source) -> Iterator[tuple[str, RawTurn]]:
    words: list[TimedWord] = []
    opened = (0, "", "")

    def turn() -> tuple[str, RawTurn]:
        line, recording, channel = opened
        text, start, end = " ".join([word.text for word in words]), words[0].start, words[-1].end
        return channel, RawTurn(
            str(source.path), line, text, channel, start, end, tuple(words), recording
        )

    for number, recording, channel, word in _words(source):
        if words and (
            (recording, channel) != opened[1:]
            or word.start - words[-1].end > PAUSE_S
            or word.start < words[-1].start
            or len(words) == LONGEST_TURN
        ):
            yield turn()
            words = []
        if not words:
            opened = (number, recording, channel)
        words.append(word)
    if words:
        yield turn()


def _words(source: Source) -> Iterator[tuple[int, str, str, TimedWord]]:
    """Yields the words with their places and times. Of several alternatives, the first is taken."""
    is_alternative = False
    for number, line in source.lines():
        if not (cells := line.split()) or cells[0].startswith(";;"):
            continue
        if len(cells) < 5:
            raise line_error(source.path, number, "CTM has: recording channel start duration word")
        if cells[4] in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            is_alternative = cells[4] == "<ALT>"
        elif is_alternative:
            source.skipped["word(s) of a further alternative"] += 1
        elif cells[4] != "@":
            start = seconds(cells[2], source.path, number)
            end = round(start + seconds(cells[3], source.path, number), 6)
            yield number, cells[0], cells[1], TimedWord(cells[4], start, end)
