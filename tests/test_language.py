"""Text that is not English is refused, and English that merely looks foreign is not."""

import pytest
from helpers import BAKERY, GAMES, Run

from factcheck import RecordError
from factcheck.checkable import checkable_texts
from factcheck.stream.fields import Fields

FOREIGN = [
    "Tom abrió la panadería en 2014.",
    "Tom hat die Bäckerei 2014 eröffnet.",
    "Der Hund schläft nicht.",
    "Tom a ouvert la boulangerie en 2014.",
    "Tom ha aperto il panificio nel 2014.",
    "Tom opende de bakkerij in 2014.",
    "Tom otworzył piekarnię w 2014 roku.",
    "Tom avasi leipomon vuonna 2014.",
    "Tom membuka toko roti pada 2014.",
    "Tom đã mở tiệm bánh vào năm 2014.",
    "el panadero abrió su tienda hace muchos años .",
    "LES BOULANGERS OUVRENT LEURS BOUTIQUES TRÈS TÔT.",
    "Том открыл пекарню.",
    "面包店于2014年开业。",
    "افتتح توم المخبز.",
]
ENGLISH = [
    "Paris.",
    "12, 14.5 and 3%",
    "104-97",
    "São Paulo, Brasil",
    "Gabriel García Márquez",
    "gabriel garcía márquez",
    "Nguyễn Văn Thiệu resigned.",
    "HC Oceláři Třinec hosted HC Rytíři Kladno.",
    "louis van gaal worked under michael van praag at ajax .",
    "Real Madrid: Navas; Carvajal, Pepe, Ramos, Marcelo; Kroos, Isco.",
    "| Team | Pts |\n|---|---|\n| Västerås IK | 12 |",
    "They serve crème brûlée.",
    "Set α = 0.5, β = 2.",
    "The Kremlin (Кремль) is in Moscow.",
    "See https://example.org/de/die-neue-strasse-wird-gebaut",
    "Al ran. " * 50,
]


def check(source, summary, **more):
    return checkable_texts(
        {"source": source, "summary": summary, **more}, Fields("source", "summary")
    )


@pytest.mark.parametrize("text", FOREIGN)
def test_refused(text):
    for summary in (text, f"{BAKERY} {text}"):
        with pytest.raises(RecordError, match="the summary is not in English"):
            check(BAKERY, summary)
    for source in (text, [text] * 40, [{"page": f"{text} " * 3, "id": "a1"}]):
        with pytest.raises(RecordError, match="the source is not in English"):
            check(source, "Tom ran.")


@pytest.mark.parametrize("text", ENGLISH)
def test_not_refused(text):
    assert check(BAKERY, text) and check(text, "Tom ran.")


def test_a_quotation_and_a_table_of_names_are_not_refused():
    quotation = "Nous ne reviendrons jamais dans cette ville."
    assert check(f'{BAKERY * 9} She said: "{quotation}"', f"Her words were few. {quotation}")
    assert check([{"name": "Анна Петрова", "city": "東京", "age": 40}], "She is 40.")


def test_a_bare_answer_needs_an_english_question():
    with pytest.raises(RecordError, match="the question is not in English"):
        check(BAKERY, "No.", question="¿Abrió Tom la panadería?")


def test_the_record_fails_and_the_stream_goes_on():
    french = {**GAMES[0], "summary": "Les visiteurs ont gagné le match de douze points."}
    run = Run("fc-score", [french, GAMES[0]])
    assert run.status == 2 and "<stdin>:1: the summary is not in English" in run.err
    assert ["check" in record for record in run.records] == [False, True]


def test_help_loads_no_identifier():
    assert "py3langid" not in Run("fc-score --help", PYTHONPROFILEIMPORTTIME="1").err


def test_names_that_the_source_has_load_no_identifier():
    row = "Ilves 3 - 1 Tappara, goals: Nikkanen, Ojala, Virtanen, assists via Salo, Rinne. " * 3
    record = {"source": BAKERY * 12 + row, "summary": "Nikkanen, Ojala: goals, assists via Salo."}
    assert "py3langid" not in Run("fc-score", [record], PYTHONPROFILEIMPORTTIME="1").err
