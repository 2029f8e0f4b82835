//! Files that must open, in each of the ways that people save them.

use std::io::Write;

use super::{opened, shown, try_read};
use crate::files::{Format, ListReading, Notes, Reading};
use crate::life::Place;

pub(super) const OPEN_GLIDER: &str = "open plane: .*./..*/***";
pub(super) const BOARD_GLIDER: &str = "4x3, dead edges: .*../..*./***.";

pub(super) const OPEN_GLIDERS: [&str; 39] = [
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "x = 3, y = 3, rule = B3/S23\nbx$bby$o2z!\n",
    "bx$bby$o2z!",
    "x=3 y=3\nb o $ 2 b o $ 3\no\n!",
    "#N Glider\n\nx = 3, y = 3, rule = Life\nbo$\n#C inside\n2bo$3o!\nx marks the spot\n",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "x = 3, y = 3, bo$2bo$3o!",
    "```\nx = 3, y = 3\nbo$2bo$3o!\n```\n",
    "#CXRLE Pos=-7,9 Gen=12\nx = 0, y = 0, rule = B3/S23:T0,0\n.A$2.A$3A!",
    "x = 3, y = 3, rule = LifeHistory\nDEB$2BC$3A!",
    "bo$2bo$3o",
    "#C no header\n#r 23/3\nbo$\n2bo$\n3o!",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "!A glider\n.O.\n..O\nOOO\n",
    "  .o.\n  ..o\n  ooo\n",
    "#Life 1.05\n#D Glider\n#R 23/3\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#P\n.*.\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0\t1\n1 1\n1 1\n",
    "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n5 2 0 0 0\n",
    "[M2]\n.*$..*$***$\n",
    "[M2]\n#R LifeFertile\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "xq4_456",
    "x = 3, y = 3, h = -1, v = 2\nbo$2bo$3o!",
    "x=3,y=3,rule=B3/S23,color=0 255 0\nbo$2bo$3o!",
    "#CXRLE Pos=0,0 Gen=3 Zoom=8\nx = 3, y = 3\nbo$2bo$3o!",
    "Hi,\n#N Glider\nx = 3, y = 3\nbo$2bo$3o!",
    "#P10 10\n.*\n..*\n#P10 12\n***\n",
    "[M1] (hlife)\n.*$..*$***$\n4 0 0 0 1\n",
    "! \"g\" (cells 5 length 3 width 3 generation 0)\n! It moves.\n1k1h@!\n.O\n2.O\n3O\n",
    "!\n! A glider\n11.O\n12.O\n10.3O\n",
    ":glider: (c/4 diagonally, p4)  The smallest\n   ship.\n\t.*.\n\t..*\n\t***\n   See {ship}.\n",
    ":glider:\n\n        .O.\n        ..O\n        OOO\n",
    "!A glider\n.*.\n..*\n***\n",
    ".O.\n..O\nOOO\nIt glides.\n",
    "https://example.org/object/xq4_456/b3s23",
    "[Glider](https://example.org/object/xq4_456) is the one.",
    "{\"name\": \"Glider\", \"rle\": \"bo$2bo$3o!\"}",
    "{\"pattern\": \"x = 3, y = 3\\nbo$2bo$3o!\"}",
    "#C From Catagolue\nxq4_0456z0\n",
];

pub(super) const BOARD_GLIDERS: [&str; 58] = [
    "0;1;0;0\n;;;\n0;0;1;0\n1;1;1;0\n",
    "Glider,,,\n0,1,0,0\n0,0,1,0\n1,1,1,0\n",
    "0.0e+00 1.0e+00 0.0e+00 0.0e+00\n0.0 0.0 1.0 0.0\n1 1 1 0\n",
    "```json\n[[0,1,0,0],[0,0,1,0],[1,1,1,0]]\n```\n",
    "-X--\n--X-\nXXX-\n",
    "-x--\n--x-\nxxx-",
    ".*..\n..*.\n***.\n",
    ".#..\n..#.\n###.\n",
    "- X - -\n- - X -\nX X X -\n",
    "    -X--\n    --X-\n    XXX-\n",
    "-X--\n\n--X-\n\nXXX-\n",
    "-X--\n--X\nXXX\n",
    "#\n# Week 3\n#####\n-X--\n--X-\nXXX-\n",
    "Glider\n======\n\n-X--\n--X-\nXXX-\n",
    "0100\n0010\n1110\n",
    "0 1 0 0\n0 0 1 0\n1 1 1 0\n",
    "0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0\n",
    "0, 1, 0, 0,\n0, 0, 1, 0,\n1, 1, 1, 0,\n",
    "sep=;\n\"0\";\"1\";\"0\";\"0\"\n\"0\";\"0\";\"1\";\"0\"\n\"1\";\"1\";\"1\";\"0\"\n;;;\n",
    ",X,,\n,,X,\nX,X,X,\n",
    ",1,,\n,,1,\n1,1,1,\n",
    ",0,1,2,3\n0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0\n",
    "A,B,C,D\n0,1,0,0\n0,0,1,0\n1,1,1,0\n",
    "FALSE,TRUE,FALSE,FALSE\nFALSE,FALSE,TRUE,FALSE\nTRUE,TRUE,TRUE,FALSE\n",
    "[\n  [0, 1, 0, 0],\n  [0, 0, 1, 0],\n  [1, 1, 1, 0]\n]\n",
    "board = [[False, True, False, False], [False, False, True, False], [True, True, True, False]]",
    "[[0. 1. 0. 0.]\n [0. 0. 1. 0.]\n [1. 1. 1. 0.]]\n",
    "int[][] grid = {{0,1,0,0},{0,0,1,0},{1,1,1,0}};",
    "[' ', '*', ' ', ' ']\n[' ', ' ', '*', ' ']\n['*', '*', '*', ' ']\n",
    "+-+-+-+-+\n| |*| | |\n+-+-+-+-+\n| | |*| |\n+-+-+-+-+\n|*|*|*| |\n+-+-+-+-+\n",
    "   1 2 3 4\n1 |-|X|-|-| 1\n2 |-|-|X|-| 2\n3 |X|X|X|-| 3\n",
    "┌────┐\n│ #  │\n│  # │\n│### │\n└────┘\n",
    "  0 1 2 3\n0 . * . .\n1 . . * .\n2 * * * .\n",
    "3 4\n-X--\n--X-\nXXX-\nIt glides.\n42\n",
    "4\n3\n0100\n0010\n1110\n",
    "3x4\n\n0 1 0 0\n0 0 1 0\n1 1 1 0\n",
    "3 4\n *\n  *\n***\n",
    "\t1\t\t\n\t\t1\t\n1\t1\t1\t\n",
    "\t1\n\t\t1\t\n1\t1\t1\n",
    "0\t1\t\t0\n\t0\t1\t\n1\t1\t1\t0\n",
    "\tX\t\t\n\t\tx\t\nX\tX\tX\t\n",
    "\tTRUE\t\t\n\t\tTRUE\t\nTRUE\tTRUE\tTRUE\t\n",
    "\t0 1 0 0\n\t0 0 1 0\n\t1 1 1 0\n",
    ",1\n,,1,\n1,1,1\n",
    ",1.0,,\n,,1.0,\n1.0,1.0,1.0,\n",
    "-X--\n--X-\nXXX-\nIt glides.\n",
    "3 4 20\n0 1 0 0\n0 0 1 0\n1 1 1 0\n",
    "20 4 3\n-X--\n--X-\nXXX-\n",
    "3\n4\n10\n0100\n0010\n1110\n",
    "3 4\n0\n.*..\n..*.\n***.\n",
    "3 4 2\n *\n  *\n***\n",
    "3 4\n0100\n0010\n1110\n10\n",
    "25\n-X--\n--X-\nXXX-\n",
    "0,1,0,0\n0,0,1,0\n1,1,1,0\n\n100\n",
    "[\"-X--\", \"--X-\", \"XXX-\"]",
    "{\"tags\": [\"ship\", \"small\"], \"rows\": [\"0100\", \"0010\", \"1110\"]}",
    "{\n \"counts\": [[2, 3], [3]],\n \"game\": {\"board\": [\n  [0, 1, 0, 0],\n  [0, 0, 1, 0],\n  [1, 1, 1, 0]\n ]}\n}\n",
    "x = 4, y = 3, rule = B3/S23:P4,3\nbo$2bo$3o!",
];

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Every combination of a title, line ends, trailing lines, an encoding and packing.
fn spellings(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for title in ["", "Ren\u{e9}'s glider\n", "# Week 3\n"] {
        for ending in ["", "\n\n\n", "\u{1a}"] {
            for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
                let text = format!("{title}{text}{ending}").replace('\n', line_end);
                let marked = format!("\u{feff}{text}");
                all.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
                all.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
                if let Ok(latin_1) = text.chars().map(u8::try_from).collect() {
                    all.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                    all.push(latin_1);
                }
                all.extend([marked.into_bytes(), text.into_bytes()]);
            }
        }
    }
    let packed: Vec<_> = all.iter().step_by(17).map(|bytes| gzip(bytes)).collect();
    [all, packed].concat()
}

#[test]
fn every_form_reads_the_same_in_every_spelling() {
    let samples = OPEN_GLIDERS
        .map(|text| (text, OPEN_GLIDER))
        .into_iter()
        .chain(BOARD_GLIDERS.map(|text| (text, BOARD_GLIDER)));
    let wrong = samples.filter_map(|(text, expected)| {
        spellings(text).into_iter().rev().find_map(|bytes| {
            let found = try_read(&bytes).map_or_else(|error| error.to_string(), |opened| shown(&opened));
            (found != expected).then(|| format!("{text:?} as {}: {found}", bytes.escape_ascii()))
        })
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_line_of_symbols_is_a_row_and_numbers_are_a_size_only_if_the_rows_fit() {
    for (text, expected) in [
        ("!..\n.*.\n", "3x2, dead edges: !../.*."),
        ("##.\n.#!\n", "3x2, dead edges: **./.*!"),
        ("# #\n. #\n", "2x2, dead edges: **/.*"),
        ("xx\nxx\n", "2x2, dead edges: **/**"),
        ("---\n---\n", "3x2, dead edges: .../..."),
        ("1 1\n0 1\n", "2x2, dead edges: **/.*"),
        ("1\n1\n1\n", "1x3, dead edges: */*/*"),
        ("10\n10\n01\n", "2x3, dead edges: *./*./.*"),
        ("1 1\nX\n", "1x1, dead edges: *"),
        ("2\n01\n10\n", "2x2, dead edges: .*/*."),
        ("2 2\n0 1\n1 0\n", "2x2, dead edges: .*/*."),
        ("2 7\n01\n10\n", "2x2, dead edges: .*/*."),
        ("1\n1\t1\n", "2x2, dead edges: *./**"),
        ("1 1\n1 1\n", "2x2, dead edges: **/**"),
        ("! Test\n@!\nO\n2\n.O\n", "open plane: *./../../.*"),
        (".*\n\n*\n", "2x3, dead edges: .*/../*."),
        ("0,1,0\n1,,1\n,0,\n", "3x3, dead edges: .*./*.*/..."),
    ] {
        assert_eq!(shown(&opened(text)), expected, "{text:?}");
    }
    let ten = format!("10\n10\n{}", "0000000001\n".repeat(10));
    assert_eq!(shown(&opened(&ten)), format!("10x10, dead edges: {}", [".........*"; 10].join("/")));
}

#[test]
fn a_grid_of_stars_keeps_its_blank_rows_and_is_at_least_ten_by_ten() {
    let size = |text: &str| opened(text).pattern.biosphere.world().size().unwrap().to_string();
    assert_eq!(size("*\n\n\n"), "10x10");
    assert_eq!(size("   \n"), "10x10");
    assert_eq!(opened(" 1 1\n1   1\n 1 1\n").pattern, opened(" * *\n*   *\n * *\n").pattern);
    assert_eq!(size(&format!("*{}\n{} \n\n", " ".repeat(11), "\n".repeat(12))), "12x14");
    assert_eq!(opened("\n\n \u{a0}!\n").pattern.biosphere.bounds().unwrap().top_left(), Place::new(2, 2));
}

#[test]
fn positions_follow_the_file() {
    for (text, row, column) in [
        ("#CXRLE Pos=-7,9\nx = 1, y = 1\no!", 9, -7),
        ("#CXRLE Pos=-2,-1\nx = 1, y = 1, rule = B3/S23:T5,3\no!", 0, 0),
        ("x = 1, y = 1, rule = B3/S23:T5\no!", 2, 2),
        ("x = 9, y = 1, rule = B3/S23:P5,3\no!", 0, 0),
        ("#Life 1.06\n10 -7\n", -7, 10),
        ("#Life 1.05\n#R B3/S23:P4,4\n#P -1 0\n*\n", 2, 1),
        ("[M2]\n*$\n4 0 0 0 1\n", 1, 0),
        ("[M2]\n1 0 0 1 0\n", 1, -1),
        ("#P10 -3\n*\n", -3, 10),
        ("! Test\n2k7h@!\n3.O\n", -2, -4),
        ("xs1_y01", 0, 4),
        ("xs1_zyz2", 6, 39),
    ] {
        assert_eq!(
            opened(text).pattern.biosphere.bounds().unwrap().top_left(),
            Place::new(row, column),
            "{text}"
        );
    }
}

#[test]
fn the_name_the_author_and_comments_are_kept() {
    let notes = Notes {
        name: Some("Dot".into()),
        author: Some("Ren\u{e9}".into()),
        comments: vec!["One cell.".into()],
    };
    for bytes in [
        &b"#N Dot\n#O Ren\xe9\n#C One cell.\nx = 1, y = 1\no!"[..],
        b"!Name: Dot\n!Author: Ren\xc3\xa9\n!One cell.\nO\n",
        b"#Life 1.05\n#N Dot\n#O Ren\xe9\n#D One cell.\n#N\n*\n",
        b"#N Dot\n#O Ren\xe9\n# One cell.\n-X\n",
    ] {
        assert_eq!(try_read(bytes).unwrap().pattern.notes, notes, "{}", bytes.escape_ascii());
    }
}

#[test]
fn what_is_left_out_or_filled_in_is_noticed() {
    for (text, notice) in [
        ("x = 1, y = 1, rule = R5,C0,S2,B3:T8,8\no!", "Golly would make each side 10"),
        ("x = 3, y = 3\nbo$2b", "cut off"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "several patterns"),
        ("```\no!\n```\nor\n```\n2o!\n```", "several patterns"),
        (":pair: One\n\t**\n   and another\n\t*.*\n", "several diagrams"),
        ("! \"g\" (cells 5 length 3 width 3 generation 0)\n1k@!\n.O\n", "cut off"),
        ("1 2 9\n-X\n", "not the grid's size"),
        ("{\"wrap\": true, \"rows\": [[1]]}", "\"wrap\""),
        ("!Name: A\nOO\nAnd then\nO.O\n", "kept as comments"),
        ("--X\n-X\n", "Short rows"),
        ("--XYZ--\n--XXX--\n", "not for a row"),
    ] {
        assert!(opened(text).notices.concat().contains(notice), "{text}");
    }
    assert!(opened(OPEN_GLIDERS[0]).notices.is_empty());
}

#[test]
fn only_a_form_that_we_write_is_offered_for_saving_back() {
    for (text, format) in [
        ("o!", Some(Format::Rle)),
        ("*!\n", Some(Format::Critters)),
        ("-X\n", Some(Format::Dashes)),
        (".O\n", Some(Format::Cells)),
        ("#Life 1.06\n0 0\n", Some(Format::Life106)),
        ("[M2]\n", Some(Format::Macrocell)),
        ("1 2\n-X\n", None),
        ("0,1\n", None),
        ("x = 1, y = 1, rule = LifeHistory\nA!", Some(Format::Rle)),
    ] {
        assert_eq!(opened(text).format, format, "{text}");
    }
}

#[test]
fn a_list_of_coordinates_is_never_guessed() {
    let keywords = |text: &str| -> Vec<String> {
        try_read(text).unwrap_err().readings().iter().map(|reading| reading.keyword()).collect()
    };
    assert_eq!(keywords("0 2\n3 1\n"), ["row-col-0", "col-row-0"]);
    assert_eq!(keywords("x,y\n-4,2\n3,1\n"), ["row-col-0", "col-row-0"]);
    assert_eq!(keywords("3\n4\n0 0\n2 3\n"), ["size-row-col-0", "size-col-row-0"]);
    assert_eq!(keywords("5 5\n1 2\n3 4\n").len(), 8);
    let with = |text: &str, keyword: &str| {
        let list = ListReading::all().find(|reading| reading.keyword() == keyword);
        super::read_as(text, Reading { list, ..Reading::default() }).unwrap()
    };
    assert_eq!(shown(&with("2 3\n1 1\n2 3\n", "size-row-col-1")), "3x2, dead edges: *../..*");
    assert_eq!(shown(&with("2 3\n1 1\n2 3\n", "size-col-row-1")), "2x3, dead edges: *./../.*");
    assert_eq!(shown(&with("2 x 3\n1 1\n2 3\n", "size-row-col-1")), "3x2, dead edges: *../..*");
    assert_eq!(shown(&with("2 3 2\n0 0\n1 2\n", "size-row-col-0")), "3x2, dead edges: *../..*");
    assert_eq!(shown(&with("2\n3\n50\n2\n0 0\n1 2\n", "size-row-col-0")), "3x2, dead edges: *../..*");
    assert_eq!(with("#R B2/S\n2 3\n4 5\n", "row-col-0").pattern.biosphere.rule().to_string(), "B2/S");
    assert_eq!(shown(&with("{\"alive\": [[-1, 0], [0, 2]]}", "row-col-0")), "open plane: *../..*");
    assert_eq!(shown(&with("[(-1, 0), (0, 2)]", "row-col-0")), "open plane: *../..*");
    for text in ["row,col\n2,3\n4,5\n", "2\n2 3\n4 5\n", "2 3\n4 5\n-1 -1\n", "[[2,3],[4,5]]"] {
        let places: Vec<_> = with(text, "row-col-1").pattern.biosphere.critters().into_keys().collect();
        assert_eq!(places, [Place::new(1, 2), Place::new(3, 4)], "{text}");
    }
}
