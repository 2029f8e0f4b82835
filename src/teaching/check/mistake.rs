//! The known mistakes, in words.

use super::Audience;
use super::replay::Bug;
use crate::life::{Direction, LifeLike};

/// A kind of bug that Life programs often have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Mistake {
    InPlace,
    CountsSelf,
    Wraps,
    NoWrap,
    NegativeIndex,
    SkipsBorder,
    NoDiagonals,
    MissingNeighbor,
    WrongThresholds,
    Transposed,
    NeverUpdates,
    FertileDoubleForSurvival,
    FertileSingleForBirth,
    FertileBecomesRegular,
}

/// A mistake that reproduces every board of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnosis {
    pub mistake: Mistake,
    pub explanation: String,
    pub hint: String,
}

impl Mistake {
    /// The name in JSON and CSV, which scripts rely on.
    pub const fn id(self) -> &'static str {
        self.words().0
    }

    /// What the program does, as a phrase that can follow "a program that".
    pub const fn summary(self) -> &'static str {
        self.words().1
    }

    pub(super) const fn needs_fertile(self) -> bool {
        matches!(
            self,
            Self::FertileDoubleForSurvival | Self::FertileSingleForBirth | Self::FertileBecomesRegular
        )
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::InPlace => ("in-place", "updates the board while scanning it"),
            Self::CountsSelf => ("counts-self", "counts a critter as its own neighbor"),
            Self::Wraps => ("wraps", "wraps around the edges"),
            Self::NoWrap => ("no-wrap", "does not wrap around the edges"),
            Self::NegativeIndex => ("negative-index", "wraps at the top and left only"),
            Self::SkipsBorder => ("skips-border", "never updates the outer squares"),
            Self::NoDiagonals => ("no-diagonals", "counts only four neighbors"),
            Self::MissingNeighbor => ("missing-neighbor", "leaves out one neighbor"),
            Self::WrongThresholds => ("wrong-thresholds", "uses the wrong numbers for birth or survival"),
            Self::Transposed => ("transposed", "swaps rows and columns"),
            Self::NeverUpdates => ("never-updates", "prints the same board again"),
            Self::FertileDoubleForSurvival => {
                ("fertile-double-for-survival", "counts fertile critters double for survival")
            }
            Self::FertileSingleForBirth => {
                ("fertile-single-for-birth", "counts fertile critters once for births")
            }
            Self::FertileBecomesRegular => {
                ("fertile-becomes-regular", "makes surviving fertile critters regular")
            }
        }
    }
}

impl Diagnosis {
    /// `bugs` are the forms of one mistake that fit, and there is at least one.
    pub(super) fn new(bugs: &[Bug], rule: LifeLike, audience: Audience) -> Self {
        let (explanation, hint) = match bugs[0] {
            Bug::MissingNeighbor(_) => missing_neighbor(bugs),
            Bug::Thresholds(followed) => thresholds(followed, rule, audience),
            bug @ (Bug::Wraps | Bug::NoWrap) => {
                let (explanation, hint) = fixed_words(bug);
                let edges = if bug == Bug::Wraps { "wrap" } else { "dead" };
                (format!("{explanation}: {}.", audience.choose("Edges", edges)), hint.into())
            }
            bug => {
                let (explanation, hint) = fixed_words(bug);
                (explanation.into(), hint.into())
            }
        };
        Self { mistake: bugs[0].mistake(), explanation, hint }
    }
}

const fn fixed_words(bug: Bug) -> (&'static str, &'static str) {
    match bug {
        Bug::InPlace { .. } => (
            "The program changes the board while it is still scanning it, so later squares count neighbors that \
             already belong to the next generation.",
            "Read from the old board and write to a new one, then swap them. Assigning a board, or copying only \
             its outer list or array, still shares the rows.",
        ),
        Bug::CountsSelf => (
            "The program counts a critter as one of its own neighbors, so the count of every critter is one too high.",
            "When you loop over the 3x3 block around a square, skip the middle, where both offsets are 0.",
        ),
        Bug::Wraps => (
            "The program treats opposite edges as touching. It is right if wrapping edges were intended",
            "For dead edges, skip a neighbor that lies off the board instead of taking its index modulo the size.",
        ),
        Bug::NoWrap => (
            "The program treats everything past the edges as empty. It is right if dead edges were intended",
            "To wrap, use (row + offset + rows) % rows for a neighbor's row, and the same for its column.",
        ),
        Bug::NegativeIndex => (
            "The top row sees the bottom row as neighbors, and the left column sees the right one, but not the \
             other way around. In Python, index -1 is the last item and raises no error.",
            "Test both ends of each index: 0 <= r < rows and 0 <= c < columns. Catching IndexError is not enough.",
        ),
        Bug::SkipsBorder { keeps: true } => (
            "The program never updates the outer rows and columns: they stay as they started.",
            "Loop over every row and column, from 0 to the last, and test whether each neighbor is on the board.",
        ),
        Bug::SkipsBorder { keeps: false } => (
            "The program never fills in the outer rows and columns of the new board: they are always empty.",
            "Loop over every row and column, from 0 to the last, and test whether each neighbor is on the board.",
        ),
        Bug::NoDiagonals => (
            "The program counts only the neighbors above, below, left and right.",
            "Count the four diagonal neighbors too. To skip the middle, test that both offsets are 0, not that either is.",
        ),
        Bug::TransposedSteps => (
            "The program swaps rows and columns at each step, which mirrors the board along its diagonal.",
            "Look for a place that writes [column][row] where the rest of the program reads [row][column].",
        ),
        Bug::TransposedStart => (
            "The boards follow the rule, but the first is the start with rows and columns swapped.",
            "Look for [column][row], or x and y in the wrong order, where the start is loaded or a board is printed.",
        ),
        Bug::NeverUpdates => (
            "The program prints the same board again and again.",
            "Make sure that the new board replaces the old one after each step, and that the step's result is \
             used. Assigning to a parameter does not change the caller's variable.",
        ),
        Bug::FertileDoubleForSurvival => (
            "The program counts a fertile neighbor as two when it decides whether a critter survives.",
            "Keep two counts: a fertile neighbor is two for a birth on an empty square, but one for survival.",
        ),
        Bug::FertileSingleForBirth => (
            "The program counts a fertile neighbor as one when it decides whether a critter is born.",
            "On an empty square, add 2 for each fertile neighbor and 1 for each regular one.",
        ),
        Bug::FertileBecomesRegular => (
            "A fertile critter that survives comes back as a regular one.",
            "Copy a survivor from the old board instead of making a new critter. Only the newly born are always regular.",
        ),
        Bug::MissingNeighbor(_) | Bug::Thresholds(_) => ("", ""),
    }
}

fn missing_neighbor(bugs: &[Bug]) -> (String, String) {
    let name = |way: Direction| {
        let side = |offset: i64, names: [&'static str; 3]| names[(offset + 1) as usize];
        let words = match (way.rows, way.columns) {
            (0, columns) => side(columns, ["to the left", "", "to the right"]).to_owned(),
            (rows, columns) => {
                let across = side(columns, [" and to the left", "", " and to the right"]);
                format!("{}{across}", side(rows, ["above", "", "below"]))
            }
        };
        let (row, column) = (side(way.rows, [" - 1", "", " + 1"]), side(way.columns, [" - 1", "", " + 1"]));
        format!("{words} (row{row}, column{column})")
    };
    let ways = bugs
        .iter()
        .filter_map(|bug| if let Bug::MissingNeighbor(way) = bug { Some(name(*way)) } else { None });
    (
        format!("The program never counts the neighbor {}.", ways.collect::<Vec<_>>().join(", or the one ")),
        "Check that all eight offsets are there, each with the right signs.".into(),
    )
}

fn thresholds(followed: LifeLike, rule: LifeLike, audience: Audience) -> (String, String) {
    let mut changes = Vec::new();
    let mut compare = |does: fn(LifeLike, u8) -> bool, extra: &str, missing: &str| {
        for (wanted, words) in [(false, extra), (true, missing)] {
            let differs = |&count: &u8| does(rule, count) == wanted && does(followed, count) != wanted;
            let counts: Vec<String> = (0..=8).filter(differs).map(|count| count.to_string()).collect();
            if !counts.is_empty() {
                changes.push(format!("{words} at a count of {}", listed(&counts, "or")));
            }
        }
    };
    compare(LifeLike::gives_birth, "a critter is born", "no critter is born");
    compare(LifeLike::lets_survive, "a critter survives", "a critter dies");
    (
        format!("The program follows {followed} instead of {rule}: {}.", changes.join("; ")),
        format!(
            "Check the numbers in your conditions, < against <=, and \"and\" against \"or\". If that rule was \
             intended, {}.",
            audience.choose("Rule", followed)
        ),
    )
}

/// Joins `items` as a sentence would, such as `1, 2 or 3`.
pub(super) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}
