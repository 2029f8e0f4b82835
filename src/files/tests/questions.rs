//! Grids that do not settle their symbols or their lines, and the user's answers to them.

use super::{read_as, shown, try_read};
use crate::files::Reading;

fn reading(symbols: &str, lines: &str) -> Reading {
    Reading { list: None, symbols: symbols.parse().ok(), lines: lines.parse().ok() }
}

/// Each text, the symbols and lines that are suggested first, and what they give.
pub(super) const UNSETTLED: [(&str, &str, &str, &str); 18] = [
    ("oxoo\nooxo\nxxxo\n", "ox", "1-3", "4x3, dead edges: .*../..*./***."),
    ("o x o o\no o x o\nx x x o\n", "ox", "1-3", "4x3, dead edges: .*../..*./***."),
    ("3 4\n.+..\n..+.\n+++.\n", ".+", "2-4", "4x3, dead edges: .*../..*./***."),
    ("9 9\noxo\noox\nxox\n", "ox", "2-4", "3x3, dead edges: .*./..*/*.*"),
    ("0#00\n00#0\n###0\n", "0#", "1-3", "4x3, dead edges: .*../..*./***."),
    ("⬜️⬛⬜️⬜️\n⬜️⬜️⬛⬜️\n⬛⬛⬛⬜️\n", "⬜⬛", "1-3", "4x3, dead edges: .*../..*./***."),
    ("Week 3\nDADD\nDDAD\nAAAD\n", "DA", "2-4", "4x3, dead edges: .*../..*./***."),
    ("0 1 0 0\n0 0 1 0\n1 2 1 0\n", "012", "1-3", "4x3, dead edges: .*../..*./*!*."),
    ("+-+-+-+\n|o|x|o|\n+-+-+-+\n|o|o|x|\n+-+-+-+\n", "ox", "2-4", "3x2, dead edges: .*./..*"),
    ("> oxoo\n> ooxo\n", "ox", "1-2", "4x2, dead edges: .*../..*."),
    ("[['d','a','d'],['d','d','a']]", "da", "", "3x2, dead edges: .*./..*"),
    ("{\"grid\": [\"dad\", \"dda\"]}", "da", "", "3x2, dead edges: .*./..*"),
    // An empty square's usual symbol among blanks is no empty board.
    (" , , , \n , ,0,0\n ,0,0, \n", " 0", "1-3", "4x3, dead edges: ..../..**/.**."),
    ("\t0\t\n0\t\t0\n", " 0", "1-2", "3x2, dead edges: .*./*.*"),
    (";;;\n;0;0;\n;0;0;\n", " 0", "1-3", "4x3, dead edges: ..../.**./.**."),
    ("| |.|\n|.| |\n", " .", "1-2", "2x2, dead edges: .*/*."),
    // Here only the lines are in doubt.
    ("7 9\n-X--\n--X-\nXXX-\n", "-X", "2-4", "4x3, dead edges: .*../..*./***."),
    ("-X-\n-X-\n\n---\nXXX\n", "-X", "1-2", "3x2, dead edges: .*./.*."),
];

#[test]
fn the_first_suggestion_for_an_unsettled_grid_reads_it() {
    let wrong = UNSETTLED.into_iter().filter_map(|(text, symbols, lines, board)| {
        let error = try_read(text).map(|opened| shown(&opened)).expect_err(text);
        let suggested = error.grid_question().map(|question| Reading {
            list: None,
            symbols: question.choices(question.board).first().cloned(),
            lines: question.board,
        });
        let found = read_as(text, reading(symbols, lines)).map(|opened| shown(&opened));
        (suggested != Some(reading(symbols, lines)) || found.as_deref() != Ok(board))
            .then(|| format!("{text:?}: {error}; {suggested:?}; {found:?}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_symbols_alone_settle_a_grid_that_is_the_only_one() {
    for (text, symbols, _, board) in &UNSETTLED[..UNSETTLED.len() - 1] {
        let found = read_as(text, reading(symbols, "")).map(|opened| shown(&opened));
        assert_eq!(found.as_deref(), Ok(*board), "{text:?}");
    }
    assert!(read_as("-X-\n-X-\n\n---\nXXX\n", reading("-X", "")).is_err());
}

#[test]
fn named_symbols_override_the_usual_ones_but_not_a_signature() {
    for (text, symbols, board) in [
        (".O\nO.\n", "O.", "2x2, dead edges: *./.*"),
        ("01\n11\n", "10", "2x2, dead edges: *./.."),
        ("0,0\n,0\n", "01", "2x2, dead edges: ../.."),
        ("1 2\n2 1\n", "12", "2x2, dead edges: .*/*."),
        ("x = 2, y = 1\n2o!", "ob", "open plane: **"),
    ] {
        assert_eq!(shown(&read_as(text, reading(symbols, "")).unwrap()), board, "{text:?}");
    }
    for broken in ["NaN,1,0\n0,0,1\n1,1,1\n", "#DIV/0!\t1\t\n1\t\t1\n\t1\t1\n"] {
        for symbols in ["", "01"] {
            let error = read_as(broken, reading(symbols, "")).unwrap_err();
            assert!(
                error.grid_question().is_none() && error.to_string().contains("line 1, column 1"),
                "{error}"
            );
        }
    }
    let slip = read_as("oxo\nozx\nxxx\n", reading("ox", "")).unwrap_err().to_string();
    assert!(slip.contains("line 2, column 2: found \"z\", where \"o\" or \"x\""), "{slip}");
}

#[test]
fn the_lines_that_were_not_chosen_become_comments() {
    let opened = read_as("#R B36/S23\n9 9\n-X\nX-\n??\n", reading("", "3-4")).unwrap();
    assert_eq!((shown(&opened).as_str(), opened.format), ("2x2, dead edges: .*/*.", None));
    assert_eq!(opened.pattern.notes.comments, ["R B36/S23", "9 9", "??"]);
    assert_eq!(opened.pattern.biosphere.rule().to_string(), "B36/S23");
    assert!(read_as("-X\n", reading("", "3-")).unwrap_err().to_string().contains("no line 3"));
}

#[test]
fn a_program_is_not_asked_about_for_a_few_lines_that_are_alike() {
    let program = "def neighbors(cell)\n  cells.each do |other|\n    yield other\n  end\n  end\n".repeat(8);
    let error = try_read(program.as_bytes()).unwrap_err();
    assert!(error.grid_question().is_none(), "{error}");
}
