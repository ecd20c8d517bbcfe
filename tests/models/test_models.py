import io
import json
import zipfile

import numpy as np
import pytest
from helpers import FIXTURES, SAMPLE, SYSTEMS, TINY, changed, error_of, fitted, rewritten, sentence

import lexadapt
from lexadapt import LexadaptError
from lexadapt.io import archive

each_system = pytest.mark.parametrize("system", SYSTEMS)
each_format = pytest.mark.parametrize("version", range(1, archive.FORMAT_VERSION + 1))


def forms(sentences):
    return [sentence.forms for sentence in sentences]


@each_system
def test_every_system_learns(models, unseen_calls, system):
    tagged = models[system].predictor.tag(forms(unseen_calls)).tags
    right = np.concatenate([s.tags for s in unseen_calls]) == np.concatenate(tagged)
    assert right.mean() > 0.55  # the commonest tag alone gets 0.2


@each_system
def test_a_moved_model_tags_as_before(models, unseen_calls, tmp_path, system):
    models[system].save(tmp_path / "a")
    model = lexadapt.load((tmp_path / "a").rename(tmp_path / "modèle déplacé"))
    assert model.system == system
    assert model.tag(forms(unseen_calls)) == models[system].predictor.tag(forms(unseen_calls)).tags


@each_system
def test_a_seed_gives_the_same_model_and_another_seed_another(
    calls, lexicon, config, tmp_path, system
):
    def stored(seed):
        fitted(system, calls[:30], lexicon, config, seed).save(tmp_path / "model")
        return (tmp_path / "model").read_bytes()

    assert stored(1) == stored(1)
    assert (stored(1) != stored(2)) == (system != "crf")


@each_system
def test_odd_sentences(models, system):
    tag = lexadapt.Model(models[system]).tag
    assert tag([]) == [] and tag([[], []]) == [[], []]
    assert [len(tags) for tags in tag([["中文", "🙂", ""], [], ["nan"]])] == [3, 0, 1]
    [plain], [marked] = tag([["is", "it", "on"]]), tag([["is", ",", "it", "on", "?!"]])
    assert marked == [plain[0], "PUNCT", *plain[1:], "PUNCT"]
    assert tag([["it", "’s", "cafe\u0301"]]) == tag([["it", "'s", "café"]])


@each_format
@each_system
def test_stored_models_of_every_release_still_tag(version, system):
    folder = FIXTURES / f"format{version}"
    expected = json.loads((folder / "expected.json").read_text())
    assert lexadapt.load(folder / f"{system}.model").tag(expected["sentences"]) == expected[system]


@each_format
def test_stored_vectors_of_every_release_still_train(version):
    vectors = FIXTURES / f"format{version}" / "calls.vectors"
    model = lexadapt.train(SAMPLE / "train.txt", vectors, config=TINY)
    assert model.tag([["the", "printer"]]) == [["DET", "NOUN"]]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:500] + bytes([content[500] ^ 1]) + content[501:],
    ],
)
def test_a_damaged_model_says_so(tmp_path, damage):
    (tmp_path / "m").write_bytes(damage((FIXTURES / "format1" / "nn.model").read_bytes()))
    with pytest.raises(LexadaptError, match="m: damaged, or not a lexadapt model"):
        lexadapt.load(tmp_path / "m")


def test_a_newer_model_asks_for_an_upgrade(tmp_path):
    def newer(manifest):
        return json.dumps(json.loads(manifest) | {"format": archive.FORMAT_VERSION + 1})

    path = rewritten(FIXTURES / "format1" / "nn.model", tmp_path / "m", "lexadapt.json", newer)
    with pytest.raises(LexadaptError, match=r"newer lexadapt.*Upgrade"):
        lexadapt.load(path)


def test_a_pickled_array_is_refused(tmp_path):
    np.save(pickled := io.BytesIO(), np.array([{}], object), allow_pickle=True)
    source = FIXTURES / "format1" / "nn.model"
    path = rewritten(source, tmp_path / "m", "matrix.npy", lambda _: pickled.getvalue())
    with pytest.raises(LexadaptError, match="pickle"):
        lexadapt.load(path)


def test_a_failed_save_keeps_the_old_model(models, tmp_path, monkeypatch):
    def full_disk(*args, **kwargs):
        raise OSError(28, "No space left on device")

    (tmp_path / "m").write_text("old")
    monkeypatch.setattr(np, "save", full_disk)
    with pytest.raises(LexadaptError, match="No space left"):
        models["nn"].save(tmp_path / "m")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def array_of(change):
    def changed_file(content):
        np.save(file := io.BytesIO(), change(np.load(io.BytesIO(content))))
        return file.getvalue()

    return changed_file


@each_format
@each_system
@pytest.mark.parametrize(
    "change", [lambda a: a[: len(a) // 2], lambda a: a * np.float32("nan")], ids=["cut", "nan"]
)
def test_a_model_with_a_wrong_array_is_refused(tmp_path, version, system, change):
    of_bilstm = "head.1.bias.npy" if version < 5 else "enter.bias.npy"
    name = {"crf": "crfsuite.npy", "bilstm": of_bilstm}.get(system, "output_bias.npy")
    source = FIXTURES / f"format{version}" / f"{system}.model"
    with pytest.raises(LexadaptError, match="damaged"):
        lexadapt.load(rewritten(source, tmp_path / "m", name, array_of(change)))


def test_a_small_model_cannot_unpack_to_a_huge_one(tmp_path):
    source, padding = FIXTURES / "format1" / "nn.model", b" " * 50_000_000
    path = rewritten(
        source, tmp_path / "m", ".json", lambda text: text + padding, zipfile.ZIP_DEFLATED
    )
    with pytest.raises(LexadaptError, match="unpacks to over the limit"):
        lexadapt.load(path)


def test_a_collapsed_training_warns(calls, lexicon, config, caplog):
    fitted("nn", calls[:200], lexicon, config)
    assert "collapsed" not in caplog.text
    fitted("nn", calls[:200], lexicon, changed(config, window={"rate": 1e-9}))
    assert "training has collapsed" in caplog.text


def test_too_many_tags_are_refused_before_the_crf_sees_them(config):
    corpus = [sentence(f"w/T{number}") for number in range(5001)]
    with pytest.raises(LexadaptError, match="5,001 distinct tags pass the limit of 5,000"):
        fitted("crf", corpus, None, config)


def test_with_many_tags_the_crf_still_knows_the_words_that_it_saw(calls, unseen_calls, config):
    def fine(sentences):
        return [
            s._replace(tags=[f"{t}{f[-1:].lower()}" for f, t in zip(s.forms, s.tags, strict=True)])
            for s in sentences
        ]

    model = fitted("crf", fine(calls[:150]), None, changed(config, crf={"iterations": 30}))
    assert len(model.predictor.tags) > 100
    known = [
        s for s in fine(unseen_calls) if all(f.lower() in model.predictor.v_task for f in s.forms)
    ]
    assert error_of(model, known) < 0.1
