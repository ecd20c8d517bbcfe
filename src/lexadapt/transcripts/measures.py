"""`lexadapt measure`: what people count in speech, for each recording and speaker."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from pathlib import Path

from lexadapt.corpus.layer_names import FEATS, FILLER, FLUENT, FRAGMENT, LEMMA, RETRACED
from lexadapt.io.folders import from_each
from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.chat.mor import COMMA, items
from lexadapt.transcripts.chat.utterances import Utterance, check_layers, utterances
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs

COLUMNS = (
    *("file", "recording", "speaker", "utterances", "words", "morphemes", "mlu_words"),
    *("mlu_morphemes", "lemmas", "mattr", "fillers_per_100", "retraced_per_100"),
    *("fragments_per_100", "excluded_utterances", "utterances_by"),
)
_WINDOW = 50  # words, of the moving-average type-token ratio
_NOT_FOR_MLU = "[+ mlue]"
_WITH_MORPHEMES = ("en",)  # the languages whose morphemes CLAN's rules are made for

Row = tuple[str | float | None, ...]


class _MovingRatio:
    """The mean share of distinct words in each window (Covington and McFall, 2010)."""

    def __init__(self) -> None:
        self._window: deque[str] = deque()
        self._counts = Counter[str]()
        self._distinct = self._windows = 0

    def add(self, word: str) -> None:
        self._window.append(word)
        self._counts[word] += 1
        if len(self._window) == _WINDOW:
            self._distinct += len(self._counts)
            self._windows += 1
            self._counts[oldest := self._window.popleft()] -= 1
            if not self._counts[oldest]:
                del self._counts[oldest]

    def value(self) -> float | None:
        return _ratio(self._distinct, _WINDOW * self._windows)


class _Speaker:
    """MLU leaves out the utterances that CLAN does. The other measures take all."""

    def __init__(self) -> None:
        self._utterances = self._excluded = self._words = self._morphemes = 0
        self._by_disfluency, self._lemmas = Counter[str](), set[str]()
        self._variety, self._is_coded = _MovingRatio(), False

    def add(self, utterance: Utterance, language: str | None) -> None:
        words = [item for item in items(utterance, language) if item.text != COMMA]
        if utterance.is_unclear or _NOT_FOR_MLU in utterance.turn.codes:
            self._excluded += 1
        elif words:
            self._utterances += 1
            self._words += len(words)
            self._morphemes += sum(item.morphemes for item in words)
        self._lemmas.update(lemma.lower() for item in words for lemma in item.lemmas)
        for said in utterance.said:
            if said.word.is_word and not said.word.is_excluded:
                self._by_disfluency[said.disfluency] += 1
                if said.disfluency == FLUENT:
                    self._variety.add((said.word.replacement or said.word.text).lower())
        self._is_coded = utterance.turn.is_utterance

    def row(self, language: str | None) -> Row:
        has_morphemes, counts = language in _WITH_MORPHEMES, self._by_disfluency
        return (
            self._utterances,
            self._words,
            self._morphemes if has_morphemes else None,
            _ratio(self._words, self._utterances),
            _ratio(self._morphemes, self._utterances) if has_morphemes else None,
            len(self._lemmas),
            self._variety.value(),
            *(_ratio(100 * counts[kind], counts[FLUENT]) for kind in (FILLER, RETRACED, FRAGMENT)),
            self._excluded,
            "transcriber" if self._is_coded else "model",
        )


def _ratio(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None


def measured(inputs: Inputs, cutter: Cutter, model: Bundle) -> Iterator[Row]:
    """Yields the cells of `COLUMNS`."""
    language = model.predictor.language

    def of_file(file: Path) -> Iterator[Row]:
        speakers: dict[tuple[str | None, ...], _Speaker] = defaultdict(_Speaker)
        with inputs.open(file) as transcript:
            check_layers(model, [LEMMA, FEATS], transcript.format == "chat", "`measure`")
            for utterance in utterances(inputs.cut_all(transcript, cutter), cutter, model):
                turn = utterance.turn
                speakers[turn.file, turn.recording, turn.speaker].add(utterance, language)
        return (key + speaker.row(language) for key, speaker in speakers.items())

    if len(inputs.files) > 1:
        inputs.check_all()
    return from_each(inputs.files, of_file)
