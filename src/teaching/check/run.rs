//! An output's generations, and the steps between them that can be checked.

use super::matrix::DenseBoard;
use super::read::PrintedBoard;
use super::replay::{Bug, Program};
use super::{Options, open};
use crate::engine::Biosphere;
use crate::life::{Edges, Place, Size, World, grouped};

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
        let mut run = Self { program, edges, origin, printed, start: None, start_is_transposed: false };
        if let Some(start) = &options.start {
            run.begin_with(start, size, options.stride.unwrap_or(1))?;
        }
        Ok(run)
    }

    /// Places `start` on the output's boards, and works out how many generations lie between it and the first.
    fn begin_with(&mut self, start: &Biosphere, size: Size, stride: u32) -> Result<(), String> {
        let first = &self.printed[0].board;
        let misfit = || format!("the start does not fit on the output's {size} boards");
        let bounds = start.bounds().unwrap_or(size.region());
        if bounds.columns().max(bounds.rows()) > size.columns().max(size.rows()).into() {
            return Err(misfit());
        }
        let with_corner = |corner: Place, columns: usize, rows: usize| {
            DenseBoard::from_fn(columns, rows, |row, column| {
                start.critter_at(corner.offset(row as i64, column as i64))
            })
        };
        let is_whole = |board: &DenseBoard| board.critters().count() as u128 == start.population().total();
        let (columns, rows) = (first.columns(), first.rows());
        let board = if start.world() == World::OPEN || self.edges == Edges::Open {
            // A pattern from the open plane has no place of its own on a board, so it may stand wherever it was put.
            let found = first.critters().map(|(place, _)| place);
            let found =
                found.reduce(|a, b| Place::new(a.row.min(b.row), a.column.min(b.column))).unwrap_or_default();
            let aligned = |(rows_off, columns_off)| {
                with_corner(
                    bounds.top_left().offset(rows_off - found.row, columns_off - found.column),
                    columns,
                    rows,
                )
            };
            let nearby = [0, -1, 1].into_iter().flat_map(|rows| [0, -1, 1].map(|columns| (rows, columns)));
            let distance = |board: &DenseBoard| {
                let after_a_step = self.program.advance(board, 1) == *first && board != first;
                if after_a_step { 1 } else { 2 * board.differences(first).count() }
            };
            nearby.map(aligned).filter(is_whole).min_by_key(distance).ok_or_else(misfit)?
        } else {
            with_corner(Place::default(), columns, rows)
        };
        let swapped = with_corner(Place::default(), rows, columns).transposed();
        self.start_is_transposed = board != *first && swapped == *first && is_whole(&swapped);
        if !is_whole(&board) && !self.start_is_transposed {
            return Err(misfit());
        }
        // Many programs print nothing before their first step.
        let is_cheap = u64::from(stride) * board.squares().len() as u64 <= MAX_WORK;
        let leads_to_first = |program: Program, generations| program.advance(&board, generations) == *first;
        let generations = if board == *first || self.start_is_transposed {
            0
        } else if is_cheap && leads_to_first(self.program, stride) {
            stride
        } else {
            let mut programs = Bug::named(self.edges).into_iter().map(|bug| self.program.with(bug));
            let goes_on = |program: Program| self.steps().all(|step| program.reproduces(&step));
            u32::from(programs.any(|program| leads_to_first(program, 1) && goes_on(program)))
        };
        self.start = Some((board, generations));
        Ok(())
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

    /// Whether so much changes that a mistake which fits cannot be a coincidence.
    pub fn has_many_changes(&self) -> bool {
        self.steps().map(|step| step.from.differences(step.to).count()).sum::<usize>() >= MANY_CHANGES
    }

    /// Whether critters last so long that the boards do not follow the rule by chance.
    pub fn has_lasting_life(&self) -> bool {
        self.steps().filter(|step| step.generations > 0 && !step.to.is_empty()).count() >= MIN_LASTING_STEPS
    }
}

pub(super) fn size_of(board: &DenseBoard) -> Result<Size, String> {
    Size::new(board.columns() as u64, board.rows() as u64).map_err(|error| error.to_string())
}
