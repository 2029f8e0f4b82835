mod fuzz;
mod hidden_squares;
mod layouts;
mod mistakes;
mod printing;
mod styles;

use super::matrix::DenseBoard;
use super::replay::{Bug, Program};
use super::{Options, Report, Verdict, check};
use crate::life::plain::{self, Critters};
use crate::life::{Edges, LifeLike, Rule, Size, World};

fn size(columns: usize, rows: usize) -> Size {
    Size::new(columns as u64, rows as u64).unwrap()
}

fn board(critters: &Critters, size: Size) -> DenseBoard {
    let mut board = DenseBoard::from_fn(size.columns() as usize, size.rows() as usize, |_, _| None);
    critters.iter().for_each(|(&place, state)| board.set(place, state.critter()));
    board
}

fn critters(board: &DenseBoard) -> Critters {
    board.critters().map(|(place, critter)| (place, critter.into())).collect()
}

fn wrong_thresholds(rule: &str) -> Bug {
    Bug::Thresholds(rule.parse::<Rule>().unwrap().life_like_for("a test").unwrap())
}

/// What a correct program shows, by the plain rule and not by the checker's own stepping.
fn correct_run(start: &Critters, size: Size, edges: Edges, boards: usize) -> Vec<DenseBoard> {
    let step = |critters: &Critters| Some(plain::step(critters, World::new(size, edges), Rule::LIFE));
    std::iter::successors(Some(start.clone()), step)
        .take(boards)
        .map(|critters| board(&critters, size))
        .collect()
}

fn buggy_run(start: &DenseBoard, bug: Bug, boards: usize) -> Vec<DenseBoard> {
    let program =
        Program::correct(LifeLike::LIFE, size(start.columns(), start.rows()), Edges::Dead).with(bug);
    std::iter::successors(Some(start.clone()), |board| Some(program.advance(board, 1))).take(boards).collect()
}

fn soup_run(seed: u64, boards: usize) -> Vec<DenseBoard> {
    correct_run(&plain::soup(Size::DEFAULT.region(), 0.4, 0.0, seed), Size::DEFAULT, Edges::Dead, boards)
}

fn checked(text: &str) -> Report {
    check(text, &Options::default())
}

fn ids(report: &Report) -> Vec<&'static str> {
    report.diagnoses.iter().map(|diagnosis| diagnosis.mistake.id()).collect()
}

/// Everything that a report says, for a failed assertion.
fn summary(report: &Report) -> String {
    format!("{} {:?} {:?} {:?}", report.headline, report.reason, ids(report), report.notes)
}

#[track_caller]
fn assert_correct(report: &Report, boards: usize) {
    assert_eq!((report.verdict, report.boards()), (Verdict::Correct, boards), "{}", summary(report));
}

#[track_caller]
fn assert_unreadable(report: &Report, phrase: &str) {
    assert!(report.reason.as_ref().is_some_and(|reason| reason.contains(phrase)), "{}", summary(report));
    assert_eq!(report.verdict, Verdict::Unreadable);
}
