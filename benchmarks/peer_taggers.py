"""UDPipe 1 and spaCy as plug-ins, for the experiment `peers`. Needs `pip install ".[peers]"`."""

import random
from pathlib import Path

from lexadapt import Plugin


def _udpipe_sentence(forms: list[str], tags: list[str] | None = None):
    from ufal import udpipe

    sentence = udpipe.Sentence()
    for position, form in enumerate(forms):
        word = sentence.addWord(form)
        if tags:
            word.upostag = tags[position]
    return sentence


class Udpipe(Plugin):
    label = "UDPipe 1"
    seeded = False

    def fit(self, sentences: list[list[tuple[str, str]]], folder: Path) -> None:
        from ufal import udpipe

        train, error = udpipe.Sentences(), udpipe.ProcessingError()
        for sentence in sentences:
            train.push_back(_udpipe_sentence(*map(list, zip(*sentence, strict=True))))
        options = "use_lemma=0;provide_lemma=0"
        model = udpipe.Trainer.train(
            "morphodita_parsito", train, udpipe.Sentences(), "none", options, "none", error
        )
        if error.occurred():
            raise RuntimeError(error.message)
        (folder / "model.udpipe").write_bytes(model)

    def load(self, folder: Path) -> None:
        from ufal import udpipe

        self.model = udpipe.Model.load(str(folder / "model.udpipe"))

    def tag(self, sentences: list[list[str]]) -> list[list[str]]:
        return list(map(self._tag_one, sentences))

    def _tag_one(self, forms: list[str]) -> list[str]:
        sentence = _udpipe_sentence(forms)
        self.model.tag(sentence, self.model.DEFAULT)
        return [word.upostag for word in sentence.words[1:]]


class Spacy(Plugin):
    """The default tagger of a blank pipeline."""

    label = "spaCy"

    def fit(self, sentences: list[list[tuple[str, str]]], folder: Path) -> None:
        import spacy
        from spacy.pipeline.tagger import DEFAULT_TAGGER_MODEL
        from spacy.tokens import Doc
        from spacy.training import Example
        from spacy.vectors import Vectors

        spacy.util.fix_random_seed(self.seed)
        nlp = spacy.blank("xx")
        model = DEFAULT_TAGGER_MODEL | {"tok2vec": dict(DEFAULT_TAGGER_MODEL["tok2vec"])}
        if self.vectors:
            strings = nlp.vocab.strings
            keys = list(map(strings.add, self.vectors.index_to_key))
            table = Vectors(strings=strings, data=self.vectors.vectors, keys=keys, attr="LOWER")
            nlp.vocab.vectors = table
            model["tok2vec"]["pretrained_vectors"] = True
        nlp.add_pipe("tagger", config={"model": model})
        columns = (map(list, zip(*sentence, strict=True)) for sentence in sentences)
        examples = [
            Example.from_dict(Doc(nlp.vocab, words=words), {"words": words, "tags": tags})
            for words, tags in columns
        ]
        optimizer = nlp.initialize(lambda: examples)
        for _ in range(round(20 * (10_000 / sum(map(len, sentences))) ** 0.4)):
            random.shuffle(examples)
            for batch in spacy.util.minibatch(examples, 16):
                nlp.update(batch, sgd=optimizer, drop=0.2)
        nlp.to_disk(folder)

    def load(self, folder: Path) -> None:
        import spacy

        self.nlp = spacy.load(folder)

    def tag(self, sentences: list[list[str]]) -> list[list[str]]:
        from spacy.tokens import Doc

        docs = (Doc(self.nlp.vocab, words=forms) for forms in sentences)
        return [[token.tag_ for token in doc] for doc in self.nlp.pipe(docs, batch_size=256)]


class SpacyWithVectors(Spacy):
    label = "spaCy+vectors"
    needs_vectors = True
