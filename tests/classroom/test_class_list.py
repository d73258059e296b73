"""Class lists in the shapes that schools have: what is proposed, and what is asked."""

import tracemalloc

import pytest

from rps_desktop import language
from rps_desktop.classroom.class_list import ClassList
from rps_desktop.classroom.review.table import MAX_ROWS, Answers
from rps_desktop.errors import NotALog

BOTH = ["Mia Berg", "Tom Li"]
SURE = {
    "plain": "Mia Berg\r\n\r\n  Tom   Li \r\n",
    "header": "Name\nMia Berg\nTom Li\n",
    "title and header": "Year 7 maths\n\nStudent name\nMia Berg\nTom Li\n",
    "a title with a known word": "Name:,Ms Hoover\nLast name,First name\nBerg,Mia\nLi,Tom\n",
    "numbered": "1. Mia Berg\n2) Tom Li",
    "bullets": "• Mia Berg\n- Tom Li\n",
    "last, first": "Berg, Mia\nLi, Tom\n",
    "one of them last, first": "Mia Berg\nLi, Tom\n",
    "a line break in a cell": '"Mia\nBerg"\nTom Li\n',
    "a mail program's": "Mia Berg <mia@example.org>\nTom Li <tom@example.org>\n",
    "a mail program's line": "Mia Berg <mia@example.org>, Tom Li <tom@example.org>",
    "no space before the address": "Mia Berg<mia@example.org>\nTom Li<tom@example.org>\n",
    "empty cells": "Mia Berg;;\nTom Li;;\n;;\n",
    "a declared separator": "sep=|\nFirst|Last\nMia|Berg\nTom|Li\n",
    "German": "Name;Vorname;Klasse\nBerg;Mia;7b\nLi;Tom;7b\n",
    "name and surname": "ID,Name,Surname\n1,Mia,Berg\n2,Tom,Li\n",
    "halves and the whole": "Full name,Last,First\nM Berg,Berg,Mia\nT Li,Li,Tom\n",
    "a comma in a cell beside a tab": "Name\tClass\nBerg, Mia\t7B\nLi, Tom\t\n",
    "two groups": "Group A\nName,Email\nMia Berg,m@x.org\nGroup B\nName,Email\nTom Li,t@x.org\n",
    "two groups in one column": "Name\nMia Berg\n\nGroup B\nName\nTom Li\n",
    "a repeated heading": "Name\nMia Berg\nName\nTom Li\n",
    "a gradebook": (
        'Student,ID,Section,Test (12)\n  Points Possible,,,(read only)\n"Berg, Mia",7,7B,14\n'
        '"Li, Tom",8,7B,\n"Student, Test",9,7B,\n'
    ),
    "marks": (
        "Last Name,First Name,Email,T1,T2,T3\nDate,,,1-May,8-May,9-May\nPoints,,,5,5,5\n"
        "Berg,Mia,m@example.org,4,3,5\nLi,Tom,t@example.org,2,2,1\n"
    ),
}
# With each, whether its first row is a heading.
ONE_NAME_COLUMN = [
    ("1.\tMia Berg\n2.\tTom Li\n", False),
    ("Berg, Mia\t7B\nLi, Tom\t7B\n", False),
    ("Mia Berg, 7B\nTom Li, 7B\n", False),
    ("Mia Berg;mia@example.org\nTom Li;tom@example.org\n", False),
    ("mia@example.org, Mia Berg\ntom@example.org, Tom Li\n", False),
    ("501\tMia Berg\tA\n502\tTom Li\tB+\n", False),
    ("Oppilas\tSähköposti\nMia Berg\tm@example.org\nTom Li\tt@example.org\n", True),
    ("Luokka 7\nOppilas;Nro\nMia Berg;1\n\nLuokka 8\nOppilas;Nro\nTom Li;2\n", True),
]
# With each, the columns that the teacher clicks, and the answer if the heading is asked about.
OPEN = [
    ("Mia,Berg\nTom,Li\n", [0, 1], False),
    ('"Mia", "Berg"\n"Tom", "Li"\n', [0, 1], False),
    ("Mia Berg\tpresent\nTom Li\tabsent\n", [0], False),
    ("Mia Berg\tStudent\nTom Li\tStudent\n", [0], False),
    ("Legal Name\tRole\nMia Berg\tStudent\nTom Li\tStudent\n", [0], True),
    ("Mia Berg, Year 7\nTom Li, Year 7\n", [0], False),
    ("mberg,Mia,Berg,501\ntli,Tom,Li,502\n", [1, 2], False),
    ("Adno,Legal Surname,Legal Forename,Gender\n01,Berg,Mia,F\n02,Li,Tom,M\n", [2, 1], True),
    ("Élèves;Né(e) le;Sexe\nMia Berg;04/02/2012;Féminin\nTom Li;19/07/2012;Masculin\n", [0], True),
    ("Student,Login\nMia Berg,mberg\nTom Li,tli\n", [0], None),
    ("Student,First name\nMia Berg,Mia\nTom Li,Tom\n", [0], None),
    ("Name,,Name\nMia Berg,,Eva Roy\nTom Li,,Al Ray\n", [0], None),
]


def read(text, stored=(), **answers):
    return ClassList(text.encode(), stored=stored).read(Answers(**answers))


@pytest.mark.parametrize("shape", SURE)
@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_where_it_is_sure_the_pupils_are_proposed(shape, codec):
    assert ClassList(SURE[shape].encode(codec)).read(Answers()).names == BOTH


@pytest.mark.parametrize(("text", "has_heading"), ONE_NAME_COLUMN)
def test_several_columns_without_a_known_heading_are_asked_about(text, has_heading):
    assert (read(text).is_settled, read(text).summary) == (False, "Answer the question first.")
    assert read(text, has_heading=has_heading).names == BOTH


@pytest.mark.parametrize(("text", "columns", "has_heading"), OPEN)
def test_where_several_columns_could_hold_names_the_roles_begin_open(text, columns, has_heading):
    first = read(text, has_heading=has_heading)
    assert (first.name_columns, first.is_settled) == ([], False)
    assert (first.table.possible_heading is None) == (has_heading is None)
    assert read(text, name_columns=columns, has_heading=has_heading).names == BOTH


def test_two_pupils_with_one_first_name_stay_two():
    text = "Primer apellido;Segundo apellido;Nombre\nRey;Paz;Lucía\nGil;Sol;Lucía\n"
    assert read(text).name_columns == []
    assert read(text, name_columns=[2]).summary == "Line 3: Listed twice"
    assert read(text, name_columns=[2, 0, 1]).names == ["Lucía Rey Paz", "Lucía Gil Sol"]


def test_a_shorter_column_gives_no_empty_name():
    assert read("Name,,Name\nMia,,Eva\nTom\n", name_columns=[2]).names == ["Eva"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Mia, Tom, Zoë", ["Mia", "Tom", "Zoë"]),
        ("Pupil 1\nPupil 2\n", ["Pupil 1", "Pupil 2"]),
        ('Renée\n"Ed ""Ace"" Li"\n佐藤\n', ["Renée", 'Ed "Ace" Li', "佐藤"]),
        ('Student,ID\n"Li, Tom, Jr.",1\n', ["Tom Li Jr."]),
        ("First,Last\nMia,B\nMia,K\n", ["Mia B", "Mia K"]),
        ("Last,First\nDate,Kimiko\nLi,Tom\n", ["Kimiko Date", "Tom Li"]),
        ("<b>Al</b>\n=1+1a\n", ["<b>Al</b>", "=1+1a"]),
        ("mia@example.org\n12345\n", []),
        ("First name,Last name,Class\n", []),
        ("", []),
    ],
)
def test_other_lists(text, names):
    assert list(read(text).names) == names


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Achternaam;Voornaam\nBerg;Mia\n", "Mia Berg"),
        ("Прізвище;Ім’я\nКоваль;Оля\n", "Оля Коваль"),
        ("名,姓\n小明,王\n", "王 小明"),
        ("Họ,Tên\nNguyễn,An\n", "Nguyễn An"),
        ("성명\n김민준\n", "김민준"),
        ("नाम\nआरव\n", "आरव"),
        ("নাম\nরিয়া\n", "রিয়া"),
    ],
)
def test_headings_in_the_games_languages_are_known_and_give_their_order(text, name):
    assert read(text).names == [name]


@pytest.mark.parametrize(("first", "second"), [("Sam", "SAM"), ("O'Neil", "O’Neil")])
def test_a_name_twice_waits_until_one_is_changed_or_unticked(first, second):
    text = f"{first}\n{second}\n"
    assert not read(text).is_settled
    assert read(text, ticks={1: False}).names == [second]
    assert read(text, names={2: "Sam B"}).names == [first, "Sam B"]


def test_a_name_that_the_log_has_is_not_added_again():
    assert read("bart\nAda\n", stored=["Bart"]).names == ["Ada"]
    assert read("bart\n", stored=["Bart"]).summary == "There is nothing to add."


@pytest.mark.parametrize(
    ("code", "codec", "text", "name"),
    [
        ("ru", "cp1251", "Фамилия;Имя;Класс\nКотова;Анна;8А\n", "Анна Котова"),
        ("ja", "cp932", "姓,名\n高橋,ゆうき\n", "高橋 ゆうき"),
        ("pl", "cp1250", "Michał\n", "Michał"),
    ],
)
def test_a_list_that_is_not_unicode_is_read_in_the_languages_or_the_chosen_encoding(
    code, codec, text, name
):
    western = ClassList(text.encode(codec))
    assert (western.codec, "not Unicode" in western.questions[0]) == ("cp1252", True)
    assert western.in_encoding(codec).read(Answers()).names == [name]
    language.use(code)
    try:
        assert ClassList(text.encode(codec)).read(Answers()).names == [name]
    finally:
        language.use(language.ENGLISH)


def test_a_million_names_are_refused_without_being_read():
    data = b"Mia Berg\n" * 1_000_000
    tracemalloc.start()
    with pytest.raises(NotALog, match="at most 5000 rows"):
        ClassList(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(data)
    assert len(read("".join(f"Pupil {n}\n\n" for n in range(MAX_ROWS))).names) == MAX_ROWS
