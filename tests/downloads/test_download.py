import bz2
import datetime
import gzip
import hashlib
import io
import lzma
import re
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import requests
import toy_treebank
import yaml
from helpers import TINY, conllu, dump, own_study
from one_process import snakemake

from lexadapt import LexadaptError
from lexadapt.downloads import transfer
from lexadapt.downloads.pinned import fetch
from lexadapt.downloads.settings import Download
from lexadapt.downloads.wikimedia import stream_wikipedia

BODY = conllu((1, "oui", "INTJ")).encode()


def digest(content):
    return hashlib.sha256(content).hexdigest()


CHECKSUM = digest(BODY)


@pytest.fixture
def server(monkeypatch):
    """Serves `files`, after the steps of `script`: a status, or "cut" for half the body."""
    monkeypatch.setattr(transfer, "FIRST_WAIT_S", 0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.requests.append((self.path, self.headers))
            step = httpd.script.pop(0) if httpd.script else 200
            start = int(re.sub(r"\D", "", self.headers["Range"] or "0")) * httpd.resumes
            body = httpd.files.get(self.path, b"")[start:]
            status = 404 if self.path not in httpd.files else 206 if start else 200
            self.send_response(status if step in ("cut", 200) else step)
            if step == 429:
                self.send_header("Retry-After", "7")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if step == "cut" else body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.script, httpd.requests, httpd.files, httpd.resumes = [], [], {"/a.conllu": BODY}, True
        httpd.url = f"http://127.0.0.1:{httpd.server_port}"
        httpd.pin = Download(url=f"{httpd.url}/a.conllu", sha256=CHECKSUM)
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield httpd
        httpd.shutdown()


@pytest.mark.parametrize("resumes", [True, False])
def test_a_download_is_resumed_and_then_never_repeated(server, tmp_path, resumes):
    server.script, server.resumes = [503, "cut"], resumes
    for _ in range(2):
        fetch({tmp_path / "a": server.pin}, "me@example.org")
    assert (tmp_path / "a").read_bytes() == BODY
    assert [headers["Range"] for _, headers in server.requests] == [
        None,
        None,
        f"bytes={len(BODY) // 2}-",
    ]
    assert re.fullmatch(r"lexadapt/[\d.]+ \(me@example.org\)", server.requests[0][1]["User-Agent"])


def test_retry_after_is_obeyed(server, tmp_path, monkeypatch):
    server.script, waits = [429], []
    monkeypatch.setattr("tenacity.nap.time.sleep", waits.append)
    fetch({tmp_path / "a": server.pin})
    assert waits == [7]


@pytest.mark.parametrize(
    "script, body, message",
    [
        ([503] * 4, BODY, r"cannot download a.*from http://127\S+ and put it as /\S+/a$"),
        ([404], BODY, "HTTP 404"),
        ([], b"other", f"has the checksum {digest(b'other')}"),
        ([], b"<!DOCTYPE html><title>Log in</title>", "an HTML page"),
    ],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, script, body, message):
    server.script, server.files["/a.conllu"] = list(script), body
    with pytest.raises(LexadaptError, match=message):
        fetch({tmp_path / "a": server.pin})
    assert not list(tmp_path.iterdir())


def test_members_of_an_archive_are_joined_and_checked_by_content(server, tmp_path):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as tar:
        for name in ("x/AA/wiki_01", "x/AB/wiki_00", "x/AA/wiki_00"):
            (member := tarfile.TarInfo(name)).size = len(name)
            tar.addfile(member, io.BytesIO(name.encode()))
    server.files["/t"], text = packed.getvalue(), b"x/AA/wiki_00x/AA/wiki_01"
    pin = Download(
        url=f"{server.url}/t", sha256=digest(text), content="text", members="*AA/wiki_??"
    )
    fetch({tmp_path / "a.txt.xz": pin})
    assert lzma.decompress((tmp_path / "a.txt.xz").read_bytes()) == text


def articles(path):
    return re.findall(r"<text>(.*?)</text>", gzip.decompress(path.read_bytes()).decode())


@pytest.mark.parametrize("max_words, count", [(5, 3), (None, 50)])
def test_a_plain_dump_is_streamed_up_to_the_cap(server, tmp_path, max_words, count):
    server.files["/w.xml.bz2"] = bz2.compress(dump(*[("A", "un [[mot]]")] * 50).encode())
    server.script = ["cut"]
    stream_wikipedia(f"{server.url}/w.xml.bz2", tmp_path / "w.gz", max_words, tmp_path)
    assert articles(tmp_path / "w.gz") == ["un [[mot]]"] * count


def test_the_latest_whole_export_is_read_in_page_order(server, tmp_path):
    this = datetime.date.today().replace(day=1)
    last = (this - datetime.timedelta(days=1)).replace(day=1)
    folder, listing = f"/frwiki/{last}/xml/bzip2", ""
    for prefix, pages in (("*", "p100p999"), ("./", "p20p99"), (" ", "p1p19")):
        part = bz2.compress(dump(("A", pages, "<ns>0</ns>"), ("B", "no", "<ns>4</ns>")).encode())
        server.files[f"{folder}/frwiki-{last}-{pages}.xml.bz2"] = part
        listing += f"{digest(part)} {prefix}frwiki-{last}-{pages}.xml.bz2\n"
    server.files[f"{folder}/SHA256SUMS"] = listing.encode()
    assert stream_wikipedia(f"{server.url}/frwiki/", tmp_path / "w.gz", None, tmp_path) == str(last)
    assert articles(tmp_path / "w.gz") == ["p1p19", "p20p99", "p100p999"]
    server.files[f"{folder}/frwiki-{last}-p20p99.xml.bz2"] = part
    with pytest.raises(LexadaptError, match="does not have the checksum"):
        stream_wikipedia(f"{server.url}/frwiki/", tmp_path / "w.gz", None, tmp_path)


def study(folder, url):
    study = {"train": "a.conllu", "test": "b.conllu", "written_url": f"{url}/w.xml"}
    study["downloads"] = {"a.conllu": {"url": f"{url}/a.conllu", "sha256": CHECKSUM}}
    (folder / "data").mkdir()
    (folder / "data" / "b.conllu").write_text(conllu((1, "non", "INTJ")))
    (folder / "c.yaml").write_text(
        yaml.safe_dump({"study": "s", "partitions": ["Dall"], "studies": {"s": study}})
    )
    return ["results/s/conllu/test.conllu", "--configfile", "c.yaml"]


@pytest.mark.parametrize("mode, place", [(0o755, "data"), (0o555, "results/downloads")])
def test_the_workflow_fetches_only_what_is_missing(server, tmp_path, mode, place):
    arguments = study(tmp_path, server.url)
    (tmp_path / "data").chmod(mode)
    snakemake(tmp_path, *arguments)
    assert "Nothing to be done" in snakemake(tmp_path, *arguments)
    snakemake(tmp_path, *arguments, "--forceall")
    snakemake(tmp_path, *arguments, "--delete-all-output")
    assert (tmp_path / "data/b.conllu").exists() and not (tmp_path / arguments[0]).exists()
    assert (tmp_path / place / "a.conllu").read_bytes() == BODY
    assert len(server.requests) == 1


def test_the_workflow_says_where_to_put_what_it_cannot_fetch(server, tmp_path):
    server.script = [403]
    output = snakemake(tmp_path, *study(tmp_path, server.url), succeeds=False)
    assert output.count(f"Fetch it from {server.url}/a.conllu and put it as data/a.conllu") == 1
    assert "Traceback" not in output


def test_a_streamed_wikipedia_is_fetched_once_through_the_mirror(server, tmp_path):
    server.files["/w.xml"] = dump(("A", "oui non " * 9)).encode()
    _, *options = study(tmp_path, server.url)
    config = tmp_path / "c.yaml"
    config.write_text(
        config.read_text().replace(f"{server.url}/w.xml", "https://dumps.wikimedia.org/w.xml")
    )
    arguments = [
        "results/s/provenance.json",
        *options,
        "--config",
        f"wikimedia_mirror={server.url}/",
        "systems=[crf]",
    ]
    snakemake(tmp_path, *arguments)
    assert "https://dumps.wikimedia.org/w.xml" in (tmp_path / arguments[0]).read_text()
    assert "Nothing to be done" in snakemake(tmp_path, *arguments)
    [streamed] = tmp_path.glob("data/streamed/*.xml.gz")
    before, requests = streamed.stat().st_mtime_ns, len(server.requests)
    for option in ("--forceall", "--delete-all-output"):
        snakemake(tmp_path, *arguments, option)
    assert (streamed.stat().st_mtime_ns, len(server.requests)) == (before, requests)


def test_a_file_that_differs_from_its_pin_is_an_error_until_the_pin_is_dropped(server, tmp_path):
    arguments = study(tmp_path, server.url)
    (tmp_path / "data/a.conllu").write_text(conllu((1, "si", "INTJ")))
    advice = re.search(
        "drop the pin in your config: (.*)", snakemake(tmp_path, *arguments, succeeds=False)
    )
    (tmp_path / "d.yaml").write_text(advice[1])
    snakemake(tmp_path, *arguments, "d.yaml")
    assert not server.requests


def test_a_named_study_downloads_into_a_new_folder(server, tmp_path):
    arguments = study(tmp_path, server.url)
    server.files["/b.conllu"] = (tmp_path / "data/b.conllu").read_bytes()
    pin = {"url": f"{server.url}/b.conllu", "sha256": digest(server.files["/b.conllu"])}
    (tmp_path / "d.yaml").write_text(
        yaml.dump({"studies": {"s": {"downloads": {"b.conllu": pin}}}})
    )
    snakemake(tmp_path, *arguments, "d.yaml", "--config", "data_dir=new/data")
    assert (tmp_path / "new/data/a.conllu").read_bytes() == BODY


def test_a_starter_downloads_once_and_embed_streams_any_wikipedia(server, run, write):
    treebank = toy_treebank.conllu(20, seed=1).encode()
    pages = bz2.compress(dump(("A", "the dog called the cat. " * 50)).encode())
    month = datetime.date.today().replace(day=1)
    export = f"/other/mediawiki_content_current/zh_min_nanwiki/{month}/xml/bzip2"
    server.files |= {
        "/toy": treebank,
        f"{export}/SHA256SUMS": f"{digest(pages)}  p1p9.xml.bz2\n".encode(),
        f"{export}/p1p9.xml.bz2": pages,
    }
    pin = {"url": f"{server.url}/toy", "sha256": digest(treebank)}
    entry = {"written": "toy.conllu", "downloads": {"toy.conllu": pin}, "wikipedia": "zh-min-nan"}
    entry |= {"spoken": [], "untagged": [], "language": "nan"}
    changes = {"wikimedia_mirror": server.url, "max_words": 200, "starters": {"en": entry}}
    write("c.yaml", TINY.read_text() + yaml.dump(changes))
    for _ in range(2):
        run("starter", "en", "--light", "--config", "c.yaml", "-o", "m")
    run("embed", "--wikipedia", "zh-min-nan", "--config", "c.yaml", "-o", "v")
    assert len(server.requests) == 3 and "dog" in run("neighbours", "v", "cat")
    assert "no code of a Wikipedia" in run("embed", "--wikipedia", "../x", "-o", "w", fails=True)


def follow_the_advice(said, server):
    """Fetches the file that the message names, and saves it where it says."""
    advice = re.search(r"Fetch (\S+) in some other way, save it as (\S+),", said)
    assert advice, said
    url, path = advice.groups()
    assert url.startswith(server.url)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(requests.get(url, timeout=9).content)


@pytest.mark.parametrize("has_listing", [False, True])
def test_the_advice_of_a_failed_starter_works(server, run, write, has_listing):
    pages = bz2.compress(dump(("A", "the dog called the cat. " * 50)).encode())
    month = datetime.date.today().replace(day=1)
    export = f"/other/mediawiki_content_current/enwiki/{month}/xml/bzip2"
    server.files["/enwiki/latest/enwiki-latest-pages-articles.xml.bz2"] = pages
    if has_listing:
        server.files[f"{export}/SHA256SUMS"] = f"{digest(pages)}  p1p9.xml.bz2\n".encode()
        server.files[f"{export}/p1p9.xml.bz2"], server.script = pages, [200, 403]
    write("data/toy.conllu", toy_treebank.conllu(20, seed=1))
    entry = {"spoken": [], "untagged": [], "written": "toy.conllu"}
    settings = {"wikimedia_mirror": server.url, "starters": {"en": entry}}
    write("c.yaml", TINY.read_text() + yaml.dump(settings))
    command = ["starter", "en", "--light", "--data-dir", "data", "--config", "c.yaml", "-o", "m"]
    said = run(*command, fails=True)
    assert ("HTTP 403" if has_listing else "HTTP 404") in said
    follow_the_advice(said, server)
    run(*command)


def test_the_advice_of_a_failed_study_works(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = bz2.compress(dump(("A", "the printer is on. " * 9)).encode())
    server.files["/frwiki/latest/frwiki-latest-pages-articles.xml.bz2"] = pages
    exports = f"{server.url}/other/mediawiki_content_current/frwiki/"
    options = own_study(tmp_path, written="frwiki", written_url=exports)
    follow_the_advice(snakemake(tmp_path, *options, succeeds=False), server)
    snakemake(tmp_path, *options)
    assert (tmp_path / "results/own/tables/table2.tsv").exists()
