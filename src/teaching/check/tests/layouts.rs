//! Repeats, strides, borders, and output that cannot be read.

use super::printing::{OutputSetting, drawings, drawn, numbered, titled};
use super::*;
use crate::life::{Place, Region};
use crate::teaching::check::Audience;

fn picked(boards: &[DenseBoard], indexes: &[usize]) -> Vec<DenseBoard> {
    indexes.iter().map(|&index| boards[index].clone()).collect()
}

fn sized(columns: usize, rows: usize) -> Options {
    Options { size: Some(size(columns, rows)), ..Options::default() }
}

#[test]
fn a_repeat_is_a_generation_unless_the_layout_pairs_boards() {
    let boards = soup_run(1, 5);
    for stutter in [&[0, 1, 1, 2][..], &[0, 1, 1, 2, 3, 4], &[0, 1, 1, 2, 2, 3]] {
        let report = checked(&numbered(&picked(&boards, stutter)));
        assert_eq!((report.first_wrong(), report.boards()), (Some(2), stutter.len()));
    }
    assert_eq!(
        checked(&titled(&picked(&boards, &[0, 1, 1, 2, 3, 4]), |_| String::new())).first_wrong(),
        Some(2)
    );
    assert_correct(&checked(&titled(&picked(&boards, &[0, 1, 1, 2, 2, 3]), |_| String::new())), 4);
    let block = correct_run(&plain::picture("**/**"), Size::DEFAULT, Edges::Dead, 6);
    assert_correct(&checked(&numbered(&block)), 6);
    for setting in [OutputSetting::BlankLines, OutputSetting::StackedPairs, OutputSetting::SideBySide] {
        assert_correct(&checked(&drawn("dots", setting, &block)), 6);
        let stuck = drawn("dots", setting, &picked(&boards, &[0; 4]));
        assert_eq!(ids(&checked(&stuck)), ["never-updates"]);
    }
}

#[test]
fn a_board_shown_again_under_its_own_number_or_as_a_summary_is_no_generation() {
    let boards = soup_run(2, 4);
    let titles = [
        "Your start",
        "Generation 0",
        "Generation 1",
        "Generation 1",
        "Generation 2",
        "Generation 3",
        "Final board",
    ];
    assert_correct(
        &checked(&titled(&picked(&boards, &[0, 0, 1, 1, 2, 3, 3]), |index| titles[index].into())),
        4,
    );
    let previews =
        titled(&[soup_run(7, 1), soup_run(2, 1), soup_run(8, 1)].concat(), |index| format!("Choice {index}"));
    assert_correct(&checked(&(previews + &numbered(&boards))), 4);
}

#[test]
fn the_first_turn_may_have_nothing_before_it() {
    let boards = soup_run(2, 4);
    for placeholder in [boards[0].map(|_| None), boards[0].clone()] {
        let shown = [vec![placeholder], boards.clone()].concat();
        assert_correct(&checked(&drawn("boxed", OutputSetting::SideBySide, &shown)), 4);
    }
}

#[test]
fn boards_side_by_side_may_have_anything_between_them() {
    let boards = soup_run(1, 6);
    for (name, between) in
        [("spaces", " | "), ("spaces", "\t"), ("spaced dots", "> "), ("dots", "#"), ("boxed", " # ")]
    {
        let drawing = drawings().into_iter().find(|drawing| drawing.name == name).unwrap();
        for strips in [false, between != "\t"] {
            let row = |(left, right): (String, String)| {
                let row = format!(
                    "{}{between}{}",
                    left,
                    if name == "spaced dots" { right.trim_start() } else { &right }
                );
                format!("{}\n", if strips { row.trim_end() } else { &row })
            };
            let turn = |pair: &[DenseBoard]| {
                let rows = drawing.lines(&pair[0]).into_iter().zip(drawing.lines(&pair[1]));
                rows.map(row).fold("Before and after\n".to_owned(), |all, row| all + &row)
            };
            assert_correct(&checked(&boards.windows(2).map(turn).collect::<String>()), 6);
        }
    }
}

#[test]
fn the_middle_of_three_boards_is_checked() {
    let boards = soup_run(1, 7);
    let rows_of_three = |turns: &[[usize; 3]]| {
        let turn = |turn: &[usize; 3]| {
            let lines = turn.map(|index| drawings()[0].lines(&boards[index]));
            let row = |row: usize| lines.each_ref().map(|lines| lines[row].as_str()).join("    ") + "\n";
            (0..10).map(row).collect::<String>() + "\n"
        };
        checked(&turns.iter().map(turn).collect::<String>())
    };
    for (turns, count, omits) in [
        (&[[0, 1, 2]][..], 3, false),
        (&[[0, 1, 2], [3, 4, 5]], 6, false),
        (&[[0, 1, 2], [2, 3, 4]], 5, false),
        (&[[0, 1, 2], [1, 2, 3], [2, 3, 4]], 5, false),
        (&[[0, 1, 1], [1, 2, 2], [2, 3, 3]], 4, true),
    ] {
        let report = rows_of_three(turns);
        assert_correct(&report, count);
        assert_eq!(summary(&report).contains("shows that generation or its changes"), omits);
    }
    assert_ne!(rows_of_three(&[[0, 1, 2], [2, 6, 4]]).verdict, Verdict::Correct);
    assert_eq!(rows_of_three(&[[0, 6, 1], [1, 5, 2], [2, 6, 3]]).verdict, Verdict::Wrong);
}

#[test]
fn the_window_is_told_of_fields_and_not_flags() {
    let boards = soup_run(4, 7);
    let buggy = |bug| numbered(&buggy_run(&boards[0], bug, 5));
    let every_third = picked(&boards, &[0, 3, 6]);
    for (text, field) in [
        (buggy(Bug::WRAPS), "set Edges to Wrap"),
        (numbered(&run_under(&boards[0], "B36/S23", 5)), "set Rule to B36/S23"),
        (numbered(&every_third), "set Stride to 3"),
        (titled(&every_third, |_| String::new()), "set Stride to 3"),
        (numbered(&boards[..1]), "Size"),
        ("Hello".into(), "Symbols"),
    ] {
        let report = check(&text, &Options { audience: Audience::Window, ..Options::default() });
        let advice = report.diagnosis.as_ref().map(|diagnosis| diagnosis.text());
        let said: String = advice.into_iter().chain(report.reason).chain(report.gathering).collect();
        assert!(
            said.contains(&format!("{field} under \"Rule, edges and reading\"")) && !said.contains("--"),
            "{said}"
        );
    }
}

#[test]
fn a_count_that_starts_over_begins_a_new_run() {
    let first = numbered(&soup_run(1, 3));
    assert_correct(&checked(&(first.clone() + &numbered(&soup_run(2, 4)))), 7);
    assert_eq!(checked(&(first + &numbered(&picked(&soup_run(2, 4), &[0, 1, 1])))).first_wrong(), Some(5));
}

#[test]
fn a_stride_comes_from_the_titles_or_the_option() {
    let boards = soup_run(4, 11);
    let every_third = picked(&boards, &[0, 3, 6, 9]);
    assert_correct(&checked(&titled(&every_third, |index| format!("Generation {}", index * 3))), 4);
    assert_correct(
        &checked(&titled(&picked(&boards, &[0, 10]), |index| ["Start", "After 10 steps"][index].into())),
        2,
    );
    assert_correct(&checked(&titled(&boards, |index| format!("Generation {}", index * 2))), 11);
    let untitled = titled(&every_third, |_| String::new());
    assert_unreadable(&checked(&untitled), "--stride 3");
    assert_correct(&check(&untitled, &Options { stride: Some(3), ..Options::default() }), 4);
    let miscounted = checked(&numbered(&every_third));
    assert!(miscounted.verdict == Verdict::Wrong && summary(&miscounted).contains("--stride 3"));
}

#[test]
fn boards_with_nothing_between_them_are_told_apart() {
    for (columns, rows) in [(10, 10), (12, 7)] {
        let size = size(columns, rows);
        let boards = correct_run(&plain::soup(size.region(), 0.4, 0.0, 9), size, Edges::Dead, 6);
        let text = titled(&boards, |_| "@".into()).replace("@\n", "");
        assert_correct(&checked(&text), 6);
        assert_correct(&check(&text, &sized(columns, rows)), 6);
        // Debug lines may even stand between the rows.
        assert_correct(&checked(&text.replace('\n', "\nrow done\nnext row\n")), 6);
    }
}

#[test]
fn a_line_of_dashes_is_not_taken_for_an_empty_row() {
    let text = drawn("dashes", OutputSetting::BlankLines, &soup_run(5, 6));
    let rule = "----------\n";
    assert_correct(&checked(&text.replace("\n\n", &format!("\n{rule}"))), 6);
    assert_correct(&checked(&text.replace("\n\n", &format!("\n{rule}Next\n"))), 6);
    assert_correct(
        &checked(&format!("{rule}{}", text.trim_end().replace("\n\n", &format!("\n{rule}\n{rule}")))),
        6,
    );
}

#[test]
fn an_empty_border_is_a_bug_and_no_frame() {
    let inner = plain::soup(Size::DEFAULT.region().grown(-1), 0.4, 0.0, 6);
    let boards = buggy_run(&board(&inner, Size::DEFAULT), Bug::skips_border(true), 6);
    for name in ["dots", "dashes", "spaces", "framed", "boxed", "letters"] {
        assert_eq!(ids(&checked(&drawn(name, OutputSetting::Titles, &boards))), ["skips-border"], "{name}");
    }
    let stripped = drawn("stripped", OutputSetting::Titles, &boards);
    assert_unreadable(&checked(&stripped), "--size says which");
    assert_eq!(ids(&check(&stripped, &sized(10, 10))), ["skips-border"]);
}

#[test]
fn damaged_output_is_unreadable_and_says_where() {
    let text = numbered(&soup_run(1, 5));
    let edited = |line: usize, edit: fn(&str) -> String| {
        let lines = (1..)
            .zip(text.lines())
            .map(|(number, text)| if number == line { edit(text) } else { format!("{text}\n") });
        checked(&lines.collect::<String>())
    };
    assert_unreadable(&edited(27, |_| String::new()), "board on line 24 has 9 rows, not 10");
    assert_unreadable(&edited(27, |row| format!("{row}*\n")), "row on line 27 is 11 wide");
    assert_unreadable(&edited(27, |row| format!("?{}\n", &row[1..])), "line 24 holds \"?\"");
    assert_unreadable(
        &edited(55, |_| "Traceback (most recent call last):\n".into()),
        "4 boards before it follow",
    );
    assert_unreadable(&checked(" \n"), "empty");
    assert_unreadable(&checked(&(text.clone() + &"\n".repeat(250_000))), "more than 250,000 lines");
    assert_unreadable(&checked("Exception in thread \"main\"\n\tat Life.main(Life.java:3)\n"), "No boards");
    assert_unreadable(&checked(&numbered(&soup_run(1, 1))), "Only one board");
    assert_unreadable(&check(&text, &sized(12, 10)), "10x10, not 12x10");
    assert_unreadable(
        &checked(&"[[0 0 1 ... 0 0 0]\n [0 1 0 ... 0 0 0]\n [0 0 0 ... 0 1 0]]\n".repeat(2)),
        "numpy",
    );
}

#[test]
fn a_lost_board_or_a_crash_is_pointed_out() {
    let boards = soup_run(1, 6);
    let gapped =
        titled(&picked(&boards, &[0, 1, 3, 4]), |index| format!("Generation {}", [0, 1, 3, 4][index]));
    assert_unreadable(&checked(&gapped), "missing before line 24");
    let report = checked(&(numbered(&boards) + "Traceback (most recent call last):\nEOFError\n"));
    assert_correct(&report, 6);
    assert_eq!(report.crash_line, Some(67));
}

#[test]
fn boards_that_look_like_something_else_are_not_called_wrong() {
    let mut correct = Vec::new();
    for (name, setting, picture, size, edges) in [
        // A first column of 0, 1, 2 looks like row numbers.
        ("commas", OutputSetting::Titles, ".*/**/!*/..*", size(6, 6), Edges::Dead),
        // With its padding, this board looks square.
        ("framed and padded", OutputSetting::Titles, "//*/*/*", size(7, 9), Edges::Dead),
        // An empty row of a symbol that could be alive looks like a border.
        ("emoji", OutputSetting::Titles, "///..***", size(8, 8), Edges::Wrap),
        // A 2 with no 1 beside it looks regular, and a doubled critter looks like two.
        ("python rows", OutputSetting::Titles, "/.!!//..!", size(7, 7), Edges::Dead),
        ("double blocks", OutputSetting::Titles, "//.*/.*", size(6, 10), Edges::Dead),
        ("double hashes", OutputSetting::Titles, "//.*/.*", size(6, 10), Edges::Dead),
        ("double hashes", OutputSetting::Titles, "//.**", size(5, 10), Edges::Dead),
        ("double hashes among spaces", OutputSetting::Titles, "//..*/..*", size(7, 9), Edges::Dead),
        // On an empty board, the lines of the boxes and the neighbor counts are all there is to see.
        ("boxes of bars", OutputSetting::NeighborCounts, "", size(5, 5), Edges::Dead),
        ("letters", OutputSetting::Prompts, "", size(5, 5), Edges::Dead),
        ("color alone", OutputSetting::NeighborCounts, "//..*", size(11, 11), Edges::Wrap),
        // A full row that lives on looks like a border too.
        ("dots", OutputSetting::Titles, "*****", size(5, 5), Edges::Wrap),
    ] {
        let text = drawn(name, setting, &correct_run(&plain::picture(picture), size, edges, 4));
        let report = check(&text, &Options { edges: Some(edges), ..Options::default() });
        assert_ne!(report.verdict, Verdict::Wrong, "{name}: {}", summary(&report));
        correct.extend((report.verdict == Verdict::Correct).then_some(name));
    }
    // The others may be unreadable, but these show enough to be read.
    for name in ["commas", "emoji", "python rows", "double blocks", "color alone"] {
        assert!(correct.contains(&name), "{name}");
    }
}

#[test]
fn a_known_bug_is_named_even_if_the_output_is_cut_off() {
    let text = numbered(&buggy_run(&soup_run(1, 1)[0], Bug::WRAPS, 4));
    let report = checked(&text[..text.len() - 33]);
    assert!(ids(&report) == ["wraps"] && summary(&report).contains("not checked"), "{}", summary(&report));
}

#[test]
fn symbols_can_be_given() {
    let text = numbered(&soup_run(1, 4)).replace('.', "e").replace('*', "k");
    let given =
        |symbols: &str| check(&text, &Options { symbols: symbols.parse().ok(), ..Options::default() });
    assert_correct(&given("ek"), 4);
    assert_eq!(given("ke").verdict, Verdict::Wrong);
    assert!(
        ["", "e", "ee", "abcd"]
            .iter()
            .all(|symbols| symbols.parse::<crate::teaching::check::Symbols>().is_err())
    );
}

#[test]
fn marks_for_the_newly_born_and_dead_are_understood() {
    let boards = soup_run(3, 7);
    let turn = |pair: &[DenseBoard]| {
        let mark = |place: Place| match [0, 1].map(|index| pair[index].critter_at(place).is_some()) {
            [false, true] => '+',
            [true, true] => '*',
            [true, false] => 'x',
            [false, false] => '.',
        };
        let row = |row| (0..10).map(|column| mark(Place::new(row, column))).chain(['\n']).collect::<String>();
        (0..10).map(row).collect::<String>() + "\n"
    };
    assert_correct(&checked(&boards.windows(2).map(turn).collect::<String>()), 6);
}

#[test]
fn rows_may_be_placed_with_the_cursor_or_wrapped_by_numpy() {
    let boards = soup_run(3, 4);
    let rows = drawn("dots", OutputSetting::BlankLines, &boards);
    let placed = |(index, row): (usize, &str)| format!("\x1b[{};3H{row}", index % 10 + 2);
    assert_correct(&checked(&rows.split_whitespace().enumerate().map(placed).collect::<String>()), 4);
    let wrap = |line: &str| format!("{}\n {}\n", &line[..line.len().min(44)], &line[line.len().min(44)..]);
    let wrapped: String = drawn("numpy truths", OutputSetting::Titles, &boards).lines().map(wrap).collect();
    assert_correct(&checked(&wrapped), 4);
}

#[test]
fn the_open_plane_is_seen_through_a_window_or_by_its_bounds() {
    let open = Options { edges: Some(Edges::Open), ..Options::default() };
    let step = |critters: &Critters| Some(plain::step(critters, World::OPEN, Rule::LIFE));
    let mut run: Vec<Critters> =
        std::iter::successors(Some(plain::picture(".**/**/.*")), step).take(12).collect();
    let shown = |critters: &Critters, region: Region| {
        let critter =
            |row, column| critters.get(&region.top_left().offset(row as i64, column as i64))?.critter();
        DenseBoard::from_fn(region.columns() as usize, region.rows() as usize, critter)
    };
    let window: Vec<DenseBoard> =
        run.iter().map(|critters| shown(critters, Size::DEFAULT.region())).collect();
    assert_correct(&check(&numbered(&window), &open), 12);
    assert_eq!(checked(&numbered(&window)).verdict, Verdict::Wrong);
    let bounded = |run: &[Critters]| {
        let bounds =
            |critters: &Critters| critters.keys().map(|&place| Region::of(place)).reduce(Region::union);
        run.iter().map(|critters| shown(critters, bounds(critters).unwrap())).collect::<Vec<_>>()
    };
    for name in ["spaces", "dashes"] {
        assert_correct(&check(&drawn(name, OutputSetting::Titles, &bounded(&run)), &open), 12);
    }
    run[6].pop_last();
    assert_eq!(check(&drawn("dashes", OutputSetting::Titles, &bounded(&run)), &open).first_wrong(), Some(6));
}

#[test]
fn tuples_on_lines_of_their_own_and_padded_lists_of_strings_are_rows() {
    let boards = soup_run(3, 4);
    let tuples = drawn("list of tuples", OutputSetting::Titles, &boards).replace("), ", "),\n ");
    let strings =
        drawn("list of strings", OutputSetting::Titles, &boards).replace('[', "[ ").replace(']', " ]");
    for text in [tuples, strings] {
        let report = checked(&text);
        assert_correct(&report, 4);
        assert!(summary(&report).contains("10x10"), "{}", summary(&report));
    }
}
