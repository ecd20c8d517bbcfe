import bz2
import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import yaml
from helpers import conllu, dump, snakemake

from lexadapt import LexadaptError
from lexadapt.written import download

BODY = conllu((1, "oui", "INTJ")).encode()
CHECKSUM = hashlib.sha256(BODY).hexdigest()


@pytest.fixture
def server(monkeypatch):
    """Answers from `script` in turn: a status, "cut" for half the body, and then the body."""
    monkeypatch.setattr(download, "FIRST_WAIT_S", 0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.agents.append(self.headers["User-Agent"])
            step = httpd.script.pop(0) if httpd.script else 200
            self.send_response(200 if step == "cut" else step)
            self.send_header("Content-Length", str(len(httpd.body)))
            self.end_headers()
            self.wfile.write(httpd.body[: len(httpd.body) // 2] if step == "cut" else httpd.body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.script, httpd.agents, httpd.body = [], [], BODY
        httpd.url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield httpd
        httpd.shutdown()


def test_a_download_is_retried_and_then_never_repeated(server, tmp_path):
    server.script = [503, "cut"]
    for _ in range(2):
        download.fetch(f"{server.url}/a", tmp_path / "a", CHECKSUM)
    assert (tmp_path / "a").read_bytes() == BODY
    assert [agent.split("/")[0] for agent in server.agents] == ["lexadapt"] * 3


@pytest.mark.parametrize(
    "script, checksum, message",
    [
        (["cut"] * 4, CHECKSUM, r"cannot download a .*from http://127\S+/a and put it as /\S+/a$"),
        ([404], CHECKSUM, "HTTP 404"),
        ([], "0" * 64, f"has the checksum {CHECKSUM}"),
    ],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, script, checksum, message):
    server.script = list(script)
    with pytest.raises(LexadaptError, match=message):
        download.fetch(f"{server.url}/a", tmp_path / "a", checksum)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("max_words, articles", [(5, 3), (None, 50)])
def test_a_dump_is_streamed_up_to_the_cap(server, tmp_path, max_words, articles):
    server.body = bz2.compress(dump(*[("A", "un [[mot]]")] * 50).encode())
    server.script = ["cut"]
    download.stream_dump(f"{server.url}/w.xml.bz2", tmp_path / "w.gz", max_words, tmp_path)
    assert gzip.decompress((tmp_path / "w.gz").read_bytes()) == b"un mot\n" * articles


def study(folder, url):
    own = {"train": "a.conllu", "test": "b.conllu", "written_url": f"{url}/w.xml"}
    own["downloads"] = {"a.conllu": {"url": f"{url}/a.conllu", "sha256": CHECKSUM}}
    (folder / "data").mkdir()
    (folder / "data" / "b.conllu").write_bytes(BODY)
    (folder / "c.yaml").write_text(yaml.safe_dump({"study": "s", "studies": {"s": own}}))
    return ["results/s/corpus/pool.jsonl", "--configfile", "c.yaml", "-c1"]


@pytest.mark.parametrize("mode, place", [(0o755, "data"), (0o555, "results/downloads")])
def test_the_workflow_fetches_only_what_is_missing(server, tmp_path, mode, place):
    arguments = study(tmp_path, server.url)
    (tmp_path / "data").chmod(mode)
    snakemake(tmp_path, *arguments)
    assert "Nothing to be done" in snakemake(tmp_path, *arguments)
    snakemake(tmp_path, *arguments, "--forceall")
    assert (tmp_path / place / "a.conllu").read_bytes() == BODY
    assert len(server.agents) == 1


def test_the_workflow_says_where_to_put_what_it_cannot_fetch(server, tmp_path):
    server.script = [403]
    output = snakemake(tmp_path, *study(tmp_path, server.url), succeeds=False)
    assert output.count(f"Fetch it from {server.url}/a.conllu and put it as data/a.conllu") == 1
    assert "Traceback" not in output
