import bz2
import gzip
import unicodedata

import pytest
import regex
from helpers import CASES, dump, sentence
from hypothesis import given
from hypothesis import strategies as st

from lexadapt import LexadaptError
from lexadapt.config.loading import defaults
from lexadapt.tokeniser.learned_rules import learn_rules
from lexadapt.tokeniser.tokeniser import Tokeniser, chunks
from lexadapt.transcripts.prose import read_transcript_or_text
from lexadapt.written.sources import read_passages
from lexadapt.written.text import tokenise_passages
from lexadapt.written.wikitext import prose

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
        passages = read_passages(sources, "utf-8", read_transcript_or_text)
        tokenise_passages(passages, tmp_path / "out", RULES, max_words, threads)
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
        ("(a.b@c.org), https://d.com/e?f=1.", "( a.b@c.org ) , https://d.com/e?f=1 ."),
        ("12/03/2024 U.S.A. and AT&T", "12/03/2024 U.S.A. and AT&T"),
        ("oui👍🏽👨‍👩‍👧❤️🇫🇷", "oui 👍🏽 👨‍👩‍👧 ❤️ 🇫🇷"),
        ("my\u200bprinter im\u00adprime \u200e\ufe0f", "my printer imprime"),
        ("it‘s it´s peut\u2011être an\u2010là", "it 's it 's peut-être an -là"),
        ("10\u00a0000 ou 2\u202f500\u2009000 en 1 999", "10000 ou 2500000 en 1 999"),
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
        ("a.xml", "<other/>", "not a MediaWiki dump"),
        ("a.xml.bz2", "<!DOCTYPE html><p>Not found", "an HTML page"),
        ("a.txt", " ... ", "no words"),
    ],
    ids=["xml", "bz2", "other", "html", "empty"],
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
    passages = read_passages([real_data / "dump-samples"], "utf-8")
    tokenise_passages(passages, tmp_path / "out", RULES, None, 1)
    text = (tmp_path / "out").read_text()
    assert text.count(" l' ") > 100
    assert not [junk for junk in ("Catégorie :", "' '", "{", "[ [", "REDIRECT") if junk in text]


def test_english_is_cut_as_the_penn_treebank_is():
    text = "Mr. Lee cannot, and I'm gonna say he won't."
    rules = defaults().studies["switchboard"].tokeniser
    assert cut(text, rules) == ["Mr. Lee can not , and I 'm gon na say he wo n't ."]


def test_a_dotted_capital_does_not_defeat_learned_clitics():
    rules = learn_rules(
        [sentence("Ali/X 'İN/X Veli/X 'İN/X Ece/X 'İN/X")], defaults().study_defaults.tokeniser
    )
    assert cut("İZMİR'İN Ali'in", rules) == ["İZMİR 'İN Ali 'in"]


def test_a_word_may_hold_any_number_of_clitics():
    assert len(Tokeniser(RULES).tokens("a" + "-le" * 100_000)) == 100_001


def shows(text):
    hidden = r"[\s\p{DI}\p{Cc}\p{Cs}]"
    return sorted(regex.sub(hidden, "", unicodedata.normalize("NFD", text)))


@given(st.text(st.characters() | st.sampled_from("al'’-. 1\u200b\u200d\u00a0\ufe0f\u0301İ@")))
def test_no_visible_character_is_lost_and_no_word_is_invisible(text):
    tokeniser = Tokeniser(RULES)
    tokens = [token for chunk in chunks(text) for token in tokeniser.tokens(chunk)]
    assert shows("".join(tokens)) == shows(text)
    assert all(map(shows, tokens))


def test_a_dump_reads_as_a_reader_sees_it(tokenise):
    assert " ".join(tokenise({"dump.xml": (CASES / "faults/dump.xml").read_bytes()})) == (
        "La ville , fondée le 3 mai 1950 , a 6000 vélos . Un mot suivant . "
        "Elle va jusqu' ici et l' eau y coule . Ce paragraphe reste . On écrit ceci aussi ."
    )


@pytest.mark.parametrize(
    "markup, expected",
    [
        ("au {{s-|XIX}}, à {{unité|12|km}}", "au XIXe siècle, à 12 km"),
        ("{{lang|en|[[a|the end]]}} {{citation|oui}} {{convert|3|mi|km}}", "the end oui 3 mi"),
        ("a [[ Fichier : b.jpg | c [[d]] ]] [[ category :e]] f", "a f"),
        ("a <mapframe>{b}</mapframe>\n {| c\n| d\n |}\n[[Film: 2|e]] [[Alien: 3]]", "a e Alien: 3"),
    ],
)
def test_templates_keep_their_prose(markup, expected):
    assert " ".join(prose(markup).split()) == expected


def test_what_lies_beside_prose_is_not_learnt(tokenise):
    files = {"SHA256SUMS": "a" * 64 + "  w.xml.bz2\n", "w-multistream-index.txt": "615:1:A\n"}
    files["bank.conllu"] = "# text = le chat\n1\tle\t_\tDET\t_\t_\t2\tnsubj\t_\t_\n"
    files["wiki_00"] = '<doc id="1" title="T">\nT\n\nun mot\n</doc>\n'
    assert tokenise(files) == ["le chat", "un mot"]
