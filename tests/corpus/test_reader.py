import gzip
import re
import unicodedata
import zipfile

import pytest
from helpers import CASES, SAMPLE, conllu
from hypothesis import given
from hypothesis import strategies as st

from lexadapt import LexadaptError
from lexadapt.corpus.builder import tidy_word
from lexadapt.corpus.conllu import sentence_lines
from lexadapt.corpus.reader import read_corpus
from lexadapt.corpus.sentence import Sentence, by_dialog, count_words
from lexadapt.io.outputs import write_lines

CLEAN = conllu(
    "# sent_id = call_7-1",
    *[(1, "l'", "DET"), (2, "été", "NOUN"), ("3-4", "du", "_"), (3, "de", "ADP"), (4, "le", "DET")],
    ("4.1", "ghost", "_"),
    "",
    "# sent_id = call_8-1b",
    *[(1, "nan", "INTJ"), (2, '"', "PUNCT"), (3, "#", "SYM"), (4, ",", "PUNCT")],
)
WORDS = [
    (["l'", "été", "de", "le"], ["DET", "NOUN", "ADP", "DET"]),
    (["nan", '"', "#", ","], ["INTJ", "PUNCT", "SYM", "PUNCT"]),
]
TSV = "l'\tDET\nété\tNOUN\nde\tADP\nle\tDET\n\nnan\tINTJ\n\"\tPUNCT\n#\tSYM\n,\tPUNCT\n"
CSV = 'l\',DET\nété,NOUN\nde,ADP\nle,DET\n,\nnan,INTJ\n"""",PUNCT\n#,SYM\n",",PUNCT\n'


@pytest.fixture
def read(tmp_path, layout):
    def read(content, name="a.conllu", **changes):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_corpus([path], layout.model_copy(update=changes))

    return read


def words(sentences):
    return [(s.forms, s.tags) for s in sentences]


def test_ranges_and_empty_nodes_are_no_words(read):
    sentences = read(CLEAN)
    assert words(sentences) == WORDS
    assert sentences[0].contractions == [["du", "de", "le"]]


@pytest.mark.parametrize("name, text", [("a.conllu", CLEAN), ("a.tsv", TSV), ("a.csv", CSV)])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.rstrip("\n"),
        lambda text: "\n" + text.replace("\n\n", "\n \n\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("'", "’"),
    ],
    ids=["crlf", "bom", "no-final-line", "blank-lines", "trailing-spaces", "nfd", "curly"],
)
def test_files_as_people_save_them(read, name, text, change):
    assert words(read(change(text), name)) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "Word,POS\n" + CSV,
        "mot;tag\n" + TSV.replace('"', '""""').replace("\t", ";"),
        "sep=,\n" + CSV,
        TSV.replace('"', '""""'),
        TSV.replace("\t", "  "),
    ],
    ids=["header", "semicolons", "excel-hint", "quoted-tabs", "spaces"],
)
def test_spreadsheets(read, text):
    assert words(read(text, "a.csv")) == WORDS


def test_gzip_in_a_folder_with_accents(tmp_path, layout):
    folder = tmp_path / "mes données"
    folder.mkdir()
    (folder / "é 1.conllu.gz").write_bytes(gzip.compress(CLEAN.encode()))
    (folder / ".DS_Store").write_bytes(b"\0\1")
    sentences = read_corpus([folder], layout)
    assert words(sentences) == WORDS
    assert sentences[0].dialog == "é 1"


def test_each_way_to_name_dialogs(read):
    def dialogs(*arguments, **changes):
        return [s.dialog for s in read(*arguments, **changes)]

    assert dialogs(CLEAN, dialogs="sent_id") == ["call_7", "call_8"]
    with_docs = CLEAN.replace("# sent_id = call_8", "# newdoc id = second\n# sent_id = call_8")
    assert dialogs(with_docs) == ["a", "second"]
    assert dialogs(with_docs, dialogs="file") == ["a", "a"]
    table = "call\tetiq\tgraphie\nx\tINTJ\téh\ny\tADV\tlà\n".encode("latin-1")
    columns = {"form_column": "graphie", "tag_column": 2, "dialog_column": "call"}
    assert dialogs(table, "a.tsv", encoding="latin-1", dialogs="column", **columns) == ["x", "y"]


def test_orfeo_and_perceo(read):
    orfeo = "1\ttout#de#suite\t_\tADV\t_\t_\t0\troot\t_\t_\t0.1\t0.4\tL1\n"
    orfeo += "2\t.\t_\tPCT\t_\t_\t1\tpunct\t_\t_\t0.4\t0.4\tL1\n"
    assert words(read(orfeo, "a.orfeo", drop_tags=["PCT"])) == [(["tout#de#suite"], ["ADV"])]
    perceo = "L1\tLOC\tL1\noui\tFNO\toui\nL2\tLOC\tL2\nnon\tFNO\tnon\n"
    turns = read(perceo, "a.txt", form_column=1, tag_column=2, boundary_tags=["LOC"])
    assert [s.forms for s in turns] == [["oui"], ["non"]]


def test_a_sentence_column_splits_sentences(read):
    table = "Sentence #,Word,Tag\n1,oui,INTJ\n,bon,INTJ\n2,non,INTJ\n"
    assert [s.forms for s in read(table, "a.csv")] == [["oui", "bon"], ["non"]]


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.conllu", "# c\n1\toui\t_\tINTJ\n", "a.conllu, line 2: CoNLL-U has 10"),
        ("a.conllu", conllu((1, "a", "X"), (2, "oui", "_")), "line 2: the word 'oui' has no tag"),
        ("a.conllu", conllu(("x", "oui", "X")), "line 1: 'x' is not a CoNLL-U word number"),
        ("a.tsv", "a\tX\nb\tX\nc\n", "line 3: the word 'c' has no tag"),
        ("a.tsv", b"a\tX\n" * 5000 + b"\xe9\tX\n", "a.tsv, line 5001: not utf-8.*--encoding"),
        ("a.tsv", "1\toui\tINTJ\n2\tnon\tINTJ\n", "line 1: 3 columns.*--form-column"),
        ("a.csv", "Wort;Wortart\nja;INTJ\n", "line 1: 'Wortart' may be a heading"),
        ("a.csv", 'a,X\n",PUNCT\nb,X\n', "line 2: a quoted cell is malformed"),
        ("a.tsv", "a\tX\n" * 10_001, "line 10001: the sentence passes the limit of 10,000"),
        ("a.csv", "word,tag\na,X\nb,#N/A\n", "line 3: #N/A is a spreadsheet's error"),
        ("a.csv", 'word,tag\na,"X\tY"\n', "line 2: the tag .* holds a tab"),
        ("a.tsv", "word\ttag\na\t" + "X" * 500_000, "line 2: .*limit of 500 characters"),
        ("a.tsv", (CASES / "faults/swap_small.tsv").read_text(), "the columns look swapped"),
        ("a.tsv.gz", gzip.compress(TSV.encode())[:-12], "a.tsv.gz: the file is truncated"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_bad_files_name_the_line_and_the_cause(read, name, content, message):
    with pytest.raises(LexadaptError, match=message):
        read(content, name)


def test_the_sample_is_as_large_as_the_docs_say(layout):
    sentences = read_corpus([SAMPLE], layout)
    assert (len(by_dialog(sentences)), count_words(sentences)) == (154, 6198)


def test_tags_before_words_are_not_misread(read):
    text = "".join(f"NOUN\tword{number}\n" for number in range(20))
    with pytest.raises(LexadaptError, match=r"looks like tags.*--form-column"):
        read(text, "a.tsv")
    assert read(text, "a.tsv", form_column=2, tag_column=1)[0].tags == ["NOUN"] * 20


PRINTER = [(["my", "printer"], ["PRON", "NOUN"])]


@pytest.mark.parametrize(
    "name, expected",
    [
        ("hash.txt", [(["#help", "me"], ["NOUN", "PRON"]), (["#", "1"], ["SYM", "NUM"])]),
        ("title.csv", PRINTER),
        ("utt.csv", [*PRINTER, (["ok"], ["INTJ"])]),
        ("plus.conllup", [(["my", "printers"], ["PRON", "NOUN"])]),
    ],
)
def test_the_known_faults(layout, name, expected):
    assert words(read_corpus([CASES / "faults" / name], layout)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "word,tag\nmy,PRON\nword,tag\nprinter,NOUN\n",
        '"word" "tag"\n"1" "my" "PRON"\n"2" "printer" "NOUN"\n',
        '"","word","tag"\n"1","my","PRON"\n"2","printer","NOUN"\n',
        "pos,word,upostag\n1,my,PRON\n2,printer,NOUN\n",
        "-DOCSTART- -X-\n\nmy PRON\nprinter NOUN\n",
        '<doc id="a">\n<s>\nmy\tPRON\nprinter\tNOUN\n</s>\n</doc>\n',
        "Calls of March\nmy/PRON printer/NOUN\n",
        "# a remark\nmy\tPRON\u200b\nprinter\tNOUN\n",
    ],
)
def test_titles_headers_and_marks_are_no_words(read, text):
    assert words(read(text, "a.txt")) == PRINTER


@pytest.mark.parametrize(
    "text, changes, warning",
    [
        (TSV, {"drop_tags": ["punct"]}, "no word has the tag 'punct'.*did you mean 'PUNCT'"),
        (TSV, {"sentence_column": 9}, "the sentence column 9 holds nothing"),
        (CLEAN, {"sentence_column": 1}, "`sentence_column` has no effect"),
        ("", {}, "holds no tagged word"),
    ],
    ids=["drop", "column", "format", "empty"],
)
def test_an_option_that_matches_nothing_warns(read, caplog, text, changes, warning):
    read(text, "a.txt", **changes)
    assert re.search(warning, caplog.text)


forms = st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=4).map(tidy_word)
pairs = st.tuples(forms.filter(bool), st.sampled_from(["X", "PRP$", "#", "a b", "''"]))


@given(st.lists(st.lists(pairs, min_size=1, max_size=4), min_size=1, max_size=4))
def test_a_corpus_that_we_write_is_read_back_the_same(tmp_path_factory, layout, corpus):
    sentences = [Sentence("d", "", *map(list, zip(*pairs, strict=True)), []) for pairs in corpus]
    write_lines(path := tmp_path_factory.getbasetemp() / "corpus", sentence_lines(sentences))
    assert words(read_corpus([path], layout)) == words(sentences)


def test_switchboards_calls_come_in_order_of_time(tmp_path, layout):
    with zipfile.ZipFile(tmp_path / "swda.zip", "w") as archive:
        archive.writestr("swda/swda-metadata.csv", "conversation_no,talk_day\n1,920102\n2,910301\n")
        archive.writestr("swda/sw00utt/sw_0001_1.utt.csv", 'pos\n"[ a/DT cat/^NN^JJ ] ,/,"\n""\n')
        archive.writestr("swda/sw00utt/sw_0002_2.utt.csv", "pos\n1/2/CD up/RP|IN\n")
    swda = layout.model_copy(update={"format": "swda", "drop_tags": [","]})
    assert [(s.dialog, s.forms, s.tags) for s in read_corpus([tmp_path / "swda.zip"], swda)] == [
        ("sw2", ["1/2", "up"], ["CD", "RP"]),
        ("sw1", ["a", "cat"], ["DT", "NN"]),
    ]
