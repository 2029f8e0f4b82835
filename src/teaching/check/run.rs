//! An output's generations, and the steps between them that can be checked.

use super::matrix::DenseBoard;
use super::program::Program;
use super::read::PrintedBoard;
use super::{Options, open, start};

use crate::life::{Critter, Edges, Place, Region, Size, World, grouped};

/// The most squares to step for one reading, which keeps a check within seconds.
pub(super) const MAX_WORK: u64 = 1 << 25;

/// Nearly any misreading follows the rule if its critters die at once, so this many steps must leave some.
pub(super) const MIN_LASTING_STEPS: usize = 2;
/// With this many births and deaths in a run, a mistake does not fit it by chance.
const MANY_CHANGES: usize = 40;

/// The boards of an output in order of time. There is at least one, and all have the same size.
#[derive(Clone, Debug)]
pub(super) struct PrintedRun {
    /// The program with no bug. For the open plane, its board is so large that no critter reaches the edge.
    pub program: Program,
    pub edges: Edges,
    /// Where the boards' top left lies. It is 0, 0 except on the open plane.
    pub origin: Place,
    pub printed: Vec<PrintedBoard>,
    /// The given start, and the generations from it to the first board.
    pub start: Option<(DenseBoard, u32)>,
    /// Whether the first board is the start with rows and columns swapped.
    pub start_is_transposed: bool,
    /// Where the start's top left lies on the boards, if it is a smaller board that was not put in their top left.
    pub start_offset: Option<Place>,
}

/// A board and what it should follow from.
pub(super) struct Transition<'a> {
    /// The index of `to` among the printed boards.
    pub index: usize,
    pub from: &'a DenseBoard,
    pub to: &'a DenseBoard,
    /// 0 where the first board is compared with the start.
    pub generations: u32,
}

impl PrintedRun {
    /// `printed` must not be empty.
    pub fn new(mut printed: Vec<PrintedBoard>, options: &Options) -> Result<Self, String> {
        let (rule, edges) = (options.rule().map_err(|refusal| refusal.to_string())?, options.edges());
        let shown = size_of(&printed[0].board)?;
        if let Some(size) = options.size.filter(|&size| size != shown) {
            return Err(format!("the boards are {shown}, not {size}"));
        }
        let generations: u64 = printed.iter().filter_map(|printed| printed.gap).map(u64::from).sum();
        if generations.saturating_mul(printed[0].board.squares().len() as u64) > MAX_WORK {
            return Err(format!(
                "{} generations of {shown} are too many; check a shorter run",
                grouped(generations)
            ));
        }
        let mut origin = Place::default();
        if edges == Edges::Open {
            origin = open::place_on_plane(&mut printed, rule)?;
        }
        let size = size_of(&printed[0].board)?;
        let program = Program::correct(rule, size, edges);
        let mut run = Self {
            program,
            edges,
            origin,
            printed,
            start: None,
            start_is_transposed: false,
            start_offset: None,
        };
        if let Some(start) = &options.start {
            start::place(&mut run, start, options.stride.unwrap_or(1))?;
        }
        Ok(run)
    }

    /// The same run with its first board taken for a step from the start, unless that board is the start or follows from it.
    pub fn with_unprinted_start(&self) -> Option<Self> {
        let (start, _) = self
            .start
            .as_ref()
            .filter(|(start, generations)| *generations == 0 && *start != self.printed[0].board)?;
        Some(Self { start: Some((start.clone(), 1)), ..self.clone() })
    }

    /// The step that leads to the board at `index`. A board that begins a run has none, unless the start was given.
    pub fn step(&self, index: usize) -> Option<Transition<'_>> {
        let printed = self.printed.get(index)?;
        let (from, generations) = match index {
            0 => self.start.as_ref().map(|(start, generations)| (start, *generations))?,
            _ => (&self.printed[index - 1].board, printed.gap?),
        };
        Some(Transition { index, from, to: &printed.board, generations })
    }

    pub fn steps(&self) -> impl Iterator<Item = Transition<'_>> {
        (0..self.printed.len()).filter_map(|index| self.step(index))
    }

    pub fn expected(&self, step: &Transition) -> DenseBoard {
        self.program.advance(step.from, step.generations)
    }

    /// What the board at `index` should be, and what the output shows. That is a second view of it, if only that is wrong.
    pub fn expected_and_found(&self, index: usize) -> Option<(DenseBoard, &DenseBoard)> {
        let printed = self.printed.get(index)?;
        let expected = self.step(index).map_or_else(|| printed.board.clone(), |step| self.expected(&step));
        let copy = printed.wrong_copies.first().filter(|_| expected == printed.board);
        Some((expected, copy.map_or(&printed.board, |copy| &copy.board)))
    }

    /// For each board, how many squares are wrong.
    pub fn errors(&self) -> Vec<usize> {
        let pairs = (0..).map_while(|index| self.expected_and_found(index));
        pairs.map(|(expected, found)| expected.differences(found).count()).collect()
    }

    pub fn is_right(&self) -> bool {
        self.printed.iter().all(|printed| printed.wrong_copies.is_empty())
            && self.steps().all(|step| self.program.reproduces(&step))
    }

    /// The world that the program is meant to have.
    pub fn world(&self) -> World {
        if self.edges == Edges::Open { World::OPEN } else { self.program.world }
    }

    pub fn has_fertile(&self) -> bool {
        let boards = self
            .printed
            .iter()
            .map(|printed| &printed.board)
            .chain(self.start.as_ref().map(|(start, _)| start));
        boards.flat_map(DenseBoard::squares).any(|&square| square == Some(Critter::Fertile))
    }

    /// The generations from the start, or else from the first board, to the last board of the first run.
    pub fn generations(&self) -> u32 {
        let later = self.printed.iter().skip(1).map_while(|printed| printed.gap);
        later.chain(self.start.as_ref().map(|&(_, generations)| generations)).fold(0, u32::saturating_add)
    }

    /// Whether so much changes that a mistake which fits cannot be a coincidence.
    pub fn has_many_changes(&self) -> bool {
        // An oscillator shows nothing new after its first period.
        let (mut seen, mut changes) = (Vec::new(), 0);
        self.steps().any(|step| {
            if !seen.contains(&(step.from, step.to)) {
                seen.push((step.from, step.to));
                changes += step.from.differences(step.to).count();
            }
            changes >= MANY_CHANGES
        })
    }

    /// Whether some wrong square is not at the edge of the rectangle that all the critters fill.
    pub fn is_wrong_inside_pattern(&self) -> bool {
        let critters = self.printed.iter().flat_map(|printed| printed.board.critters());
        let Some(bounds) = Region::around(critters.map(|(place, _)| place)) else {
            return false;
        };
        let is_inside = |place: Place| bounds.encloses(Region::of(place).grown(1));
        self.steps()
            .any(|step| step.generations == 1 && self.expected(&step).differences(step.to).any(is_inside))
    }

    /// Whether critters last so long that the boards do not follow the rule by chance.
    pub fn has_lasting_life(&self) -> bool {
        self.steps().filter(|step| step.generations > 0 && !step.to.is_empty()).count() >= MIN_LASTING_STEPS
    }
}

pub(super) fn size_of(board: &DenseBoard) -> Result<Size, String> {
    Size::new(board.columns() as u64, board.rows() as u64).map_err(|error| error.to_string())
}
