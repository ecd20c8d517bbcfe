"""What else a user may have: untagged speech, a treebank, an earlier model, a teacher."""

import json
import pickle
import shutil

import numpy as np
import pytest
import torch
from helpers import FIXTURES, SAMPLE, TINY, changed, error_of, fitted
from safetensors.torch import load_file, save_file

import lexadapt
from lexadapt.io import archive
from lexadapt.models.bundle import Bundle
from lexadapt.text.privacy import hashed
from lexadapt.vectors.lexicon import open_lexicon


def renamed(sentences, names):
    return [s._replace(tags=[names(tag) for tag in s.tags]) for s in sentences]


@pytest.mark.parametrize("with_text", [True, False])
def test_embed_learns_from_speech_with_or_without_text(run, write, written, with_text):
    cues = (f"{n}\n00:00:01,000 --> 00:00:02,000\nuh zorb [noise] it\n" for n in range(1, 99))
    options = ["--speech", write("a.srt", "\n".join(cues)), "--config", TINY, "-o", "v"]
    run("embed", *[written] * with_text, *options)
    lexicon = open_lexicon(write("a.srt", "").with_name("v"))
    assert lexicon.encoder and "zorb" in lexicon.contexts.words.index
    assert set(lexicon.space.index) & {"zorb", "noise", "00", "printer"} == {
        "zorb",
        *["printer"] * with_text,
    }


@pytest.mark.parametrize("system", ["bilstm", "crf"])
@pytest.mark.parametrize("names", [str, str.lower], ids=["same-tags", "other-tags"])
def test_a_treebank_helps_and_lends_no_tag(calls, unseen_calls, lexicon, config, system, names):
    config, speech = changed(config, bilstm={"rate": 0.03}), calls[:40]
    model = fitted(system, speech, lexicon, config, treebank=renamed(calls[40:400], names))
    assert set(model.predictor.tags) == {tag for sentence in speech for tag in sentence.tags}
    alone = fitted(system, speech, lexicon, config)
    assert error_of(model, unseen_calls) < 0.9 * error_of(alone, unseen_calls)


@pytest.mark.parametrize("version", range(1, archive.FORMAT_VERSION + 1))
def test_an_earlier_model_of_any_format_learns_a_new_tag(calls, config, version):
    earlier = Bundle.load(FIXTURES / f"format{version}" / "bilstm.model")
    speech = renamed(calls[:200], lambda tag: tag.replace("PRON", "PRO"))
    config = changed(config, bilstm={"adaptation_rate": 0.03})
    model = fitted("bilstm", speech, None, config, start_from=earlier)
    assert {"PRO", "PRON"} <= set(model.predictor.tags)
    assert model.predictor.tag([["it", "is"]]).tags[0][0] == "PRO"


def test_an_earlier_model_keeps_what_it_knew(models, calls, unseen_calls, lexicon, config):
    adapted = fitted("bilstm", calls[-10:], None, config, start_from=models["bilstm"])
    assert error_of(adapted, unseen_calls) < error_of(models["bilstm"], unseen_calls) + 0.05
    assert models["bilstm"].predictor.v_task.keys() < adapted.predictor.v_task.keys()


def test_a_teacher_learns_even_from_sentences_longer_than_it_reads(encoder, calls, config):
    config = changed(config, teacher={"encoder": str(encoder), "rate": 0.01})
    assert max(len(sentence.forms) for sentence in calls[:60]) > 8
    assert error_of(fitted("transformer", calls[:60], None, config), calls[:60]) < 0.2


def test_a_teacher_tags_a_turn_alike_alone_in_company_and_repeated(encoder, calls, config):
    config = changed(config, teacher={"encoder": str(encoder), "rate": 0.01})
    predictor = fitted("transformer", calls[:20], None, config).predictor
    turns = [sentence.forms for sentence in (*calls[:250], *calls[:10])]
    assert sum(map(len, turns)) > 1024  # several batches
    together = predictor.tag(turns, with_confidence=True)
    for turn, tags, confidence in zip(turns, together.tags, together.confidence, strict=True):
        alone = predictor.tag([turn], with_confidence=True)
        assert alone.tags == [tags] and alone.confidence[0] == pytest.approx(confidence, abs=1e-4)


def test_a_taught_model_has_met_the_untagged_words_and_needs_no_teacher(run, write, encoder):
    vectors, untagged = FIXTURES / "format2/calls.vectors", write("calls.txt", "the zorb is on\n")
    options = ["--teacher", encoder, "--untagged", untagged, "--treebank", SAMPLE / "test.txt"]
    run("train", SAMPLE / "dev.txt", "--vectors", vectors, "--config", TINY, "-o", "m", *options)
    model = Bundle.load(untagged.with_name("m"))
    assert (
        hashed("_zorb") in model.run.parts["learned"].values["affixes"]
        and model.category("zorb") == "W4"
    )
    assert untagged.with_name("m").stat().st_size < 500_000
    with pytest.raises(lexadapt.LexadaptError, match="cannot be loaded"):
        lexadapt.train(SAMPLE / "dev.txt", vectors, teacher=untagged.parent, untagged=untagged)


def as_teacher(folder, calls, config):
    config = changed(config, teacher={"encoder": str(folder), "rate": 0.01})
    return fitted("transformer", calls[:40], None, config)


def test_a_teacher_without_its_tokenizer_or_its_weights_is_refused(
    encoder, calls, config, tmp_path
):
    shutil.copytree(encoder, tmp_path / "bare", ignore=shutil.ignore_patterns("*token*"))
    with pytest.raises(lexadapt.LexadaptError, match="it has no tokenizer"):
        as_teacher(tmp_path / "bare", calls, config)
    weights = shutil.copytree(encoder, tmp_path / "renamed") / "model.safetensors"
    save_file({f"x.{name}": tensor.clone() for name, tensor in load_file(weights).items()}, weights)
    with pytest.raises(lexadapt.LexadaptError, match=r"lacks \d+ of its weights"):
        as_teacher(tmp_path / "renamed", calls, config)


def test_a_teacher_with_a_slow_tokenizer_learns(calls, config, tmp_path, write):
    import transformers

    letters = sorted({letter for sentence in calls for form in sentence.forms for letter in form})
    pieces = ["<s>", "</s>", "<pad>", "<unk>", *letters, *(f"{letter}</w>" for letter in letters)]
    vocabulary = write("vocab.json", json.dumps({piece: n for n, piece in enumerate(pieces)}))
    tokenizer = transformers.FlaubertTokenizer(str(vocabulary), str(write("merges.txt", "")))
    shape = transformers.FlaubertConfig(
        vocab_size=len(tokenizer), emb_dim=32, n_layers=1, n_heads=2
    )
    for part in (tokenizer, transformers.FlaubertModel(shape)):
        part.save_pretrained(tmp_path / "flaubert")
    assert not tokenizer.is_fast
    assert error_of(as_teacher(tmp_path / "flaubert", calls, config), calls[:40]) < 0.5


def test_a_stored_transformer_pickles_and_is_never_opened_from_a_pickle(
    encoder, calls, config, tmp_path
):
    model = as_teacher(encoder, calls, config)
    assert error_of(pickle.loads(pickle.dumps(model)), calls[:40]) == error_of(model, calls[:40])
    folder = model.run.parts["learned"].parts["folder"]
    position = folder.values["names"].index("model.safetensors")
    torch.save(load_file(encoder / "model.safetensors"), tmp_path / "weights")
    folder.values["names"][position] = "pytorch_model.bin"
    folder.arrays[str(position)] = np.fromfile(tmp_path / "weights", np.uint8)
    model.save(tmp_path / "m")
    with pytest.raises(lexadapt.LexadaptError, match="a pickle is never opened"):
        lexadapt.load(tmp_path / "m")


def test_an_adapted_model_lies_between_the_earlier_one_and_what_its_words_teach(
    models, calls, config
):
    def weights(model):
        return model.run.parts["learned"].parts["tag"].arrays["enter.weight"]

    speech, earlier = calls[400:450], models["bilstm"]
    free, halfway = (
        fitted(
            "bilstm",
            speech,
            None,
            changed(config, bilstm={"earlier_words": words}),
            start_from=earlier,
        )
        for words in (0, sum(len(s.forms) for s in speech))
    )
    assert abs(weights(free) - weights(earlier)).max() > 0.01
    assert weights(halfway) == pytest.approx((weights(free) + weights(earlier)) / 2, abs=1e-5)
