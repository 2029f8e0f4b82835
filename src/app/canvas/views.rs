//! Which boards the canvas shows on each screen.

use super::walk::WalkSide;
use crate::app::lesson::{Checker, Prediction, SlowMotion, TabScreen};
use crate::app::state::AppState;
use crate::engine::Biosphere;
use crate::life::{Place, grouped};

/// The neighbor counts that Debug shows on a board.
#[derive(Clone, Copy)]
pub(super) struct CountOverlay<'a> {
    /// The board whose neighbors are counted: the one on view, or the one that led to it.
    pub of: &'a Biosphere,
    /// Whether the coming births and deaths are ringed.
    pub with_fates: bool,
}

/// One of the boards on view.
pub(super) struct BoardView<'a> {
    pub title: Option<String>,
    pub biosphere: Option<&'a Biosphere>,
    pub counts: Option<CountOverlay<'a>>,
    pub wrong: Vec<Place>,
    /// The square whose line in a list the user points at.
    pub lit: Option<Place>,
    pub walk_side: Option<WalkSide>,
}

impl<'a> BoardView<'a> {
    fn titled(title: impl Into<String>, biosphere: Option<&'a Biosphere>) -> Self {
        let counts = biosphere.map(|of| CountOverlay { of, with_fates: true });
        Self { title: Some(title.into()), biosphere, counts, wrong: Vec::new(), lit: None, walk_side: None }
    }
}

/// The boards in the order in which they are laid out. The last is the main one, which can be drawn on.
pub(super) fn views(state: &AppState, lit: Option<Place>) -> Vec<BoardView<'_>> {
    screen_views(state).into_iter().map(|view| BoardView { lit, ..view }).collect()
}

fn screen_views(state: &AppState) -> Vec<BoardView<'_>> {
    let current = state.biosphere();
    match &state.tab().screen {
        TabScreen::Board if state.settings.side_by_side => {
            let previous =
                match current.generation().checked_sub(1).filter(|_| state.tab().simulation.can_go_back()) {
                    Some(generation) => format!("Previous: generation {}", grouped(generation)),
                    None => "No previous generation yet".to_owned(),
                };
            let title = format!("Current: generation {}", grouped(current.generation()));
            vec![
                BoardView::titled(previous, state.tab().simulation.previous()),
                BoardView::titled(title, Some(current)),
            ]
        }
        TabScreen::Board => vec![BoardView { title: None, ..BoardView::titled("", Some(current)) }],
        TabScreen::Prediction(prediction) => prediction_views(prediction),
        TabScreen::Checker(checker) => checker_views(checker),
        TabScreen::SlowMotion(screen) => slow_motion_views(screen),
    }
}

fn prediction_views(prediction: &Prediction) -> Vec<BoardView<'_>> {
    let generation = prediction.given.generation();
    let wrong = prediction.score.iter().flat_map(|score| &score.misses).map(|miss| miss.place).collect();
    let marks =
        BoardView::titled(format!("Your generation {}", grouped(generation + 1)), Some(&prediction.marks));
    vec![
        BoardView::titled(format!("Generation {}", grouped(generation)), Some(&prediction.given)),
        BoardView { counts: None, wrong, ..marks },
    ]
}

/// The expected and the printed board show the counts of the generation before, since those decided them.
fn checker_views(checker: &Checker) -> Vec<BoardView<'_>> {
    let Some((index, generation)) = &checker.shown else { return Vec::new() };
    let previous = generation.previous.as_ref();
    // Red is for wrong squares here, so deaths get no rings.
    let counts = previous.map(|of| CountOverlay { of, with_fates: false });
    let view =
        |title: String, biosphere, wrong| BoardView { counts, wrong, ..BoardView::titled(title, biosphere) };
    let wrong: Vec<_> = generation.wrong.iter().map(|square| square.place).collect();
    let before = if previous.is_some() { "The generation before" } else { "Nothing before" };
    vec![
        view(before.into(), previous, Vec::new()),
        view(format!("Expected generation {index}"), Some(&generation.expected), wrong.clone()),
        view("Your program printed".into(), Some(&generation.found), wrong),
    ]
}

fn slow_motion_views(screen: &SlowMotion) -> Vec<BoardView<'_>> {
    let generation = screen.walk.before.generation();
    let [counted_on, written] = if screen.is_in_place() {
        ["One board, updated in place".to_owned(), "What the results should be".to_owned()]
    } else {
        [
            format!("Counted on the previous board: generation {}", grouped(generation)),
            format!("Written on the new board: generation {}", grouped(generation + 1)),
        ]
    };
    vec![
        BoardView {
            walk_side: Some(WalkSide::Counting),
            // The square that is being decided has yet to be overwritten.
            wrong: screen
                .wrong
                .iter()
                .copied()
                .filter(|&place| place != screen.found_and_right()[0].place)
                .collect(),
            ..BoardView::titled(counted_on, Some(&screen.counted_on))
        },
        BoardView {
            walk_side: Some(WalkSide::Writing),
            wrong: screen.wrong.clone(),
            ..BoardView::titled(written, Some(&screen.written))
        },
    ]
}
