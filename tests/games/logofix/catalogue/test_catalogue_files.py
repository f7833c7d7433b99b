"""Reading and writing users' catalogues."""

import csv
import re
import zipfile

import numpy as np
import openpyxl
import pytest
from logikato.errors import LogikatoError
from logikato.games.logofix.catalogue.built_in import emoji_of
from logikato.games.logofix.catalogue.files import MAX_TABLE_BYTES, load_catalogue, save_catalogue
from logikato.games.logofix.catalogue.model import MAX_QUESTIONS, MAX_STONES, Catalogue

PLAIN = "stone,Tier?,Größer?\nBär,1,0.8\nTür,0,0.5\n"
EXPECTED = Catalogue(("Bär", "Tür"), ("Tier?", "Größer?"), np.array([[1, 0.8], [0, 0.5]]))
LONG = "stone,question,value\nBär,Tier?,1\nBär,Größer?,0.8\nTür,Tier?,0\nTür,Größer?,0.5\n"
YAML = """\
stones:
  no: {en: Norway, de: Norwegen, emoji: N}
  cat:
questions:
  soft:
    de: Ist es weich?
    agreement:
      0.9: cat
"""


@pytest.fixture
def load(tmp_path):
    def load(content, scale=None, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_catalogue(path, scale)

    return load


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " | "),
        PLAIN.replace("ä", "a\u0308"),
        f"```csv\n{PLAIN}```\n",
        "sep=;\n;Tier?;Größer?\nBär;Ja;0,8\nTür;NEIN;,5",
        'stone, "Tier?", Größer?\n Bär ,TRUE,"0,8"\nTür,false,5e-1\n',
        "stone;Tier?;Größer?;;\nBär;100%;80 %;;\nTür;0%;50,0\u00a0%;;\n",
        "Steine, 2b;;\nStand;2024\n;;\nstone;Tier?;Größer?\n\nBär;1;0,8\nTür;0;0,5\n",
        ",stone,Tier?,,Größer?\n,Bär,1,,0.8\n,stone,Tier?,,Größer?\n,Tür,0,,0.5\n",
        ",stone,Tier?,Größer?\n0,Bär,1,0.8\n1,Tür,0,0.5\n",
        "Tier?,Größer?,stone,Remarks\n1,0.8,Bär,checked\n0,0.5,Tür,\n",
        "stone,Tier?,Größer?\nBär,x,0.8\nTür,,0.5\n",
        PLAIN + "\nSource: class 2b\n",
        "stone,Tier?,Größer?\nBär,Y,0.8\nTür,,0.5\n",
        LONG,
        "Survey, 2b\n\n" + LONG + "\nSource: class 2b\n",
        "Nr.;Frage;Stein;Wert\n1;Tier?;Bär;ja\n2;Tier?;Tür;nein\n3;Größer?;Bär;0,8\n4;Größer?;Tür;.5",
        "share,item,asked\nx,Bär,Tier?\n0.8,Bär,Größer?\n0.5,Tür,Größer?\n",
    ],
)
def test_spellings_of_one_table(load, text):
    assert load(text) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(load, encoding):
    catalogue = load(PLAIN.encode(encoding))
    assert catalogue == EXPECTED
    assert bool(catalogue.notices) != encoding.startswith("utf")


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_what_seems_to_be_mac_roman_or_dos_is_refused_with_the_cure(load, encoding):
    with pytest.raises(LogikatoError, match="could be misread; save it as UTF-8"):
        load(PLAIN.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize(("stones", "last"), [(3, "Café"), (9_000, "Käse")])
def test_one_late_accent_in_plain_english(load, encoding, stones, last):
    rows = ["part,Is it soft?", *(f"spare part number {n},0.5" for n in range(stones)), f"{last},1"]
    assert load("\r\n".join(rows).encode(encoding)).stones[-1] == last


def test_a_table_may_begin_as_a_bitmap_does(load):
    assert load("BMW parts,Is it soft?\nTür,0\n").stones == ("Tür",)


def test_a_column_that_no_spreadsheet_has_is_named_by_number(load):
    with pytest.raises(LogikatoError, match="row 2, column 20001: '1' has no question"):
        load("stone,a?\ncat,1" + "," * 19_999 + "1\n")


def test_a_decimal_comma_is_no_separator(load):
    assert load("stone;soft, or furry?\ncat;0,1\ndog;1,0\n").agreement.tolist() == [[0.1], [1]]


@pytest.mark.parametrize("mark", ["X", "✓", "Y", "ja", "TRUE"])
def test_marks_leave_the_noes_empty(load, mark):
    catalogue = load(f"stone,a?,b?\ncat,{mark}\ndog,,\n")
    assert catalogue.agreement.tolist() == [[1, 0], [0, 0]]
    assert catalogue.notices == ("read marks as yes and 3 empty cells as no",)


@pytest.mark.parametrize(
    ("scale", "cells", "shares"),
    [
        ("1-5", "1,2,4.5,yes", [0, 0.25, 0.875, 1]),
        ("0-100", "1,75,1%,no", [0.01, 0.75, 0.01, 0]),
        ("-2-2", "-2,-1,0,+2", [0, 0.25, 0.5, 1]),
    ],
)
def test_scales(load, scale, cells, shares):
    assert load(f"stone,a,b,c,d\ncat,{cells}\n", scale).agreement.tolist() == [shares]


def test_forbidden_questions_are_left_out_whatever_their_cells_hold(load):
    catalogue = load(
        "stone,Welche Farbe hat es?,Is it a fruit?,Is it the cat?\ncat,grau,no,yes\nfig,lila,yes,\n"
    )
    assert catalogue.questions == ("Is it a fruit?",)
    assert catalogue.agreement.tolist() == [[0], [1]]
    assert catalogue.notices == (
        "left out the question 'Welche Farbe hat es?': it asks about a colour",
        "left out the question 'Is it the cat?': it names a stone",
    )


@pytest.mark.parametrize(
    ("cell", "scale", "cause"),
    [
        ("maybe", None, "not an answer"),
        ("NaN", None, "not an answer"),
        ("", None, "empty"),
        ("3", None, "--scale 1-5"),
        ("-0.1", None, "not a share"),
        ("120%", None, "outside the range 0-100%"),
        ("0", "1-5", "outside the range 1-5"),
        ("1.000", "0-1000", "fraction or thousands"),
    ],
)
def test_a_bad_cell_is_named_by_row_and_column(load, cell, scale, cause):
    with pytest.raises(LogikatoError, match=rf"row 5, column 3 \(cell C5\), 'dog' .*{cause}"):
        load(f"Title\n\nstone,a?,b?\ncat,yes,no\ndog,no,{cell}\n", scale)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("stone,a?\n", "no stones"),
        ("cat,1,0\ndog,0,1\n", "no header"),
        ("cat,1,0\ndog,0,1\nowl,oops,1\npig,0,1\n", "no header"),
        ("stone,a?\ncat,1\n cat,0\n", "row 3, .* already in row 2"),
        ("stone,a?,a?\ncat,1,0\n", "already in column 2"),
        ("stone,a?\ncat,1\n,0\n", "row 3, column 1 .* name is missing"),
        ("stone,a?\ncat,0,5\n", "row 2, column 3 .* no question above it"),
        ("stone,a?\nc\x1bat,1\n", "control character"),
        ("stone,a?\ncat,✓\ndog,x\n", "row 3, .* x could mean yes or no"),
        ("stone,a?\ncat,x\ndog,no\nowl,\n", "row 4, .* empty"),
        ("stone,a?\ncat,Y\ndog,N\nowl,\n", "row 4, .* empty"),
        ("fur,eggs,name\n1,0,cat\n1,0,dog\n0,1,frog\n0,1,frog\n", "names .* column 3, 'name'"),
        ("kind,name,fur\npet,cat,x\npet,dog,x\nwild,owl,\n", "names .* column 2, 'name'"),
        ("fur?,eggs?\n1,0\n1,0\n0,1\n", "'1' is an answer; the first column must hold"),
        ("fur?,eggs?\n1,0\n0.5,0\n0,1\n1,1\n", "'1' is an answer; the first column must hold"),
        ("stone,a,b\ncat,0,0.5\neel,1,0.7\nTotal,1,1.2\n", "'1.2' is not a share from 0 to 1; "),
        pytest.param("stone,a?\nhttp://" + "a." * 8000 + "!,1", "longer than 500", id="address"),
        ("code,name,fur?\nA1,cat,1\nA2,owl,0\n", "if they are the stones' names"),
        ("stone,fur,legs\ncat,1,4\neel,0,0\n", "'legs': '4' .* counts (?!.*--scale)"),
        ("stone,a,b,c\ncat,1,4,5\neel,1,2,1\n", "'4' .* --scale 1-5"),
        (LONG + "Bär,Tier?,0\n", "row 6: 'Bär' and 'Tier.' are already in row 2"),
        (LONG + "Hut,Tier?,0\n", "a row is missing, 'Hut' and 'Größer.'"),
        (LONG.replace("0.5", "maybe"), r"row 5, column 3 \(cell C5\), 'Tür' .* 'maybe' is not"),
        (LONG.replace("Tier?,0", ","), "row 4: its stone or its question is missing"),
        ("question,cat,dog\nIs it soft?,1,0\n", "transpose"),
        ("stone,Is it red?\ncat,1\n", "every question"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"\xd0\xcf\x11\xe0 old", "save it as xlsx"),
        (b"PK\x03\x04 cut off", "not a readable xlsx"),
    ],
)
def test_bad_tables(load, content, message):
    with pytest.raises(LogikatoError, match=rf"table\.csv: .*{message}"):
        load(content)


@pytest.mark.parametrize("scale", ["5-1", "1-1", "5", "one-five"])
def test_bad_scales(load, scale):
    with pytest.raises(LogikatoError, match="such as 1-5"):
        load(PLAIN, scale)


def test_limits_hold_exactly(load, tmp_path):
    tall = "stone,a?\n" + "".join(f"s{n},1\n" for n in range(MAX_STONES))
    assert len(load(tall).stones) == MAX_STONES
    with pytest.raises(LogikatoError, match="limit is 10,000"):
        load(tall + "more,1\n")
    header = "stone" + "".join(f",q{n}" for n in range(MAX_QUESTIONS))
    assert len(load(f"{header}\ncat{',1' * MAX_QUESTIONS}").questions) == MAX_QUESTIONS
    with pytest.raises(LogikatoError, match="limit is 2,000"):
        load(f"{header},more\ncat,1{',1' * MAX_QUESTIONS}")
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_TABLE_BYTES + 1)
    with pytest.raises(LogikatoError, match="too large"):
        load_catalogue(tmp_path / "huge.csv")


def test_long_form_by_question_takes_a_scale_and_keeps_the_limits(load):
    rows = [f"s{n},{q},{1 + n % 5}" for q in ("soft", "Is it red?", "big") for n in range(120)]
    catalogue = load("\n".join(["concept,feature,rating", *rows]), "1-5")
    assert catalogue.questions == ("soft", "big")
    assert catalogue.agreement.tolist() == [[n % 5 / 4] * 2 for n in range(120)]
    with pytest.raises(LogikatoError, match="row 2002: too many questions; the limit is 2,000"):
        load("stone,question,value\n" + "".join(f"cat,q{n},1\n" for n in range(MAX_QUESTIONS + 1)))


def test_three_columns_with_a_row_for_each_stone_are_not_long_form(load):
    assert load("stone,colour,soft\ncat,grey,1\nrock,grey,0\n").questions == ("soft",)


def test_a_workbook_with_a_cover_sheet_and_percent_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Made by class 2b"])
    sheet = book.create_sheet("Data")
    for row in (["Title"], [], [None, "Tier?", "Größer?"], ["Bär", True, 0.8], ["Tür", False, 50]):
        sheet.append(row)
    sheet["C4"].number_format = "0%"
    book.save(tmp_path / "book.xlsx")
    catalogue = load_catalogue(tmp_path / "book.xlsx", "0-100")
    assert catalogue == EXPECTED
    assert "read the sheet 'Data'" in catalogue.notices[0]


def test_a_workbook_that_unpacks_to_too_much(tmp_path):
    with zipfile.ZipFile(tmp_path / "book.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "")
        archive.writestr("xl/worksheets/sheet1.xml", bytes(16 * 2**20))
    with pytest.raises(LogikatoError, match="unpack to 16,777,216 bytes"):
        load_catalogue(tmp_path / "book.xlsx")


def test_yaml_keeps_texts_as_text(load):
    catalogue = load(YAML, name="mine.yaml")
    assert catalogue.stones == ("no", "cat")
    assert catalogue.agreement.tolist() == [[0], [0.9]]
    assert (catalogue.stone_name("no", "de"), emoji_of(catalogue, "no")) == ("Norwegen", "N")
    assert catalogue.question_text("soft") == "Ist es weich?"


def test_yaml_is_screened_in_both_languages(load):
    extra = "  which: {en: 'Is it far?', de: Ist es Norwegen, agreement: {1: no}}\n"
    catalogue = load(YAML + extra, name="mine.yaml")
    assert catalogue.questions == ("soft",)
    assert "names a stone" in catalogue.notices[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.9: cat", "0.9: kat", "question 'soft': unknown stone 'kat'; the nearest is 'cat'"),
        ("0.9: cat", "9: cat", "question 'soft': share=9 is out of range (0 to 1)"),
        ("de: Ist", "same: a/b c/d/e f/g/h/i j/k/l/m/n o/p/q/r/s Ist", "more than 500 wordings"),
        ("0.9: cat", "0.9: cat cat", "listed twice"),
        ("0.9: cat", "0.9: *cat", "aliases"),
        ("0.9: cat", "0.9: " + "[" * 9, "nested deeper"),
        ("  cat:", "  no:", "line 3: 'no' is given twice"),
        ("  cat:", "  'no ':\n  cat:", "'no' appears 2 times"),
        ("0.9: cat", r'0.9: "\U99999999"', "line 8: not valid YAML"),
        ("0.9: cat", r'0.9: "\ud800"', "line 8: not valid YAML"),
        ("  cat:", "\tcat:", "line 3: not valid YAML"),
        ("agreement", "agrement", "the nearest is 'agreement'"),
    ],
)
def test_bad_yaml(load, old, new, message):
    with pytest.raises(LogikatoError, match=re.escape(message)):
        load(YAML.replace(old, new), name="mine.yaml")


AWKWARD = Catalogue(
    ("=1+1", "'=quoted", "-minus", "@home", "007", "no", 'say "hi", twice; ok', "Käse 🧀"),
    ("+plus?", "a, b; c?", "null"),
    np.random.default_rng(0).random((8, 3)) ** 9,
)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "yaml"])
@pytest.mark.parametrize("catalogue", [AWKWARD, load_catalogue()], ids=["awkward", "built-in"])
def test_round_trip(tmp_path, catalogue, suffix):
    save_catalogue(catalogue, tmp_path / f"out.{suffix}", language=None)
    assert load_catalogue(tmp_path / f"out.{suffix}") == catalogue


def test_yaml_round_trip_keeps_languages_and_emoji(load, tmp_path):
    save_catalogue(load(YAML, name="mine.yaml"), tmp_path / "out.yaml")
    copy = load_catalogue(tmp_path / "out.yaml")
    assert (copy.stone_name("no", "de"), emoji_of(copy, "no")) == ("Norwegen", "N")


def test_exported_names_are_never_formulas(tmp_path):
    save_catalogue(AWKWARD, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell[0] in "=+-@"]
    save_catalogue(AWKWARD, tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert {cell.data_type for cell in (*sheet["A"], *sheet[1])} == {"s"}
    assert sheet["A2"].value == "=1+1"
