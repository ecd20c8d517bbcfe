import io
import json
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors
from helpers import FIXTURES, SAMPLE, TINY
from lexadapt.taggers.systems import SYSTEMS

import lexadapt
from lexadapt import LexadaptError
from lexadapt.core import archive
from lexadapt.models.build import fit_model

each_system = pytest.mark.parametrize("system", SYSTEMS)
each_format = pytest.mark.parametrize("version", range(1, archive.FORMAT_VERSION + 1))


def forms(sentences):
    return [sentence.forms for sentence in sentences]


def rewritten(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            content = old.read(member)
            new.writestr(member, change(content) if member.endswith(name) else content)
    return target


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
        fit_model(system, calls[:30], lexicon, config, seed).save(tmp_path / "model")
        return (tmp_path / "model").read_bytes()

    assert stored(1) == stored(1)
    assert (stored(1) != stored(2)) == SYSTEMS[system].seeded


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


def test_training_on_pairs_and_gensim_vectors():
    vectors = KeyedVectors(2)
    vectors.add_vectors(["Le", "chat", "chien"], [[1, 0], [0, 1], [0.1, 1]])
    model = lexadapt.train([[("le", "D"), ("chat", "N")]] * 50, vectors, system="nn-er-aer")
    assert model.tag([["le", "chien"]]) == [["D", "N"]]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda tag: tag(["a whole sentence"]), "must be a list of words"),
        (lambda tag: tag([["a"] * 10_001]), "limit of 10,000"),
        (lambda _: lexadapt.train([["le", "chat"]], system="crf"), r"not a \(word, tag\) pair"),
        (lambda _: lexadapt.train([], system="crf"), "no tagged word"),
        (lambda _: lexadapt.train(SAMPLE / "dev.txt"), "bilstm needs vectors"),
        (lambda _: lexadapt.train(SAMPLE / "dev.txt", system="svm"), "unknown system 'svm'"),
        (lambda _: lexadapt.load(FIXTURES / "format1" / "calls.vectors"), "not a model file"),
    ],
)
def test_misuse_gets_a_message(models, call, message):
    with pytest.raises(LexadaptError, match=message):
        call(lexadapt.Model(models["crf"]).tag)
