"""UDPipe 1 and spaCy with lemmas, features and a parse, for the experiment `peers_layers`."""

import random
from pathlib import Path
from typing import Any

from lexadapt import Plugin

Record = dict[str, list[Any]]


class _Pipeline(Plugin):
    learns_layers = True

    def fit(self, sentences: list[list[tuple[str, str]]], folder: Path) -> None:
        raise ValueError("this plug-in needs the layers lemma, feats and parse")

    def tag(self, sentences: list[list[str]]) -> list[list[str]]:
        return [record["tags"] for record in self.annotate(sentences)]


class Udpipe(_Pipeline):
    """UDPipe's default tagger and parser."""

    label = "UDPipe 1"
    seeded = False

    def fit_layers(self, sentences: list[Record], folder: Path) -> None:
        from ufal import udpipe

        train, error = udpipe.Sentences(), udpipe.ProcessingError()
        for record in sentences:
            sentence = udpipe.Sentence()
            for at, form in enumerate(record["words"]):
                word = sentence.addWord(form)
                word.upostag, word.lemma = record["tags"][at], record["lemma"][at] or form
                word.feats = (record["feats"][at] or "").strip("_")
            for at, head in enumerate(record["head"]):
                sentence.setHead(at + 1, head, record["deprel"][at])
            train.push_back(sentence)
        # By default it refuses a sentence with two roots, which dropping punctuation can leave.
        model = udpipe.Trainer.train(
            "morphodita_parsito", train, udpipe.Sentences(), "none", "", _parser(sentences), error
        )
        if error.occurred():
            raise RuntimeError(error.message)
        (folder / "model.udpipe").write_bytes(model)

    def load(self, folder: Path) -> None:
        from ufal import udpipe

        self.model = udpipe.Model.load(str(folder / "model.udpipe"))

    def annotate(self, sentences: list[list[str]]) -> list[Record]:
        return list(map(self._annotate_one, sentences))

    def _annotate_one(self, forms: list[str]) -> Record:
        from ufal import udpipe

        sentence = udpipe.Sentence()
        for form in forms:
            sentence.addWord(form)
        self.model.tag(sentence, self.model.DEFAULT)
        self.model.parse(sentence, self.model.DEFAULT)
        words = list(sentence.words)[1:]
        return {
            "tags": [word.upostag for word in words],
            "lemma": [word.lemma for word in words],
            "feats": [word.feats or "_" for word in words],
            "head": [word.head for word in words],
            "deprel": [word.deprel for word in words],
        }


def _parser(sentences: list[Record]) -> str:
    has_one_root = all(record["head"].count(0) == 1 for record in sentences)
    return f"single_root={int(has_one_root)}"


class Spacy(_Pipeline):
    """What `spacy init config` gives on a CPU, with the study's word vectors."""

    label = "spaCy+vectors"
    needs_vectors = True

    def fit_layers(self, sentences: list[Record], folder: Path) -> None:
        import spacy
        from spacy.cli.init_config import init_config
        from spacy.training import Example
        from spacy.vectors import Vectors

        spacy.util.fix_random_seed(self.seed)
        parts = ["morphologizer", "trainable_lemmatizer", "parser"]
        config = init_config(lang="xx", pipeline=parts, optimize="efficiency")
        config["components"]["tok2vec"]["model"]["embed"]["include_static_vectors"] = True
        # Its defaults drop labels that a small corpus has only a few times.
        config["components"]["parser"]["min_action_freq"] = 1
        config["components"]["trainable_lemmatizer"]["min_tree_freq"] = 1
        config["components"]["trainable_lemmatizer"]["top_k"] = 5
        nlp = spacy.util.load_model_from_config(config, auto_fill=True)
        keys = list(map(nlp.vocab.strings.add, self.vectors.index_to_key))
        table = Vectors(
            strings=nlp.vocab.strings, data=self.vectors.vectors, keys=keys, attr="LOWER"
        )
        nlp.vocab.vectors = table
        examples = [Example.from_dict(_doc(nlp, s["words"]), _gold(s)) for s in sentences]
        optimizer = nlp.initialize(lambda: examples)
        words = sum(len(record["words"]) for record in sentences)
        for _ in range(round(30 * (10_000 / words) ** 0.6)):  # as many epochs as `bilstm` has
            random.shuffle(examples)
            for batch in spacy.util.minibatch(examples, 16):
                nlp.update(batch, sgd=optimizer, drop=0.2)
        nlp.to_disk(folder)

    def load(self, folder: Path) -> None:
        import spacy

        self.nlp = spacy.load(folder)

    def annotate(self, sentences: list[list[str]]) -> list[Record]:
        docs = self.nlp.pipe((_doc(self.nlp, forms) for forms in sentences), batch_size=256)
        return [
            {
                "tags": [token.pos_ or "X" for token in doc],
                "lemma": [token.lemma_ for token in doc],
                "feats": [_features(str(token.morph)) for token in doc],
                "head": [0 if token.head == token else token.head.i + 1 for token in doc],
                "deprel": [token.dep_.lower() for token in doc],
            }
            for doc in docs
        ]


def _doc(nlp: Any, words: list[str]) -> Any:
    """Returns one sentence, which its parser may not cut."""
    from spacy.tokens import Doc

    return Doc(nlp.vocab, words=words, sent_starts=[at == 0 for at in range(len(words))])


def _gold(record: Record) -> Record:
    return {
        "words": record["words"],
        "pos": record["tags"],
        "lemmas": [lemma or "" for lemma in record["lemma"]],
        "morphs": [(features or "").strip("_") for features in record["feats"]],
        "heads": [head - 1 if head else at for at, head in enumerate(record["head"])],
        "deps": [
            name if head else "ROOT"
            for name, head in zip(record["deprel"], record["head"], strict=True)
        ],
    }


def _features(morph: str) -> str:
    """UD sorts them without regard to case, and spaCy with."""
    return "|".join(sorted(morph.split("|"), key=str.lower)) or "_"
