import json
from pathlib import Path

import pytest

from partynight.decks.files.reader import preview_deck, read_deck
from partynight.decks.files.readings import ParseOptions
from partynight.files.messages import Unreadable

SAMPLES = Path(__file__).parents[2] / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def words(data, **options):
    return [card.text for card in read_deck("", data, ParseOptions(**options)).cards]


def cases(**by_name):
    return [pytest.param(case, id=name) for name, case in by_name.items()]


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("decks/")])
def test_samples(name):
    data = (SAMPLES / name).read_bytes()
    if "refused" in EXPECTED[name]:
        with pytest.raises(Unreadable, match="(?i)" + EXPECTED[name]["refused"]):
            words(data)
    else:
        assert words(data) == EXPECTED[name]["cards"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_and_line_end(encoding, line_end):
    assert words(f"Molière{line_end}„Spaß“".encode(encoding)) == ["Molière", "„Spaß“"]


def test_a_guess_of_windows_1252_is_told_and_can_be_changed():
    data = "кот\nпёс".encode("cp1251")
    assert "Windows-1252" in str(read_deck("", data).notes[0])
    assert words(data, encoding="cp1251") == ["кот", "пёс"]


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("en", "cp1252", "Molière"),
        ("de", "cp1252", "Tür"),
        ("es", "cp1252", "¿Ñu?"),
        ("pt_BR", "cp1252", "pão"),
        ("pl", "cp1250", "żółw\nłoś"),
        ("ru", "cp1251", "кот\nпёс"),
        ("ja", "cp932", "ねこ\n消防車"),
        ("ru", "utf-8", "Molière\nкот"),
    ],
)
def test_a_guess_is_unicode_or_the_code_page_of_the_readers_language(language, encoding, text):
    reading = read_deck("", text.encode(encoding), ParseOptions(language=language))
    assert [card.text for card in reading.cards] == text.split()
    assert (reading.used.encoding, bool(reading.notes)) == (encoding, encoding != "utf-8")


def test_one_accent_at_the_end_of_a_long_file_is_found():
    data = ("\n".join(f"{number:>070}" for number in range(5_000)) + "\nKäse\n").encode("cp1252")
    assert words(data)[-1] == "Käse"


def test_a_stray_byte_in_utf8_is_told_and_choosing_utf8_points_it_out():
    data = "Zoë\nKäse\n".encode() + b"Moli\xe8re"
    assert "read as Windows-1252" in str(read_deck("", data).notes[0])
    with pytest.raises(Unreadable, match="Line 3 is not UTF-8"):
        words(data, encoding="utf-8")


@pytest.mark.parametrize("data", [b"owl\0\n", b"\x1b[32mowl\x1b[0m\n", b"owl\r\n"])
def test_stray_control_characters_make_neither_utf16_nor_a_binary_file(data):
    assert words(data + b"fire engine\ncat\n\x1a") == ["owl", "fire engine", "cat"]


@pytest.mark.parametrize(
    "text",
    cases(
        bullets="- owl\n* fire engine\n•cat",
        numbers="1. owl\n(2) fire engine\n3)cat",
        tick_boxes="- [ ] owl\n- [x] fire engine\n☐ cat",
        pasted_from_word="1.\towl\n2.\tfire engine\n3.\tcat",
        trailing_commas="owl,\nfire engine,\ncat",
        white_space=" owl \n\nfire\xa0\u2003engine\n\tcat",
        sections="# Deck\nBirds:\nowl\n---\nfire engine\ncat",
        emphasis="- **owl**\n*fire engine*\n`cat`",
        code_fence="```text\nowl\nfire engine\ncat\n```",
        terminal_colours="\x1b[32mowl\x1b[0m\nfire engine\ncat",
        title_over_bullets="Party\n\n- owl\n- fire engine\n- cat",
        one_line="owl, fire engine, cat,",
        one_line_with_semicolons="owl; fire engine; cat",
        one_line_in_chinese="owl、fire engine、cat",
        one_row_of_a_spreadsheet="owl\tfire engine\tcat",
        one_column_with_header="WORD\nowl\nfire engine\ncat",
        one_column_with_title="Our deck\nWord\nowl\nfire engine\ncat",
        heading_picks_the_column="hint|Term\nwise|owl\nred|fire engine\npet|cat",
        title_over_header="Deck\nMade by Ana\nid,card\n1,owl\n2,fire engine\n3,cat",
        title_with_a_comma="Deck, 2026\n\nid,card\n1,owl\n2,fire engine\n3,cat",
        title_without_header="Deck;\n;\nowl;a\nfire engine;b\ncat;c",
        comments="# Exported: today\n# By: Ana\nowl\ta\nfire engine\tb\ncat\tc",
        first_column_with_words="1,2026-03-14,owl\n2,2026-03-14,fire engine\n3,2026-03-15,cat",
        most_even_separator="owl,a;b\nfire engine,a;b;c\ncat,a;b;c;d",
        equally_even_separators="owl;a,b\nfire engine;a,b\ncat;a,b",
        excels_sep_line="sep=:\nowl:a,b\nfire engine:a,b\ncat:a,b",
        short_rows_under_header="word,hint\nowl\nfire engine\ncat,pet",
        quoted_line_break='"owl",a\n"fire\nengine",b\n"cat",c',
        markdown_table="| Word | Hint |\n|---|---|\n| owl | a |\n| fire engine | b |\n| cat | c |",
        quizlet_dash="owl - wise, shy\nfire engine - red, loud\ncat - soft, lazy",
        quizlet_autocorrected="owl – wise\nfire engine\xa0- red\ncat - soft",
        quizlet_run="owl###wise\nfire engine###red\ncat###soft",
        quizlet_on_one_line="owl\twise;fire engine\tred;cat\tsoft;",
        anki="#separator:Pipe\n#notetype column:1\nBasic|owl|a\nBasic|fire engine|b\nBasic|cat|c",
        anki_html="#html:true\n<i>o</i>wl\ta\nfire<br>engine\tb\ncat&nbsp;[sound:a.mp3]\tc",
        anki_cloze="#html:false\n{{c1::owl::a bird}}\t\n{{c1::fire}} {{c2::engine}}\t\ncat\t",
        anki_older_cloze="{{c1::owl}}\ta\nfire {{c1::engine}}\tb\ncat\tc",
        anki_padded="#separator:tab;\n#guid column:1;\nx;owl\ny;fire engine\nz;cat",
        cloze_in_a_cloze="{{c1::owl}}\ta\n{{c1::fire {{c2::engine}}::red}}\tb\ncat\tc",
        cloze_under_a_header="Text,Extra\n{{c1::owl}},a\nfire {{c1::engine}},b\ncat,c",
        markdown_links="Deck\n===\n**Birds:**\n> [owl](/c)\n- fire **engine**\n- ~~cat~~",
        markdown_definitions="- **owl**: wise\n- **fire engine**: red\n- **cat**: soft, lazy",
        markdown_cells="|#|Thing|\n|---|---|\n|1|**owl**|\n|2|fire engine|\n|3|`cat`|",
        markdown_under_a_label="Animals:\n- **owl**\n- fire engine\n- *cat*",
        links="https://a.b/1.png\nowl\nfire engine\ncat",
        remarks="// Ours\n[Easy]\nowl\n== Hard ==\nfire engine\ncat",
        two_weak_headings="Front,Back\nowl,a\nfire engine,b\ncat,c",
        headings_in_code="Ding,banned1,banned2\nowl,a,b\nfire engine,c,d\ncat,e,f",
        heading_that_ends_in_word="hint;Mainword\na;owl\nb;fire engine\nc;cat",
        heading_over_numbers="Tier,Stufe\nowl,1\nfire engine,2\ncat,1",
        heading_over_sentences="Ding;Eins;Zwei\n"
        + "".join(f"{word};a b c d;e f g h\n" for word in ("owl", "fire engine", "cat")),
        remarks_over_unknown_headings="# Ours\nDeck,\nno,my_word\n1,owl\n2,fire engine\n3,cat",
        heading_in_german="Wort\nowl\nfire engine\ncat",
        category_first="Genre,Title\nbirds,owl\ncars,fire engine\npets,cat",
        category_first_with_no_header="pets,owl\npets,fire engine\npets,cat",
        a_column_for_each_level="Easy,Hard\nowl,fire engine\ncat,",
        anki_older="<b>owl</b>\ta\nfire&nbsp;engine\tb\ncat[sound:a.mp3]\tc",
    ),
)
def test_ways_of_writing_three_cards(text):
    assert words(text) == words(text.encode()) == ["owl", "fire engine", "cat"]


@pytest.mark.parametrize(
    "lines",
    cases(
        numbers=["50 Cent", "007", "2.5 Men", "-40", "*NSYNC"],
        stars=["M*A*S*H", "*A* and *B*", "snake_case_"],
        spaces_never_separate=["Marie Curie", "Robin Hood", "Santa Claus"],
        three_commas_in_four=["Cher", "Tyler, the Creator", "Earth, Wind", "Me, Myself"],
        stray_quotes=['"Weird Al" Yankovic', '"unclosed', "owl"],
        a_heading_among_the_cards=["apple", "card", "name", "owl"],
        unknown_headings=["Animal", "owl"],
        signs=["R&B", "I <3 you", "#1 fan", "'tis"],
    ),
)
def test_lines_that_are_cards_as_they_stand(lines):
    assert words("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "text",
    cases(
        even="owl cat\nhen dog",
        one_line="owl cat hen dog",
        lined_up="  owl     cat\n  hen     dog  ",
        wide_spaces="owl\u3000cat\nhen\xa0dog",
        bulleted="- owl cat\n2. hen dog",
    ),
)
def test_words_with_only_spaces_between_get_a_note_and_can_be_split(text):
    assert "choose Space" in str(read_deck("", text).notes[0])
    assert words(text, separator=" ") == ["owl", "cat", "hen", "dog"]


def test_quotes_keep_a_phrase_whole_among_spaces():
    assert words('owl "fire engine" cat', separator=" ") == ["owl", "fire engine", "cat"]


def test_a_phrase_among_single_words_gets_no_note():
    assert read_deck("", "owl\nfire engine\ncat").notes == ()


@pytest.mark.parametrize(
    "text",
    cases(
        uneven="a, b, c\nd, e\nf, g, h, i",
        wrapped="a, b, c, d,\ne, f, g, h,\ni",
        under_headings="# One\na, b, c, d\n\nTwo:\ne, f, g, h, i",
        labelled="**One:** a, b, c\nTwo: d, e\nThree: f, g, h, i",
        padded_by_a_spreadsheet="a;b;c;\nd;e;;\nf;g;h;i",
    ),
)
def test_uneven_runs_are_all_cards(text):
    assert words(text) == list("abcdefghi")


@pytest.mark.parametrize(
    "text",
    cases(
        definitions="a,it hunts at night in the woods, mostly\nb,it is red\nc,it purrs, naps, eats",
        an_optional_column="a,1\nb,2,x\nc,3\n",
        gaps="a,x,,y\nb,z\nc,,v,w,u",
    ),
)
def test_an_uneven_table_is_still_a_table(text):
    assert words(text) == list("abc")


@pytest.mark.parametrize(
    "text", ["owl\ncat\n", "owl, cat", "Käse\r\nBär\r\nowl\r\n", '["owl", "cat"]']
)
def test_one_nul_anywhere_changes_nothing(text):
    for place in range(len(text) + 1):
        assert words(f"{text[:place]}\0{text[place:]}".encode()) == words(text), place


def test_four_lines_in_five_make_a_table():
    assert words("a,1\nb,2\nc\nd,4\ne,5") == list("abcde")


def test_anki_fields_without_html_keep_their_brackets():
    assert words("#separator:tab\n#html:false\n<b>\tbold\n") == ["<b>"]


def test_skipped_lines_have_their_number_and_reason():
    reading = read_deck(
        "", f'word,hint\nCafe\u0301,"a\nb"\n\nCAFÉ,c\n{"x" * 81},d\n,e\n{"y" * 80},f'
    )
    assert [card.text for card in reading.cards] == ["Café", "y" * 80]
    assert [skipped.line for skipped in reading.skipped] == [5, 6, 7]
    for skipped, cause in zip(
        reading.skipped, ["repeats", "80 characters", "no word"], strict=True
    ):
        assert cause in str(skipped.reason)


def test_guesses_are_reported_and_read_the_same_when_given_back():
    data = b"Deck\nNo.;Name\n1;owl\n2;cat"
    reading = read_deck("", data)
    assert reading.used == ParseOptions("utf-8", ";", header=True, column=1, drop_bullets=False)
    assert reading.alternatives.columns == ("No.", "Name")
    assert read_deck("", data, reading.used) == reading


@pytest.mark.parametrize(
    ("text", "options", "cards"),
    [
        ("Tyler, the Creator", {"separator": ""}, ["Tyler, the Creator"]),
        ("name\nowl", {"header": False}, ["name", "owl"]),
        ("Tier,Laut\nEule,hu", {"header": True}, ["Eule"]),
        ("a,b\nc,d", {"column": 1}, ["b", "d"]),
        ("a,b\nc,d", {"column": "all"}, ["a", "b", "c", "d"]),
        ("1. FC Köln\nAjax", {"drop_bullets": False}, ["1. FC Köln", "Ajax"]),
        ("#separator:tab\nEule\towl", {"column": 1}, ["owl"]),
    ],
)
def test_each_guess_can_be_changed(text, options, cards):
    assert words(text, **options) == cards


@pytest.mark.parametrize(
    "text", ["", " \n", "word,artist\n", "#separator:tab\n", "x" * 81, ";;\n;"]
)
def test_no_cards_is_a_refusal_but_can_be_previewed(text):
    assert preview_deck("", text).cards == ()
    with pytest.raises(Unreadable, match="no cards"):
        words(text)


@pytest.mark.parametrize(
    "text", ["Question,Answer", "secret_word,taboo1", "secret_word", "Title;Year\n;\n", "Easy,Hard"]
)
def test_headings_with_nothing_under_them_are_no_cards(text):
    with pytest.raises(Unreadable, match="header"):
        words(text)


def test_a_line_that_looks_like_headings_can_still_be_cards():
    assert words("song") == ["song"]
    assert words("song, book, owl") == ["song", "book", "owl"]
    assert words("song, book", header=False) == ["song", "book"]


def test_a_deck_holds_ten_thousand_cards():
    full = "".join(f"word {number}\n" for number in range(10_000))
    assert len(words(full + "WORD 1")) == 10_000
    with pytest.raises(Unreadable, match="10,000 cards"):
        words(full + "one more")


def test_excels_million_empty_rows_do_not_count():
    assert words("owl;a\r\ncat;b\r\n" + ";\r\n" * 1_000_000) == ["owl", "cat"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.4\nowl", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1owl", ".xls"),
        (b"{\\rtf1\\ansi owl}", "document"),
        (b"<!DOCTYPE html>\n<p>owl", "document"),
        (b"\x1f\x8b\x08\xe8owl", "kind of file"),
        (bytes(range(256)), "kind of file"),
    ],
    ids=["pdf", "xls", "rtf", "html", "gzip", "junk"],
)
def test_other_files_are_never_read_as_words(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_deck("words.txt", data)


def test_a_refusal_is_translated_with_the_reason_inside_it():
    with pytest.raises(Unreadable) as refusal:
        words("x" * 81)
    translated = refusal.value.message.translate(lambda text, **values: f"«{text % values}»")
    assert "Line 1: «This is longer than the 80" in translated
