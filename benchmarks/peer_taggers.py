"""Other people's taggers, trained on our sentences. Needs `pip install ".[peers]"`.

Each `train_*` saves a model under a folder; each `load_*` returns a function from lists of words
to lists of tags. All work on one thread, from forms and tags alone.
"""

import random
from collections.abc import Callable
from pathlib import Path

from lexadapt.corpus.sentence import Sentence, count_words
from lexadapt.vectors.space import Space

Tag = Callable[[list[list[str]]], list[list[str]]]


def _udpipe_sentence(forms: list[str], tags: list[str] | None = None):
    from ufal import udpipe

    sentence = udpipe.Sentence()
    for position, form in enumerate(forms):
        word = sentence.addWord(form)
        if tags:
            word.upostag = tags[position]
    return sentence


def train_udpipe(sentences: list[Sentence], folder: Path) -> None:
    from ufal import udpipe

    train, error = udpipe.Sentences(), udpipe.ProcessingError()
    for sentence in sentences:
        train.push_back(_udpipe_sentence(sentence.forms, sentence.tags))
    options = "use_lemma=0;provide_lemma=0"
    model = udpipe.Trainer.train(
        "morphodita_parsito", train, udpipe.Sentences(), "none", options, "none", error
    )
    if error.occurred():
        raise RuntimeError(error.message)
    (folder / "model.udpipe").write_bytes(model)


def load_udpipe(folder: Path) -> Tag:
    from ufal import udpipe

    model = udpipe.Model.load(str(folder / "model.udpipe"))

    def tag_one(forms: list[str]) -> list[str]:
        sentence = _udpipe_sentence(forms)
        model.tag(sentence, model.DEFAULT)
        return [word.upostag for word in sentence.words[1:]]

    return lambda sentences: [tag_one(forms) for forms in sentences]


def train_spacy(sentences: list[Sentence], folder: Path, vectors: Space | None = None) -> None:
    """The default tagger of a blank pipeline, with or without our word2vec vectors."""
    import spacy
    from spacy.pipeline.tagger import DEFAULT_TAGGER_MODEL
    from spacy.tokens import Doc
    from spacy.training import Example
    from spacy.vectors import Vectors

    spacy.util.fix_random_seed(1)
    nlp = spacy.blank("fr")
    model = DEFAULT_TAGGER_MODEL | {"tok2vec": dict(DEFAULT_TAGGER_MODEL["tok2vec"])}
    if vectors:
        keys = [nlp.vocab.strings.add(word) for word in vectors.words]
        table = Vectors(strings=nlp.vocab.strings, data=vectors.matrix, keys=keys, attr="LOWER")
        nlp.vocab.vectors = table
        model["tok2vec"]["pretrained_vectors"] = True
    nlp.add_pipe("tagger", config={"model": model})
    examples = [
        Example.from_dict(Doc(nlp.vocab, words=s.forms), {"words": s.forms, "tags": s.tags})
        for s in sentences
    ]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(round(20 * (10_000 / count_words(sentences)) ** 0.4)):
        random.shuffle(examples)
        for batch in spacy.util.minibatch(examples, 16):
            nlp.update(batch, sgd=optimizer, drop=0.2)
    nlp.to_disk(folder)


def load_spacy(folder: Path) -> Tag:
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(folder)

    def tag(sentences: list[list[str]]) -> list[list[str]]:
        docs = nlp.pipe((Doc(nlp.vocab, words=forms) for forms in sentences), batch_size=256)
        return [[token.tag_ for token in doc] for doc in docs]

    return tag


XLMR = "FacebookAI/xlm-roberta-base"


def _encode(tokenizer, sentences: list[list[str]]):
    """The batch, and a mask of the first piece of each word."""
    import torch

    batch = tokenizer(sentences, is_split_into_words=True, padding=True, return_tensors="pt")
    pieces = [batch.word_ids(row) for row in range(len(sentences))]
    first = [[w is not None and w != ids[i - 1] for i, w in enumerate(ids)] for ids in pieces]
    return batch, torch.tensor(first)


def train_xlmr(sentences: list[Sentence], folder: Path) -> None:
    import torch
    import transformers

    transformers.set_seed(1)
    tags = sorted({tag for sentence in sentences for tag in sentence.tags})
    tokenizer = transformers.AutoTokenizer.from_pretrained(XLMR)
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        XLMR, id2label=dict(enumerate(tags))
    )
    model.roberta.embeddings.word_embeddings.requires_grad_(False)  # 70% of the weights
    ordered = sorted(sentences, key=lambda sentence: len(sentence.forms))
    batches = [ordered[start : start + 8] for start in range(0, len(ordered), 8)]
    epochs = max(3, round(8 * (10_000 / count_words(sentences)) ** 0.5))
    steps = epochs * len(batches)
    optimizer = torch.optim.AdamW(
        [p for p in model.parameters() if p.requires_grad], 8e-5, fused=True
    )
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    model.train()
    for _ in range(epochs):
        for group in random.sample(batches, len(batches)):
            batch, first = _encode(tokenizer, [sentence.forms for sentence in group])
            gold = torch.tensor([tags.index(tag) for sentence in group for tag in sentence.tags])
            torch.nn.functional.cross_entropy(model(**batch).logits[first], gold).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def load_xlmr(folder: Path) -> Tag:
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForTokenClassification.from_pretrained(folder).eval()

    @torch.inference_mode()
    def tag(sentences: list[list[str]]) -> list[list[str]]:
        order = sorted(range(len(sentences)), key=lambda i: len(sentences[i]))
        tagged = {}
        for start in range(0, len(order), 32):
            rows = order[start : start + 32]
            batch, first = _encode(tokenizer, [sentences[i] for i in rows])
            for i, best, mask in zip(rows, model(**batch).logits.argmax(-1), first, strict=True):
                tagged[i] = [model.config.id2label[label] for label in best[mask].tolist()]
        return [tagged[i] for i in range(len(sentences))]

    return tag
