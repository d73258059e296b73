"""Every form that a log may have, and every row that is reported instead of guessed at."""

import codecs
import io
import zipfile

import pytest

from rps_desktop import language
from rps_desktop.engine.players import Player
from rps_desktop.errors import NameRefused, NotALog, UnreadableTable
from rps_desktop.storage.log_format import read_log

BART = Player("Bart", 9, 1, 8)
RENEE = Player("Renée", 9, 1, 8)
LISA = Player("Lisa", 2, 3, 4)

FORMS_OF_BART = [
    b"Bart,9,1,8",
    b" Bart , 9, 1, 8\n",
    b'"Bart", "9", "1", "8"\n',
    b'"Bart" , "9" , "1" , "8" \r\n',
    b"Bart,9,1,8\r\n",
    b"Bart,9,1,8\r",
    b'\n\r\n,,,\r  \nBart,9,1,8\n\n,,,\n"","","",""\n',
    b"Bart,9,1,8\r\n\x1a",
    b"Bart;9;1;8\n;;;\n",
    b"Bart\t9\t1\t8\n",
    b"sep=;\nBart;9;1;8\n",
    b"sep=\t\nBart\t9\t1\t8\n",
    b'"sep=|"\r\nBart|9|1|8\r\n',
    codecs.BOM_UTF8 + b"sep=;\nBart;9;1;8\n",
    b"Name,Wins,Losses,Ties\nBart,9,1,8\n",
    b"Player,Losses,Wins,Ties\nBart,1,9,8\n",
    b"TIES;wins;Player Name;LOSSES\n8;9;Bart;1\n",
    b"Class 5B\nExported on 1 March, by Ms Hoover\n,,,\nPlayer,Losses,Wins,Ties\nBart,1,9,8\n",
    b"Scores, term 1, 2025, final\nName;Won;Lost;Draws\nBart;9;1;8\n",
    b",Name,Wins,Losses,Ties\n0,Bart,9,1,8\n",
    b"Rank,Who,W,L,T,Notes\n1,Bart,9,1,8,good\n",
    b"Player,Win %,Total Wins,Total Losses,Total Ties,Win/Loss Ratio\nBart,50,9,1,8,9.0\n",
    b"player_name,num_wins,num_losses,num_ties\nBart,9,1,8\n",
    b"playerName,totalLosses,totalWins,totalTies\nBart,1,9,8\n",
    b"Name,Games,Human Wins,Computer Wins,Ties\nBart,18,9,1,8\n",
    b"Name,Losses (2025),Wins (2025),Wins (%),Ties (2025)\nBart,1,9,50,8\n",
    b"Student ID,Full Name,Wins,Losses,Ties\n77,Bart,9,1,8\n",
    b"Wins,Losses,Ties,\n9,1,8,Bart\n",
    b"Bart,9,1,8\nName,Wins,Losses,Ties\n",
    b"Name,Wins,Losses,Ties\nName,Wins,Losses,Ties\nBart,9,1,8\n",
    b"Bart,9.0,1.0,8.0\n",
    b"Bart,9.00,+1,008\n",
    b"Bart;9,0;1,0;8,0\n",
    b'Bart,"9,0","1,0","8,0"\n',
    b"Bart,9,1,8,,\n",
    b'Bart,9,1,8,"good, but; loud"\n',
    b'Bart,9,1,8,"away\r\n\r\nback ""soon"",\nperhaps"\r\n',
    b'Bart,9,1,8,"last term:\nBart,1,2,3"\n',
    b'Notes,Name,"Total\nwins",Losses,Ties\n"one\ntwo",Bart,9,1,8\n',
    b"Bart,9,1,8,W,L,T\n",
    "Bart\xa0,\xa09,1,8\n".encode(),
]


@pytest.mark.parametrize("data", FORMS_OF_BART)
def test_forms(data):
    log = read_log(data)
    assert (list(log.players.values()), log.problems, log.doubts) == ([BART], [], [])


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "be"])
@pytest.mark.parametrize(
    "text", ["Renée,9,1,8", "Title\r\nName\tTies\tWins\tLosses\r\nRenée\t8\t9\t1"]
)
def test_encodings(codec, text):
    data = codecs.BOM_UTF16_BE + text.encode("utf-16-be") if codec == "be" else text.encode(codec)
    log = read_log(data)
    assert (list(log.players.values()), log.problems) == ([RENEE], [])


@pytest.mark.parametrize(
    ("row", "player"),
    [
        ("123,1,1,0", ("123", 1, 1, 0)),
        ("Total,1,1,0", ("Total", 1, 1, 0)),
        ("Name,1,1,0", ("Name", 1, 1, 0)),
        ("sep=, 1, 1, 0", ("sep=", 1, 1, 0)),
        ('Bart,"1,234",1,8', ("Bart", 1234, 1, 8)),
        ('Bart,"1,234,567.00",1,8', ("Bart", 1234567, 1, 8)),
        ("Bart;1.234.567;1 234;1'234", ("Bart", 1234567, 1234, 1234)),
        ("Bart;1.234,00;0,000;1234.000", ("Bart", 1234, 0, 1234)),
        (f"Bart,{2**31},{'9' * 18},0", ("Bart", 2**31, 10**18 - 1, 0)),
        (f"{'x' * 300},1,1,0", ("x" * 300, 1, 1, 0)),
        ('"Simpson, Bart ""El Barto""",1,1,0', ('Simpson, Bart "El Barto"', 1, 1, 0)),
        ("Simpson, Bart;1;1;0", ("Simpson, Bart", 1, 1, 0)),
        ("'=1+1,1,1,0", ("=1+1", 1, 1, 0)),
        ("''@home,1,1,0", ("'@home", 1, 1, 0)),
        ("'Tis,1,1,0", ("'Tis", 1, 1, 0)),
        ("=plain,1,1,0", ("=plain", 1, 1, 0)),
        ("el_barto,1,1,0", ("el_barto", 1, 1, 0)),
        ('"Lisa\nSimpson",1,1,0', ("Lisa Simpson", 1, 1, 0)),
        ('Al "6,1,1,0', ('Al "6', 1, 1, 0)),
        ("OTTO,1,1,0", ("OTTO", 1, 1, 0)),
        ("BMW Zoë,1,1,0", ("BMW Zoë", 1, 1, 0)),
        ("A\u2028B,1,1,0", ("A B", 1, 1, 0)),
    ],
)
def test_values(row, player):
    log = read_log(row.encode())
    assert (list(log.players.values()), log.problems) == ([player], [])


@pytest.mark.parametrize(
    "data",
    [b"", b"\n\n", b",,,\n", codecs.BOM_UTF8, codecs.BOM_LE, b"sep=;\n", b"Name,Wins,Losses,Ties"],
)
def test_empty_logs(data, caplog):
    log = read_log(data)
    assert (log.players, log.problems, caplog.text) == ({}, [], "")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bart,9,", "a count is missing"),
        ("Bart,9,,8", "a count is missing"),
        ("Bart", "a count is missing"),
        ("Bart,nine,1,8", '"nine" is not a whole number from 0 up'),
        ("Bart,-1,1,8", '"-1" is not a whole number from 0 up'),
        ("Bart,9.5,1,8", '"9.5" is not a whole number from 0 up'),
        ("Bart,1_0,1,8", '"1_0" is not a whole number from 0 up'),
        ("Bart,-0,1,8", '"-0" is not a whole number from 0 up'),
        (f"Bart,{'0' * 19},1,8", "too large"),
        ("Bart,1.2E+11,1,8", '"1.2E+11" is not a whole number from 0 up'),
        (f"Bart,1{'0' * 18},1,8", "too large"),
        pytest.param(f"Bart,{'9' * 50_000},1,8", "too large", id="enormous number"),
        pytest.param(f"Bart,9,1,8{',' * 4_000_000}", "too large", id="enormous line"),
        ("Bart,1.000,1,8", "is 1.000 one, or a thousand?"),
        ("Bart,2.345,1,8", "is 2.345 a fraction, or 2345?"),
        ("Janae,8,6,8Bart,1,0,0", "two rows run together"),
        ("Bart,8,6,8Bob,1,0,0", "two rows run together"),
        ("Janae,8,6,8,,Bart,1,0,0", "two rows run together"),
        ('"Bart,9,1,8', "a quote is never closed"),
        ("Bart;9;1;8", "not separated by ','"),
    ],
)
def test_reported_rows_name_their_line_cause_and_player(row, cause):
    log = read_log(f"Lisa,2,3,4\n\n{row}\nRenée,9,1,8\n".encode())
    assert list(log.players.values()) == [LISA, RENEE]
    [problem] = log.problems
    assert problem.line == 3
    assert cause in str(problem)
    with pytest.raises(NameRefused, match=r"^Bart's row \(line 3\) needs mending\.$"):
        log.find("bart")


@pytest.mark.parametrize(
    ("data", "players", "problem"),
    [
        (b"Lisa;2;3;4\nBart;1.000;1;8", [LISA], "Line 2: is 1.000 one, or a thousand?"),
        (b"Lisa\t2\t3\t4\nBart\t1,000\t1\t8", [LISA], "Line 2: is 1,000 one, or a thousand?"),
        (b"Lisa,2,3,4\n,9,1,8", [LISA], "Line 2: no name"),
        (b"Lisa,2,3,4\nB\0rt,9,1,8", [LISA], "Line 2: A name cannot hold control characters"),
        (b"Bart,9,1,8\nbart,2,2,2", [BART], "Line 2: the name is there twice; line 1 counts"),
        ("Renée,9,1,8\nRENE\u0301E,1,1,1".encode(), [RENEE], "Line 2: the name is there twice"),
        (b"Name,W,L,T\nBart,9,1,8\nTotal,9,1,8", [BART], 'Line 3: is "Total" a player, or a sum'),
        (b"Name,W,L,T\nBart,9,1,8\nTotals:,9,1,8", [BART], 'Line 3: is "Totals:" a player'),
        (b"Lisa;2;3;4\nBart,9,1,8", [BART], "Line 1: its cells are not separated by ','"),
        (b"My scores\nBart,9,1,8", [BART], "Line 1: a count is missing"),
        (b"Lisa,3,2,4\nName,Losses,Wins,Ties\nBart,1,9,8", [BART], "Line 1: it stands above"),
    ],
)
def test_other_reports(data, players, problem):
    log = read_log(data)
    assert list(log.players.values()) == players
    assert [str(each)[: len(problem)] for each in log.problems] == [problem]


@pytest.mark.parametrize("opening", ['"Bart,9,1,8', 'Bart,9,1,8,"late'])
@pytest.mark.parametrize("later", ['"Al, Jo",1,1,1', 'Al,1,1,1,"tall"', 'Al,1,1,1,6"', 'Al",1,1,1'])
def test_a_later_quote_does_not_make_an_open_one_swallow_rows(opening, later):
    log = read_log(f"{opening}\nLisa,2,3,4\n{later}\n".encode())
    assert [player.record for player in log.players.values()] == [(2, 3, 4), (1, 1, 1)]
    assert list(map(str, log.problems)) == ["Line 1: a quote is never closed"]


def test_lines_are_counted_through_a_note_with_line_breaks():
    log = read_log(b'Lisa,2,3,4,"a\nb\nc"\nBart,9,1,8\nbart,1,1,1\n')
    assert list(map(str, log.problems)) == ["Line 5: the name is there twice; line 4 counts"]


@pytest.mark.parametrize(
    "data",
    [
        b'No;Name;Wins;Losses;Ties\n1;Bart;9;1;8\n;"x,W,L,T,y";0;0;0\n',
        b"Bart;9;1;8\nx,W,L,T,y;0;0;0\n",
    ],
)
def test_no_name_is_taken_for_a_header(data):
    assert list(read_log(data).players.values()) == [BART, Player("x,W,L,T,y")]


def test_a_look_alike_finds_its_player_or_their_broken_row():
    log = read_log("O’Neil,1,2,3\nD’Arcy,1,\n".encode())
    assert log.find(" o'neil ") == ("O’Neil", 1, 2, 3)
    assert log.find("Neil") is None
    with pytest.raises(NameRefused, match="D’Arcy's row"):
        log.find("D'Arcy")


def test_findings_are_worded_in_the_language_in_use_when_they_are_shown(monkeypatch):
    class Shouting:
        gettext = staticmethod(
            lambda text: text.replace("a count", "A COUNT").replace("hold", "HOLD")
        )

    log = read_log(b"Lisa,2,3,4\nBart,9\nB\1rt,1,1,1\n")
    monkeypatch.setattr(language, "catalogue_of", lambda code: Shouting())
    language.use("xx")
    try:
        assert list(map(str, log.problems)) == [
            "Line 2: A COUNT is missing",
            "Line 3: A name cannot HOLD control characters.",
        ]
    finally:
        monkeypatch.undo()
        language.use(language.ENGLISH)
    assert log.problems == read_log(log.data).problems


def test_a_good_row_outweighs_a_bad_one_of_the_same_name():
    assert read_log(b"Bart,9,\nBart,9,1,8").find("BART") == BART


def test_a_western_row_in_a_marked_utf_8_file_costs_only_itself():
    log = read_log("Renée,9,1,8\n".encode("utf-8-sig") + b"Zo\xeb,1,1,1\n")
    assert (list(log.players.values()), log.doubts) == ([RENEE], [])
    assert "Line 2: it has bytes that are not text here" in str(log.problems[0])
    with pytest.raises(NameRefused, match="Zoë's row"):
        log.find("Zoë")


def archive(compression):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as file:
        file.writestr(zipfile.ZipInfo("log.csv"), "Bart,9,1,8\n" * 2000, compression)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(archive(zipfile.ZIP_DEFLATED), "ZIP", id="zip"),
        pytest.param(archive(zipfile.ZIP_STORED), "ZIP", id="zip without compression"),
        (b"Wins,Losses,Ties\n9,1,8\n", "no column holds names"),
        (b"Wins,Losses,Ties,Notes\n9,1,8,good\n", "no column holds names"),
        pytest.param(b"Bart,9,1,8\n" + b"x\n" * 5001, "more than 5000 of its rows", id="5,001"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "XLS"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"Dear diary,\ntoday I won.\n", "no header"),
        (b"\nBart,9,1\nLisa,2,3\n", "no header .*line 2: a count is missing"),
        ("Bart,9,1,8\r\n".encode("utf-16-le"), "UTF-16"),
        (codecs.BOM_UTF16_LE + b"B\0a", "UTF-16"),
        (b"A,1,2,3,;4;5;6\n", "could be separated by ',' or by ';'"),
        (b"Name,Wins,Wins,Losses,Ties\n", "more than one column for wins"),
        (b"First,Last,Wins,Losses,Ties\nBart,Simpson,9,1,8\n", "which column holds the names"),
        (b"Name,Losses,Wins,Even\nBart,1,9,8\n", "header disagrees"),
        (b"Name,W,L,T\nBart,9,1,8\nName,L,W,T\nLisa,3,2,4\n", "header disagrees"),
    ],
)
def test_refusals(data, cause):
    with pytest.raises(NotALog, match=cause):
        read_log(data)


def test_five_thousand_bad_rows_are_still_reported():
    assert len(read_log(b"Bart,9,1,8\n" + b"x\n" * 5000).problems) == 5000


@pytest.mark.parametrize(
    ("data", "is_table"),
    [
        (b"First,Last,Wins,Losses,Ties\nBart,Simpson,9,1,8\n", True),
        (b"1;Bart;9;1;8\n", True),
        (b"Wins,Losses,Ties\n9,1,8\n", False),
        (b"Dear diary, today, at last, I won.\n", False),
    ],
)
def test_review_is_offered_for_a_table_only(data, is_table):
    with pytest.raises(NotALog) as refusal:
        read_log(data)
    assert isinstance(refusal.value, UnreadableTable) == is_table


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b"Al;12.000;1;8", "is 12.000 12, or 12000?"),
        (b"Al;12.345;1;8", "is 12.345 a fraction, or 12345?"),
        (b"Al;8;6;8;Bob;1,0;0,0;0,0", "two rows run together"),
        (b"Al;8;6;8;Bob;1;0;0;", "two rows run together"),
    ],
)
def test_causes_in_a_file_with_semicolons(row, cause):
    (problem,) = read_log(b"Bart;9;1;8\n" + row).problems
    assert cause in str(problem)
