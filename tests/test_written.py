import bz2
import gzip

import pytest
from helpers import dump, sentence

from lexadapt import LexadaptError
from lexadapt.pipeline.config import defaults
from lexadapt.written.dumps import prose
from lexadapt.written.learned_rules import learn_rules
from lexadapt.written.text import tokenise_files
from lexadapt.written.tokeniser import Tokeniser

RULES = defaults().studies["open-french"].tokeniser


def cut(text, rules=RULES):
    return [" ".join(words) for words in Tokeniser(rules).sentences(text)]


@pytest.fixture
def tokenise(tmp_path):
    def tokenise(files, max_words=None, threads=1):
        for name, content in files.items():
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        sources = [tmp_path / name for name in files]
        tokenise_files(sources, tmp_path / "out", RULES, max_words, "utf-8", threads)
        return (tmp_path / "out").read_text().splitlines()

    return tokenise


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Il y a peut-être l’eau qu'aujourd'hui", "Il y a peut-être l' eau qu' aujourd'hui"),
        ("cette anne\u0301e-là, a-t-il dit", "cette année -là , a -t-il dit"),
        ("Au rendez-vous (3,5 %) c'est-à-dire", "À le rendez-vous ( 3,5 % ) c'est-à-dire"),
        ("I can't, it's th- the 'best'", "I ca n't , it 's th- the ' best '"),
        ("l' année -là dis~", "l' année -là dis~"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
    ],
)
def test_text_is_cut_as_the_treebanks_are(text, expected):
    assert cut(text) == [expected]


def test_sentences_end_at_a_stop_but_not_at_an_initial():
    assert cut("M. Roy part. Il rit ! etc. oui\nFin") == [
        "M . Roy part .",
        "Il rit ! etc . oui",
        "Fin",
    ]


def test_rules_are_learned_from_a_corpus():
    corpus = [
        sentence("dell'/ADP don't/AUX can't/AUX [noise]/X des/DET des/DET")._replace(
            contractions=[["du", "de", "le"], ["des", "de", "les"]]
        )
    ]
    rules = learn_rules(corpus, defaults().study_defaults.tokeniser)
    assert cut("dell'acqua won't [noise] DU des", rules) == ["dell' acqua won't [noise] DE LE des"]


def test_markup_leaves_only_prose():
    markup = """{{Infobox|a={{b|c}}}}
== Titre ==
L''''eau''' de [[Paris (ville)|Paris]]<ref name="a" /> et l'''art'' [[gothique]]s<ref>x</ref>
[[Fichier:a.jpg|vignette|Une [[image]].]]
{| class="wikitable"
| cellule
|}
* coule&nbsp;<small>vite</small> [http://example.org ici]<!-- non -->
[[Catégorie:Eau]] [[en:Water]]"""
    assert " ".join(prose(markup).split()) == "L'eau de Paris et l'art gothiques coule vite ici"


def test_only_articles_are_read_from_old_and_new_schemas(tokenise):
    new = dump(
        ("A", "un", "<ns>0</ns>"),
        ("Discussion:A", "non", "<ns>1</ns>"),
        ("B", "non", '<ns>0</ns><redirect title="A"/>'),
    )
    old = dump(("Modèle:X", "non"), ("C", "#REDIRECTION [[A]]"), ("Film: 2", "deux"), schema="0.3")
    files = {
        "new.xml-p1p9.bz2": bz2.compress(new.encode()),
        "old.xml": "\ufeff" + old,
        "plain.txt.gz": gzip.compress(b"trois\r\n"),
    }
    assert tokenise(files) == ["un", "deux", "trois"]


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.xml", dump(("A", "x"), ("B", "y"))[:-30], "a.xml, line 3: the dump is truncated"),
        ("a.xml.bz2", bz2.compress(dump(("A", "x")).encode())[:-9], "a.xml.bz2: .* truncated"),
        ("a.xml", "<html/>", "not a MediaWiki dump"),
        ("a.txt", " ... ", "no words"),
    ],
    ids=["xml", "bz2", "html", "empty"],
)
def test_bad_text_leaves_no_output(tokenise, tmp_path, name, content, message):
    with pytest.raises(LexadaptError, match=message):
        tokenise({name: content})
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_max_words_stops_at_the_end_of_a_sentence(tokenise):
    assert tokenise({"a.txt": "a , b\nc d\ne f\n"}, max_words=3) == ["a , b", "c d"]


def test_threads_and_endless_lines_change_no_word(tokenise):
    words = [f"mot{number}" for number in range(250_000)]
    assert " ".join(tokenise({"a.txt": " ".join(words)}, threads=2)).split() == words


def test_real_french_dumps(real_data, tmp_path):
    tokenise_files([real_data / "dump-samples"], tmp_path / "out", RULES, None, "utf-8", 1)
    text = (tmp_path / "out").read_text()
    assert text.count(" l' ") > 100
    assert not [junk for junk in ("Catégorie :", "' '", "{", "[ [", "REDIRECT") if junk in text]
