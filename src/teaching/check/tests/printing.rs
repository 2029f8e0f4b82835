//! Prints boards in the ways that students' programs do.

use super::DenseBoard;
use crate::life::Critter;

/// How one board is drawn.
#[derive(Clone, Copy)]
pub struct Drawing {
    pub name: &'static str,
    /// Empty, regular and fertile; the last is `""` if there is none.
    pub symbols: [&'static str; 3],
    /// Before, between and after the squares of a row. `{}` is the row's number.
    row: [&'static str; 3],
    finish: fn(Vec<String>, usize) -> Vec<String>,
}

impl Drawing {
    pub fn has_fertile(&self) -> bool {
        !self.symbols[2].is_empty()
    }

    /// Whether the text shows where the board ends.
    pub fn shows_size(&self) -> bool {
        !self.name.contains("stripped") && !self.name.contains("padded")
    }

    pub fn lines(&self, board: &DenseBoard) -> Vec<String> {
        let symbol =
            |critter: &Option<Critter>| self.symbols[critter.map_or(0, |critter| 1 + critter as usize)];
        let [before, between, after] = self.row;
        let line = |(number, row): (usize, &[Option<Critter>])| {
            let squares = row.iter().map(symbol).collect::<Vec<_>>().join(between);
            let numbered = |part: &str| part.replace("{}", &format!("{number:2}"));
            format!("{}{squares}{}", numbered(before), numbered(after))
        };
        (self.finish)(board.lines().enumerate().map(line).collect(), board.columns())
    }
}

fn plain(lines: Vec<String>, _: usize) -> Vec<String> {
    lines
}

fn stripped(lines: Vec<String>, _: usize) -> Vec<String> {
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

fn framed(lines: Vec<String>, rule: &str) -> Vec<String> {
    [vec![rule.to_owned()], lines, vec![rule.to_owned()]].concat()
}

fn ruled(lines: Vec<String>, rule: &str) -> Vec<String> {
    lines.into_iter().flat_map(|line| [rule.to_owned(), line]).chain([rule.to_owned()]).collect()
}

fn headed(lines: Vec<String>, columns: usize) -> Vec<String> {
    [vec![(0..columns).fold("  ".to_owned(), |head, column| format!("{head} {}", column % 10))], lines]
        .concat()
}

fn nested(lines: &[String], between: &str) -> Vec<String> {
    format!("[{}]", lines.join(between)).lines().map(String::from).collect()
}

pub fn drawings() -> Vec<Drawing> {
    type Finish = fn(Vec<String>, usize) -> Vec<String>;
    let new = |name, symbols, row, finish: Finish| Drawing { name, symbols, row, finish };
    let (dots, spaces, digits, packed) = ([".", "*", "!"], [" ", "*", "!"], ["0", "1", "2"], ["", "", ""]);
    vec![
        new("dots", dots, packed, plain),
        new("dashes", ["-", "X", "!"], packed, plain),
        new("letters", ["O", "X", ""], ["", " ", ""], plain),
        new("plus and minus", ["-", "+", ""], packed, plain),
        new("zero for a critter", [".", "0", ""], ["", " ", " "], plain),
        new("spaced dots", [".", "#", "F"], ["  ", " ", " "], plain),
        new("tabs", dots, ["", "\t", "\t"], plain),
        new("packed digits", digits, packed, plain),
        new("spaced digits", digits, ["", " ", ""], plain),
        new("commas", digits, ["", ",", ""], plain),
        new("numbered digits", digits, ["{} ", " ", ""], headed),
        new("numbered dots", dots, ["{} ", " ", ""], headed),
        new("numbered on both sides", dots, ["{}: ", "", " {}"], plain),
        new("truths", ["false", "true", ""], ["", " ", " "], plain),
        new("packed truths", ["false", "true", ""], packed, plain),
        new("python rows", digits, ["[", ", ", "]"], plain),
        new("python strings", ["' '", "'*'", "'!'"], ["[", ", ", "]"], plain),
        new("python truths", ["False", "True", ""], ["[", ", ", "]"], |lines, _| nested(&lines, ",\n ")),
        new("one-line list", digits, ["[", ", ", "]"], |lines, _| nested(&lines, ", ")),
        new("list of strings", dots, ["'", "", "'"], |lines, _| nested(&lines, ", ")),
        new("java characters", spaces, ["[", ", ", "]"], plain),
        new("numpy", digits, ["[", " ", "]"], |lines, _| nested(&lines, "\n ")),
        new("numpy floats", ["0.", "1.", ""], ["[", " ", "]"], |lines, _| nested(&lines, "\n ")),
        new("numpy truths", ["False", " True", ""], ["[", " ", "]"], |lines, _| nested(&lines, "\n ")),
        new("brackets", ["[ ]", "[*]", "[!]"], packed, plain),
        new("emoji", ["⬜", "⬛", "🟧"], packed, plain),
        new("emoji with selectors", ["◻\u{fe0f}", "◼\u{fe0f}", ""], ["", " ", ""], plain),
        new("emoji among spaces", ["  ", "🟩", ""], ["|", "", "|"], plain),
        new("double blocks", ["░░", "██", ""], packed, plain),
        new("double blocks among spaces", ["  ", "██", ""], packed, plain),
        new("double hashes", ["..", "##", ""], packed, plain),
        new("double hashes among spaces", ["  ", "##", ""], ["|", "", "|"], plain),
        new("bracket pairs", ["  ", "[]", ""], ["|", "", "|"], plain),
        new(
            "colored symbols",
            ["\x1b[2m.\x1b[0m", "\x1b[1;32m*\x1b[0m", "\x1b[38;5;208m!\x1b[m"],
            packed,
            plain,
        ),
        new("colored backgrounds", ["\x1b[40m  ", "\x1b[47m  ", ""], ["", "", "\x1b[0m"], plain),
        new("color alone", ["\x1b[90m■", "\x1b[92m■", ""], ["", " ", "\x1b[0m"], plain),
        new("spaces", spaces, packed, plain),
        new("spaces between tabs", spaces, ["", "\t", "\t"], plain),
        new("spaced frame of hashes", [" ", "O", ""], ["# ", " ", " # "], |lines, n| {
            framed(lines, &"# ".repeat(n + 2))
        }),
        new("list of tuples", digits, ["(", ", ", ")"], |lines, _| nested(&lines, ", ")),
        new("wide spaces", spaces, ["", " ", " "], plain),
        new("stripped", spaces, packed, stripped),
        new("wide and stripped", [" ", "O", ""], ["", " ", ""], stripped),
        new("numbered and stripped", spaces, ["{}|", "", ""], stripped),
        new("numbered and padded", spaces, ["{} ", "", ""], plain),
        new("framed", spaces, ["|", "", "|"], |lines, n| framed(lines, &format!("+{}+", "-".repeat(n)))),
        new("framed and padded", spaces, ["║ ", "", " ║"], |lines, n| framed(lines, &"═".repeat(n + 4))),
        new("frame of hashes", [" ", "o", ""], ["#", "", "#"], |lines, n| framed(lines, &"#".repeat(n + 2))),
        new("ruled with equals", dots, packed, |lines, n| framed(lines, &"=".repeat(n))),
        new("boxed", spaces, ["{}|", "|", "|"], |lines, n| {
            headed(ruled(lines, &format!("  {}", " -".repeat(n))), n)
        }),
        new("wide boxes", spaces, ["| ", " | ", " |"], |lines, n| {
            ruled(lines, &format!("{}+", "+---".repeat(n)))
        }),
        new("boxes of bars", spaces, ["|", "|", "|"], |lines, n| {
            ruled(lines, &format!("{}|", "|-".repeat(n)))
        }),
        new("inner bars", dots, ["", " | ", ""], plain),
        new("double spaced", dots, ["", " ", ""], |lines, _| ruled(lines, "")),
    ]
}

/// What stands around the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputSetting {
    Titles,
    BlankLines,
    Menu,
    /// No line break follows the prompt.
    Prompts,
    ClearedScreen,
    DebugLines,
    NeighborCounts,
    StackedPairs,
    SideBySide,
}

impl OutputSetting {
    pub const ALL: [Self; 9] = [
        Self::Titles,
        Self::BlankLines,
        Self::Menu,
        Self::Prompts,
        Self::ClearedScreen,
        Self::DebugLines,
        Self::NeighborCounts,
        Self::StackedPairs,
        Self::SideBySide,
    ];

    /// Whether a program could print `drawing` this way.
    pub fn suits(self, drawing: &Drawing) -> bool {
        let stands_alone = ["list", "between tabs", "numpy", "python truths", "of hashes"]
            .iter()
            .any(|name| drawing.name.contains(name));
        self != Self::SideBySide || (drawing.shows_size() && !stands_alone)
    }

    pub fn print(self, drawing: &Drawing, boards: &[DenseBoard]) -> String {
        let text = |board: &DenseBoard| drawing.lines(board).join("\n") + "\n";
        let turn = |(number, board): (usize, &DenseBoard)| {
            let (shown, next) = (text(board), boards.get(number + 1));
            match self {
                Self::Titles => format!("Generation {number}:\n{shown}\n"),
                Self::BlankLines => format!("{shown}\n"),
                Self::Menu => format!(
                    "=== Turn {} ===\n{shown}Alive: 12\nPress Enter to go on, q to quit...\n",
                    number + 1
                ),
                Self::Prompts => format!("{shown}Continue? (y/n): "),
                Self::ClearedScreen => format!("\x1b[H\x1b[2J{shown}"),
                Self::DebugLines => format!("Gen {number}\n{shown}{}", debug_lines(board)),
                Self::NeighborCounts => format!("Step {number}\n{shown}Neighbors:\n{}\n", counts(board)),
                Self::StackedPairs => next
                    .map(|next| format!("Previous:\n{shown}Current:\n{}\n", text(next)))
                    .unwrap_or_default(),
                Self::SideBySide => next.map_or(String::new(), |next| {
                    let pairs = drawing.lines(board).into_iter().zip(drawing.lines(next));
                    let rows = pairs
                        .fold(String::new(), |rows, (left, right)| format!("{rows}{left}     {right}\n"));
                    format!("Turn {number}\nBefore      After\n{rows}\n")
                }),
            }
        };
        let menu =
            "*** GAME OF LIFE ***\n1. Empty\n2. Glider\n3. Random\n--------------------\nYour choice: 3\n";
        let head = if self == Self::Menu { menu } else { "" };
        boards.iter().enumerate().map(turn).fold(head.to_owned(), |all, turn| all + &turn)
    }
}

fn neighbors(board: &DenseBoard, place: crate::life::Place) -> usize {
    let around = crate::life::Direction::ALL.iter();
    around.filter_map(|way| board.critter_at(place.offset(way.rows, way.columns))).count()
}

fn debug_lines(board: &DenseBoard) -> String {
    let line = |(place, _): (crate::life::Place, _)| {
        let (row, column, count) = (place.row, place.column, neighbors(board, place));
        format!("DEBUG cell ({row}, {column}) --> {count} neighbors... all done\n{row} {column} {count}\n")
    };
    board.critters().map(line).collect()
}

fn counts(board: &DenseBoard) -> String {
    let digit = |place: crate::life::Place| {
        let end = if place.column as usize + 1 == board.columns() { '\n' } else { ' ' };
        format!("{}{end}", neighbors(board, place))
    };
    board.places().map(digit).collect()
}

/// `boards` in dots, each under its title.
pub fn titled(boards: &[DenseBoard], title: impl Fn(usize) -> String) -> String {
    let dots = drawings()[0];
    let turn = |(number, board)| format!("{}\n{}\n", title(number), dots.lines(board).join("\n"));
    boards.iter().enumerate().map(turn).collect()
}

pub fn numbered(boards: &[DenseBoard]) -> String {
    titled(boards, |number| format!("Generation {number}"))
}

pub fn drawn(name: &str, setting: OutputSetting, boards: &[DenseBoard]) -> String {
    setting.print(&drawings().into_iter().find(|drawing| drawing.name == name).unwrap(), boards)
}
