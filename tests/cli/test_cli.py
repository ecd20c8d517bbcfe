import gzip
import json
import re
import subprocess
import sys
import unicodedata

import pytest
from gensim.models import KeyedVectors
from helpers import ENVIRON, MODEL, ROOT, blocks, rows

from lexadapt.cli.main import main

RAW = "Du chat, l'été ?\n« l'été » du chat...\n"


def validate(text, tmp_path):
    (tmp_path / "out.conllu").write_text(text)
    command = ["udvalidate", "--lang", "fr", "--level", "1", tmp_path / "out.conllu"]
    result = subprocess.run(command, env=ENVIRON, capture_output=True, text=True)
    assert result.returncode == 0 and "PASSED" in result.stderr, result.stderr


def test_conllu_comes_back_with_only_its_tags_changed(run, french):
    def text(article, noun):
        return (
            "# newdoc\n# text = du  chat\n1-2\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n"
            f"1\tde\tde\tADP\tP\t_\t3\tcase\t_\t_\n2\tle\tle\t{article}\t_\tA=b\t3\tdet\t_\t_\n"
            f"2.1\tvide\t_\tX\t_\t_\t_\t_\t3:x\t_\n3\tchat\tchat\t{noun}\t_\t_\t0\troot\t_\tK=v\n\n"
        )

    assert run("tag", french, stdin=text("_", "VERB")) == text("DET", "NOUN")


def test_raw_text_gets_contractions_and_punctuation(run, french, tmp_path):
    output = run("tag", french, "--details", stdin=RAW)
    assert [f"{row[1]}/{row[3]}" for row in rows(output)[:7]] == [
        *("De/ADP", "le/DET", "chat/NOUN", ",/PUNCT", "l'/DET", "été/NOUN", "?/PUNCT")
    ]
    assert "1-2\tDu\t" in output
    assert re.fullmatch(r"Category=W3\|Confidence=0\.\d{3}\|SpaceAfter=No", rows(output)[2][9])
    validate(output, tmp_path)


@pytest.mark.parametrize(
    "name, content, options",
    [
        ("windows.txt", ("\ufeff" + RAW.replace("\n", " \r\n\r\n")).encode(), []),
        ("mac é.txt", unicodedata.normalize("NFD", RAW.strip()).encode(), []),
        ("calls.txt.gz", gzip.compress(RAW.encode()), []),
        ("old.txt", RAW.encode("cp1252"), ["--encoding", "cp1252"]),
    ],
    ids=["windows", "nfd", "gzip", "cp1252"],
)
def test_transcripts_as_people_save_them(run, french, tmp_path, name, content, options):
    (tmp_path / "a folder").mkdir()
    (tmp_path / "a folder" / name).write_bytes(content)
    assert run("tag", french, "a folder", *options) == run("tag", french, stdin=RAW)


def test_empty_input_gives_empty_output(run):
    assert run("tag", MODEL, stdin="") == run("select", "-", "--words", 5, stdin="\n") == ""
    assert json.loads(run("evaluate", MODEL, "-", "--json", stdin=""))["All"] is None


def test_a_turn_is_tagged_before_the_next_arrives():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["lexadapt", "tag", MODEL], env=ENVIRON, text=True, **pipes) as process:
        print("the printer", file=process.stdin, flush=True)
        assert process.stdout.readline() == "# sent_id = 1\n"
        process.stdin.close()
        assert "printer\t_\tNOUN" in process.stdout.read()


def test_evaluate_counts_by_kind_and_by_tag(run, french):
    gold = "le\tDET\nchat\tVERB\n.\tPUNCT\n\nle\tDET\nchats\tNOUN\n"
    scores = json.loads(run("evaluate", french, "-", "--json", "--drop-tag", "PUNCT", stdin=gold))
    assert [scores[kind] for kind in ("All", "W1", "W2", "W4")] == [25, None, None, 0]
    assert scores["by_tag"]["VERB"] == {"words": 1, "error": 100}
    assert re.search(r"All +5 +20.00", run("evaluate", french, "-", stdin=gold))


def test_selected_turns_are_ready_to_fill_in(run, french, tmp_path):
    turns = "le chat\nle chat\nle chat dort ici .\nnon\n"
    blank = run("select", "-", "--words", 4, stdin=turns)
    assert [(row[1], row[3]) for row in rows(blank)] == [("le", "_"), ("chat", "_"), ("non", "_")]
    validate(blank, tmp_path)
    tagged = run("select", "-", "--words", 2, "--model", french, stdin=turns)
    assert [row[3] for row in rows(tagged)] == ["DET", "NOUN"]


def test_a_second_selection_goes_on_from_the_first(run, tmp_path):
    (tmp_path / "calls.txt").write_text("le chat\nle chat\nchat le\nun chien\n")
    (tmp_path / "first.conllu").write_text(run("select", "calls.txt", "--words", 2))
    second = run("select", "calls.txt", "--words", 2, "--after", "first.conllu")
    assert [row[1] for row in rows(second)] == ["un", "chien"]


def test_adapt_writes_the_whole_space(run, tmp_path):
    (tmp_path / "initial").write_text("a 1 0\nb 0 1\nc 2 0\n")
    (tmp_path / "refined").write_text("a 1 5\n")
    for name in ("out.txt", "out.bin"):
        run("adapt", "initial", "refined", "-o", name)
        adapted = KeyedVectors.load_word2vec_format(name, binary=name == "out.bin")
        assert adapted["a", "b", "c"].tolist() == [[1, 5], [0, 1], [2, 5]]
    run("adapt", "initial", "refined", "-o", "projector", "--format", "projector")
    assert (tmp_path / "projector/vectors.tsv").read_text() == "1\t5\n0\t1\n2\t5\n"
    assert (tmp_path / "projector/metadata.tsv").read_text() == "a\nb\nc\n"
    both = run("neighbours", "initial", "b", "--adapted", "out.txt", "-n", 1)
    assert both.splitlines()[1] == "a\t0.000\ta\t0.981"


def test_analogies_and_a_models_two_spaces(run, tmp_path):
    (tmp_path / "v").write_text("roi 1 1 0\nhomme 0 1 0\nfemme 0 0 1\nreine 1 0 1\npain 0 1 1\n")
    assert (
        run("neighbours", "v", "roi", "--minus", "homme", "--plus", "femme").split()[2] == "reine"
    )
    lines = run("neighbours", MODEL.with_stem("nn-er-aer"), "printer").splitlines()
    assert (lines[0], len(lines)) == ("before\tcosine\tafter\tcosine", 11)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["tag", MODEL, "latin.txt"], r"latin.txt, line 2: not utf-8 text.*--encoding"),
        (["tag", MODEL, "absent.txt"], "absent.txt: no such file"),
        (["tag", "long.txt", "long.txt"], "long.txt: damaged, or not a lexadapt model"),
        (["train", "long.txt", "--system", "crf", "-o", "long.txt"], "an input too"),
        (["embed", "long.txt", "-o", "v", "--max-words", "many"], "max_words"),
        (["neighbours", MODEL, "printer"], "holds no vectors"),
        (["embed", "-o", "v"], "nothing to learn from"),
        (["train", "long.txt", "-o", "m", "--teacher", "x"], "both --teacher and --untagged"),
        (["tag", MODEL, "latin.txt", "-o", "out.conllu"], "not utf-8"),
        (["tag", MODEL, "latin.txt", "-o", "out/"], "not utf-8"),
        (["tag", MODEL, "long.txt", "-o", "long.txt"], "an input too"),
        (["tag", MODEL, "long.txt", "-o", "out.csv"], "Choose with --to"),
        (["init", "long.txt"], "exists already"),
    ],
)
def test_bad_input_gets_a_message_and_loses_nothing(run, tmp_path, arguments, message):
    files = {"latin.txt": "oui\nété".encode("latin-1"), "long.txt": b"a " * 10_001}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert re.search(message, run(*arguments, fails=True))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_every_option_is_documented():
    page = (ROOT / "docs" / "commands.md").read_text()
    options = {o for command in main.commands.values() for p in command.params for o in p.opts}
    assert not [option for option in options if option[0] == "-" and option not in page]


def test_the_python_example_of_the_docs_runs(tmp_path):
    examples = blocks("api.md", "python")
    assert examples
    subprocess.run([sys.executable, "-c", "\n".join(examples)], cwd=tmp_path, check=True)


def test_tagging_imports_no_torch(models, tmp_path):
    models["bilstm"].save(tmp_path / "m")
    script = (
        "import sys; from lexadapt.cli.main import main; "
        "main(['tag', 'm'], standalone_mode=False); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, input=b"a bus")
    assert b"\tbus\t" in printed
    assert not {b"torch", b"gensim", b"pandas", b"scipy"} & set(printed.split())


def test_a_tree_of_words_or_of_neighbours(run, tmp_path):
    run("neighbours", MODEL.with_stem("nn-er-aer"), "printer", "-n", 3, "--tree", "near.svg")
    picture = (tmp_path / "near.svg").read_text()
    assert picture.count(">printer<") == 2 and "after adaptation" in picture
    (tmp_path / "v").write_text("a 1 0\n$b$ 1 1\nc 0 1\n")
    run("neighbours", "v", "a", "$b$", "c", "--tree", "list.svg")
    assert ">$b$<" in (tmp_path / "list.svg").read_text()
    assert "has no vector" in run("neighbours", "v", "a", "z", "--tree", "t.png", fails=True)


def test_neighbours_of_a_folded_model(run, models, tmp_path):
    models["bilstm"].save(tmp_path / "m")
    lines = run("neighbours", "m", "printer", "-n", 3).splitlines()
    assert (lines[0], len(lines)) == ("word\tcosine", 4)


def test_debias_removes_a_direction_and_mirrors_the_pairs(run, write):
    write("v", "il 1 1 0\nelle -1 1 0\nroi 1 0 2\nreine -1 0 2\nmédecin 3 4 0\nmère -3 0 4\n")
    pairs, keep = write("pairs.csv", "il,elle\r\nroi/reine\r\n"), write("keep", "mère\n")
    assert "0.6000 before, 0.0000 after" in run(
        "debias", "v", "--pairs", pairs, "--keep", keep, "-o", "o"
    )
    vectors = KeyedVectors.load_word2vec_format("o")
    expected = [[0, 4, 0], [-3, 0, 4], [1, 0, 2], [-1, 0, 2]]
    assert vectors["médecin", "mère", "roi", "reine"].round(5).tolist() == expected
    write("pairs.csv", "il elle\nroi\n")
    assert "line 2: expected two" in run("debias", "v", "--pairs", pairs, "-o", "o", fails=True)
