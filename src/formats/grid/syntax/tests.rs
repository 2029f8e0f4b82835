use super::*;

#[test]
fn inner_lists_keep_all_the_text_around_them() {
    let mut lists = InnerLists::new("b] = [ [0,1], (2) {3}] [4", Brackets::NoParentheses);
    let found: Vec<_> =
        lists.by_ref().map(|list| (list.before, list.inside, list.is_first_of_outer)).collect();
    assert_eq!(found, [("b] = [ ", "0,1", true), (", (2) ", "3", false)]);
    assert_eq!(lists.rest(), "] [4");
    assert_eq!(
        InnerLists::new("((0), (1))", Brackets::All).map(|list| list.whole).collect::<Vec<_>>(),
        ["(0)", "(1)"]
    );
}

#[test]
fn strings_are_rows_only_if_one_is_several_squares() {
    let list = |text| InnerLists::new(text, Brackets::All).next().unwrap();
    let rows = |text| list(text).rows().map(Vec::from_iter);
    assert_eq!(rows("[ '.00', '0..' ]"), Some(vec![".00", "0.."]));
    for squares in ["[' ', '*', '']", "['True' 'False']", "[010, 001]", "['010', 1, '001']"] {
        assert_eq!(rows(squares), None, "{squares}");
    }
    assert_eq!(list("[' ' ',' '*']").items(), [" ", ",", "*"]);
    assert_eq!(list("[0,,1]").items(), ["0", "", "1"]);
}

#[test]
fn any_bars_divide_a_line() {
    let fields: Vec<_> = BarredLine::of("7║ │*┃ 7").unwrap().fields().collect();
    let inside = BoxPart::Inside;
    assert_eq!(
        fields,
        [(BoxPart::Before, 0, "7"), (inside, 4, " "), (inside, 8, "*"), (BoxPart::After, 12, " 7")]
    );
    assert!(BarredLine::of("7| *").is_none());
}

#[test]
fn dashes_between_bars_are_squares_unless_the_box_has_inner_bars() {
    assert!(is_ruled_line("+-+-+", false) && is_ruled_line("╭──╮", false) && is_ruled_line("|---|", true));
    assert!(!is_ruled_line("|---|", false) && !is_ruled_line("|-|-|", true) && !is_ruled_line("-*-", false));
}

#[test]
fn labels_count_up_from_line_to_line() {
    let lines =
        ["Turn 0", " 0 .*", "|1| *.", "2: ..", "4 ..", "5 ..", "6 ..", "a *", "b *", "c *", "0 .", "1 ."];
    let found = labeled_rows(lines.into_iter(), |_, _| true, |above, below| below == above + 1);
    let indexes: Vec<Vec<usize>> =
        found.iter().map(|series| series.iter().map(|row| row.0).collect()).collect();
    assert_eq!(indexes, [[1, 2, 3], [7, 8, 9]]);
    assert!(labeled_rows(lines.into_iter(), |_, _| true, |_, _| false).is_empty());
    let all: Vec<_> = labels("12│é b row3").map(|label| (label.ordinal, label.span)).collect();
    assert_eq!(all, [(Ordinal::Number(12), 0..2), (Ordinal::Letter(1), 8..9), (Ordinal::Number(3), 13..14)]);
}

#[test]
fn a_header_counts_columns_from_the_first() {
    for header in ["0 1 2", ",1,2,3", "123456789012", "1 2 3 4 5 6 7 8 9 10 1", "\"A\";\"B\""] {
        assert!(is_column_header(header), "{header}");
    }
    for row in ["", "0 1", "0 1 0", "2 3 4", "0 1 2 *", "A", "A B A", "ABC"] {
        assert!(!is_column_header(row), "{row}");
    }
}

#[test]
fn a_square_is_a_character_a_word_or_a_decimal_digit() {
    for (text, spelling) in [
        ("█", Spelling::Character('█')),
        ("FALSE", Spelling::Truth(false)),
        ("Live", Spelling::Alive(true)),
        ("None", Spelling::Null),
        ("1.", Spelling::Decimal('1')),
        ("2.000e+00", Spelling::Decimal('2')),
    ] {
        assert_eq!(Spelling::of(text), Some(spelling), "{text}");
    }
    for text in ["", "**", "01", "0.5", "10.0", "-1.0", "truest"] {
        assert_eq!(Spelling::of(text), None, "{text}");
    }
}
