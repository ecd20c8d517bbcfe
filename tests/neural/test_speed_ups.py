"""What makes tagging faster changes no tag and no confidence."""

import multiprocessing

import numpy as np
import pytest
from helpers import MODEL

from lexadapt.models import workers
from lexadapt.models.bundle import Bundle
from lexadapt.taggers import memory


def test_a_row_is_computed_once_and_outlives_a_full_table(monkeypatch):
    monkeypatch.setattr(memory, "_MOST_BYTES", 3 * 4)
    asked = []
    rows = memory.RowMemory(lambda keys: asked.extend(keys) or np.array(keys)[:, None], width=1)
    calls = [[1, 2, 1], [2, 3], [3, 4], [5, 6, 7, 8], [1]]
    answers = [rows.look_up(keys) for keys in calls]
    assert [table[found, 0].tolist() for table, found in answers] == calls
    assert asked == [1, 2, 3, 4, 5, 6, 7, 8, 1]


@pytest.mark.parametrize("system", ["nn-er-aer", "bilstm"])
def test_what_was_tagged_before_makes_no_difference(system, calls, unseen_calls):
    fresh, used = (Bundle.load(MODEL.with_name(f"{system}.model")).predictor for _ in range(2))
    for sentence in calls[:200]:
        used.tag([sentence.forms])
    sentences = [sentence.forms for sentence in unseen_calls]
    assert used.tag(sentences, with_confidence=True) == fresh.tag(sentences, with_confidence=True)


def test_workers_give_the_same_output_and_then_end(run, write, calls, monkeypatch):
    path = write("a.txt", "".join(" ".join(sentence.forms) + "\n" for sentence in calls) * 6)
    alone = run("tag", MODEL, path, "--details", "--threads", 1)
    monkeypatch.setattr(workers, "_WORDS_BEFORE_WORKERS", 15_000)
    pools, make_pool = [], workers.worker_pool
    monkeypatch.setattr(workers, "worker_pool", lambda *a: pools.append(a) or make_pool(*a))
    assert run("tag", MODEL, path, "--details", "--threads", 2) == alone
    assert len(pools) == 1 and not multiprocessing.active_children()
