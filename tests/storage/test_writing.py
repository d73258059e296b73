"""A save changes only the rows of those who played, in the form that the file has."""

import codecs

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rps_desktop.engine.players import BadName, Player, clean_name, name_key
from rps_desktop.engine.rules import Outcome
from rps_desktop.errors import LogError, NameRefused, NeedsReview, NotALog
from rps_desktop.storage.log_format import read_log

BOM = codecs.BOM_UTF8


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Kristofferson", b"Kristofferson, 8, 7, 2\n"),
        ("Renée", BOM + "Renée, 8, 7, 2\n".encode()),
        ("Doe, J", b'"Doe, J", 8, 7, 2\n'),
        ("a;b", b'"a;b", 8, 7, 2\n'),
        ('"Al"', b'"""Al""", 8, 7, 2\n'),
        ("=1+1", b"'=1+1, 8, 7, 2\n"),
        ("''-x", b"'''-x, 8, 7, 2\n"),
        ("@a,b", b'"\'@a,b", 8, 7, 2\n'),
        ("'Tis", b"'Tis, 8, 7, 2\n"),
    ],
)
def test_the_written_form(name, written):
    assert read_log(b"").with_players([Player(name, 8, 7, 2)]).data == written


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"Bart,9,1,8", b"Bart,10,1,8\nAl,1,2,3\n"),
        (b" Bart , 9, 1, 8 ,x\r", b" Bart , 10, 1, 8 ,x\r Al , 1, 2, 3 ,\r"),
        (b'"Bart", "9", "1", "8"\n', b'"Bart", "10", "1", "8"\n"Al", "1", "2", "3"\n'),
        (b'"Z, z",1,1,1\nBart,9,1,8\n', b'"Z, z",1,1,1\nBart,10,1,8\nAl,1,2,3\n'),
        (b"Bart;9,0;1,0;8,0\r\n", b"Bart;10,0;1,0;8,0\r\nAl;1,0;2,0;3,0\r\n"),
        (b'Bart,9,1,8,"a, b",=B1-C1\n', b'Bart,10,1,8,"a, b",=B1-C1\nAl,1,2,3,,\n'),
        (b"bad,\r\nBart,9,1,8\n\n,,,\n", b"bad,\r\nBart,10,1,8\n\n,,,\nAl,1,2,3\r\n"),
        (b"sep=;\n", b"sep=;\nBart;10;1;8\nAl;1;2;3\n"),
        (
            b"5B\nNo\tTies\tLosses\tName\tWins\n1\t8\t1\tBart\t9\n",
            b"5B\nNo\tTies\tLosses\tName\tWins\n1\t8\t1\tBart\t10\n\t3\t2\tAl\t1\n",
        ),
        (b'Bart,9,1,8,"a\n,b"\r\n', b'Bart,10,1,8,"a\n,b"\r\nAl,1,2,3,\r\n'),
        (b"Name;L;W;T", b"Name;L;W;T\nBart;1;10;8\nAl;2;1;3\n"),
        (b"Zo\xeb,1,1,1\nBart,9,1,8\n", b"Zo\xeb,1,1,1\nBart,10,1,8\nAl,1,2,3\n"),
        ("Bart,9,1,8\n".encode("utf-16"), "Bart,10,1,8\nAl,1,2,3\n".encode("utf-16")),
    ],
)
def test_a_save_follows_the_form_of_the_file(before, after):
    changed = [Player("Bart", 10, 1, 8), Player("Al", 1, 2, 3)]
    assert read_log(before).with_players(changed).data == after


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        (b"sep=;\nAl;1;1;1\n", "Zoë", "sep=;\nAl;1;1;1\nZoë;0;0;0\n".encode()),
        (b'"sep=;";;\r\n', "Zoë", '"sep=;";;\r\nZoë;0;0;0\r\n'.encode()),
        (BOM + b"sep=;\n", "Zoë", BOM + "sep=;\nZoë;0;0;0\n".encode()),
        (BOM + b"Al,1,1,1\n\xeb,\n", "é", BOM + b"Al,1,1,1\n\xeb,\n\xc3\xa9,0,0,0\n"),
        ("Zoë,1,1,1\n".encode(), "李", "Zoë,1,1,1\n李,0,0,0\n".encode()),
        (b"Al,1,1,1\n", "Zoë", BOM + "Al,1,1,1\nZoë,0,0,0\n".encode()),
    ],
)
def test_the_encoding_changes_only_when_it_must(before, name, after):
    assert read_log(before).with_players([Player(name)]).data == after


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252"])
def test_a_round_changes_no_other_byte(codec):
    mark = "" if codec == "cp1252" else "\ufeff"
    text = mark + "Zoë,1,1,1\rRenée,{},1,8\r\nbad,\n"
    log = read_log(text.format(9).encode(codec))
    assert log.with_rounds([("RENÉE", Outcome.WIN)] * 2).data == text.format(11).encode(codec)


@pytest.mark.parametrize("name", ["Renée", "李"])
def test_a_file_that_is_not_unicode_takes_no_such_name_before_review(name):
    log = read_log(b"Zo\xeb,1,1,1\nAl,1,1,1\n")
    with pytest.raises(NeedsReview, match=name):
        log.with_players([Player(name)])
    with pytest.raises(NeedsReview, match=name):
        log.renamed("Al", name)


def test_rounds_go_to_the_exact_name_and_never_past_a_broken_row():
    log = read_log("O’Neil,1,1,1\nBart,9,\n".encode())
    after = log.with_rounds([("O'Neil", Outcome.TIE)])
    assert list(after.players.values()) == [("O’Neil", 1, 1, 1), ("O'Neil", 0, 0, 1)]
    with pytest.raises(NameRefused, match="needs mending"):
        log.with_rounds([("Bart", Outcome.WIN)])


def test_removing_takes_whole_rows_and_their_doubles_and_nothing_else():
    log = read_log(b'5B\nName,W,L,T\nBart,9,1,8,"a\nb"\nbad,\nAl,1,1,1\nbart,2,2,2\n')
    assert log.without(["BART", "Nobody"]).data == b"5B\nName,W,L,T\nbad,\nAl,1,1,1\n"


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        (b" Bart , 9.0, 1, 8 ,x\r", "Al", b" Al , 9.0, 1, 8 ,x\r"),
        (b'"Bart","9","1","8"', "BART", b'"BART","9","1","8"'),
        (b"W;L;T;Name\n9;1;8;Bart\n", "=a;b", b'W;L;T;Name\n9;1;8;"\'=a;b"\n'),
        (b"Bart,9,1,8\n", "Zoë", BOM + "Zoë,9,1,8\n".encode()),
    ],
)
def test_renaming_changes_one_cell(before, name, after):
    assert read_log(before).renamed("bart", name).data == after


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Bart", "al", "already taken"),
        ("Bart", "Jo", "needs mending"),
        ("Nobody", "Ed", "could not be found"),
        ("Al", "Ed", "would be misread"),
    ],
)
def test_a_rename_that_would_change_who_is_in_the_log_is_refused(old, new, cause):
    with pytest.raises(NameRefused, match=cause):
        read_log(b"Bart,9,1,8\nAl,1,1,1\nal,2,2,2\nJo,1\n").renamed(old, new)


def test_removing_leaves_other_doubles_and_rows_that_need_mending():
    rest = b"Bart,9,x,8\nAl,1,1,1\nal,2,2,2\n"
    assert read_log(b"Bart,9,1,8\n" + rest).without(["Bart"]).data == rest


@pytest.mark.parametrize(
    ("first", "added"),
    [
        (b'"Bart",9,1,8\n', b'"Zoe",0,0,0\n'),
        (b'"Lee, Sam",9,1,8\n', b"Zoe,0,0,0\n"),
        (b'"Lee, Sam","9","1","8"\n', b'"Zoe","0","0","0"\n'),
    ],
)
def test_a_new_name_is_quoted_if_the_first_is_without_need(first, added):
    assert read_log(first).with_players([Player("Zoe")]).data == first + added


def test_a_name_that_would_close_an_open_quote_is_refused():
    with pytest.raises(NameRefused, match="would be misread"):
        read_log(b'Bart;9;1;8\n"Open\n').with_players([Player(";x")])


def test_nothing_is_written_that_could_not_be_read():
    with pytest.raises(NameRefused, match="taken for a sum"):
        read_log(b"Name,Wins,Losses,Ties").with_players([Player("Total")])
    with pytest.raises(LogError, match="18 digits"):
        read_log(b"").with_players([Player("Bart", 10**18)])
    with pytest.raises(LogError, match="16 MiB"):
        read_log(b"Bart,9,1,8\n" + b" " * (2**24 - 11)).with_players([Player("Al")])


def as_name(text):
    try:
        return clean_name(text)
    except BadName:
        return None


counts = st.integers(0, 10**18 - 1) | st.integers(0, 2000)
tricky = st.sampled_from([*"\"',;=+@-_|. 019é李", "sep=", "wins", "losses", "ties", "Ã©"])
names = (st.text(max_size=12) | st.lists(tricky, max_size=9).map("".join)).map(as_name).filter(bool)
rosters = st.lists(
    st.builds(Player, names, counts, counts, counts),
    max_size=6,
    unique_by=lambda player: name_key(player.name),
)
pieces = st.sampled_from(
    [
        *(bytes([byte]) for byte in b",,,;;\t\"' \r\n\n019.-_\xe9\x81\0"),
        *(b"Bart", b"Name", b"Wins", b"Losses", b"Ties", b"sep=;\n", b"9,0", b",1,2,3", b";1;2;3"),
        *(BOM, codecs.BOM_UTF16_LE, "é".encode(), b"Bart,9,1,8\n", b"Ties;Wins;Losses;Name\n"),
    ]
)
files = st.binary(max_size=60) | st.lists(pieces, max_size=30).map(b"".join)


@st.composite
def brought_files(draw):
    """A good log in any mix of the forms that people bring."""
    separator = draw(st.sampled_from(",;\t"))
    order = draw(st.none() | st.permutations(range(4)))
    cell = draw(st.sampled_from(["{}", " {}", " {} ", '"{}"', ' "{}"']))
    decimals = draw(st.sampled_from(["", ".0", ".00" if separator == "," else ",0"]))
    extra = draw(st.sampled_from([[], ["", ""], ["-6"], ['"a,;b"']]))
    rows = [(name, *(f"{n}{decimals}" for n in (9, 1, 8))) for name in ("Bart", "Renée", "123")]
    if order:
        rows.insert(0, ("Player", "Wins", "Losses", "Ties"))
    lines = [
        separator.join([cell.format(row[i]) for i in order or range(4)] + extra) for row in rows
    ]
    lines.insert(2, draw(st.sampled_from(["", separator * 3, f"Broken{separator}9", '"Open'])))
    above = [f"sep={separator}"] * draw(st.booleans()) + ["Class 5B"] * bool(order)
    text = "".join(line + draw(st.sampled_from(["\n", "\r\n", "\r"])) for line in above + lines)
    text = text.rstrip("\r\n") if draw(st.booleans()) else text
    return text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))


@given(rosters)
def test_any_roster_survives_write_and_read(roster):
    log = read_log(read_log(b"").with_players(roster).data)
    assert (list(log.players.values()), log.problems) == (roster, [])


@given(brought_files())
def test_mixed_forms_are_read(data):
    assert list(read_log(data).players.values()) == [
        (name, 9, 1, 8) for name in ("Bart", "Renée", "123")
    ]


@given(files | brought_files(), rosters, counts)
def test_any_bytes_are_refused_or_take_a_save_that_touches_nothing_else(data, newcomers, wins):
    try:
        log = read_log(data)
        assume(not any(log.find(player.name) for player in newcomers))
    except (NotALog, NameRefused):
        return
    played = [player._replace(wins=wins) for player in list(log.players.values())[-1:]]
    is_doubtful = any("Unicode" in str(doubt) or "header" in str(doubt) for doubt in log.doubts)
    has_open_quote = any("never closed" in str(problem) for problem in log.problems)
    may_be_cut_in_a_letter = data[-1:] >= b"\x80"
    try:
        saved = log.with_players(played + newcomers)
    except NameRefused as error:
        is_damaged = has_open_quote or may_be_cut_in_a_letter
        assert is_doubtful if isinstance(error, NeedsReview) else is_damaged
        return
    again = read_log(saved.data)

    expected = {**log.players, **{name_key(p.name): p for p in played + newcomers}}
    assert again.players == saved.players == expected
    assert [problem.line for problem in again.problems] == [each.line for each in log.problems]
    assert len(again.records) == len(log.records) + len(newcomers)
    touched = [log.places[name_key(player.name)] for player in played]
    for at, record in enumerate(log.records):
        gains_line_end = newcomers and not record.endswith(("\r", "\n"))
        now = again.records[at].rstrip("\r\n") if gains_line_end else again.records[at]
        assert at in touched or now == record
