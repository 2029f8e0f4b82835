//! The engine for Larger than Life, whose neighborhoods reach past the next tile.
//!
//! Each generation steps the tiles within reach of the last changes, in blocks that share one summed table.

mod block;
mod plan;
mod source;
mod table;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use block::{StepBlock, SumRegion};
use plan::SumPlan;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Source;

use super::kernel::InstructionSet;
use super::workers::Workers;
use super::{StepRequest, TreeSize};
use crate::engine::Biosphere;
use crate::engine::tree::{BLANK, Node, Plane, TilePlace, Tree};
use crate::life::{Halt, Interned, Place, Progress, Ranged, Region, Rule, State, World};

/// With fewer blocks, handing out the work costs more than it saves.
const BLOCKS_TO_SHARE: usize = 4;

type TileMap = FxHashMap<TilePlace, Node>;

pub(super) struct RangedTiles {
    rule: Rule,
    world: World,
    instructions: InstructionSet,
    /// It is made for the first step.
    plan: Option<Arc<SumPlan>>,
    center: Place,
    tiles: TileMap,
    /// The squares from which a change can spread.
    changed: Vec<Region>,
    generation: u64,
    /// An earlier generation, to notice a cycle by Brent's method, and the generation at which it is replaced.
    earlier: (u64, TileMap, u64),
    period: Option<u64>,
    /// The most tiles that the budget allows.
    limit: usize,
}

impl RangedTiles {
    pub fn new(
        start: &Biosphere,
        instructions: InstructionSet,
        memory: usize,
        progress: &Progress,
    ) -> Result<Self, Halt> {
        // A tile is held for this generation, the next, the earlier one and a snapshot.
        let limit = memory / (4 * size_of::<Plane>() * start.rule().last_state().plane_count() + 400);
        if TreeSize::of(start.tree(), progress)?.tiles > limit as u64 {
            return Err(Halt::Memory);
        }
        let mut tiles = TileMap::default();
        let _ = start.tree().for_each_tile(|place, node| {
            tiles.insert(place, node.clone());
            ControlFlow::<()>::Continue(())
        });
        let generation = start.generation();
        let mut engine = Self {
            rule: start.rule(),
            world: start.world(),
            instructions,
            plan: None,
            center: start.tree().center,
            earlier: (generation, tiles.clone(), generation + 2),
            tiles,
            changed: Vec::new(),
            generation,
            period: None,
            limit,
        };
        engine.take_all_as_changed();
        Ok(engine)
    }

    pub const fn generation(&self) -> u64 {
        self.generation
    }

    /// A multiple of the period, once that is known.
    pub const fn period(&self) -> Option<u64> {
        self.period
    }

    pub fn tree(&self) -> Tree {
        Tree::from_tiles(self.center, self.tiles.iter().map(|(&place, node)| (place, node.clone())).collect())
    }

    pub fn advance(&mut self, request: &StepRequest<'_>, workers: &mut Workers) -> Result<(), Halt> {
        while self.generation < request.goal {
            request.progress.check()?;
            let remaining = request.goal - self.generation;
            match self.period.filter(|&period| period <= remaining) {
                Some(period) => self.generation = request.goal - remaining % period,
                None => self.step(workers, request.progress)?,
            }
            request.report(self.generation);
        }
        Ok(())
    }

    fn corner(&self, place: TilePlace) -> Place {
        let along = |center: i64, tiles: i64| (i128::from(center) + 64 * i128::from(tiles)) as i64;
        Place::new(along(self.center.row, place.row), along(self.center.column, place.column))
    }

    fn tile_place(&self, place: Place) -> TilePlace {
        let along = |square: i64, center: i64| ((i128::from(square) - i128::from(center)) >> 6) as i64;
        TilePlace { row: along(place.row, self.center.row), column: along(place.column, self.center.column) }
    }

    fn take_all_as_changed(&mut self) {
        let all =
            self.tiles.iter().filter_map(|(&place, tile)| difference(&Node::Empty, tile, self.corner(place)));
        self.changed = all.collect();
    }

    /// The tiles that may change in the next step, in blocks.
    fn blocks(&self) -> Result<Vec<Vec<TilePlace>>, Halt> {
        let (world, reach) = (self.world, self.rule.reach());
        let (mut wanted, mut reaches_twist) = (FxHashSet::default(), false);
        let mut want = |region: Region| {
            for rows in on_board(region.top..=region.bottom, world.rows(), world.edges().wraps()) {
                for columns in on_board(region.left..=region.right, world.columns(), world.edges().wraps()) {
                    let first = self.tile_place(Place::new(*rows.start(), *columns.start()));
                    let last = self.tile_place(Place::new(*rows.end(), *columns.end()));
                    for row in first.row..=last.row {
                        wanted.extend((first.column..=last.column).map(|column| TilePlace { row, column }));
                    }
                }
            }
            if wanted.len().max(self.tiles.len()) > self.limit { Err(Halt::Memory) } else { Ok(()) }
        };
        let board = world.region();
        for region in self.changed.iter().map(|changed| changed.grown(reach)) {
            reaches_twist |= world.edges().is_twisted() && !board.encloses(region);
            want(region)?;
        }
        if reaches_twist {
            want(Region { bottom: reach, ..board })?;
            want(Region { right: reach, ..board })?;
            want(Region { top: board.bottom - reach, ..board })?;
            want(Region { left: board.right - reach, ..board })?;
        }
        // A block's table has a margin of the rule's reach, so a long reach calls for large blocks.
        let shift = (reach as u64 / 16).clamp(4, 16).next_power_of_two().ilog2();
        let block_of = |place: &TilePlace| (place.row >> shift, place.column >> shift);
        let mut wanted: Vec<TilePlace> = wanted.into_iter().collect();
        wanted.sort_unstable_by_key(|place| (block_of(place), *place));
        Ok(wanted.chunk_by(|a, b| block_of(a) == block_of(b)).map(<[_]>::to_vec).collect())
    }

    /// After an error nothing has changed.
    fn step(&mut self, workers: &mut Workers, progress: &Progress) -> Result<(), Halt> {
        let rule = self.rule.stand_in(self.generation).as_ranged().ok_or(Halt::NoSuchState)?;
        let (plan, blocks) = (self.plan.get_or_insert_with(|| SumPlan::of(rule)).clone(), self.blocks()?);
        let tile_at = |place| self.tiles.get(&self.tile_place(place)).and_then(Node::as_tile);
        let source = Source { world: self.world, corner: self.center, tile_at: &tile_at };
        let step = |memory: &mut Vec<u32>, block: &Vec<TilePlace>| {
            let corners: Vec<Place> = block.iter().map(|&place| self.corner(place)).collect();
            self.instructions.run(StepBlock {
                source,
                rule: &rule,
                plan: &plan,
                corners: &corners,
                memory,
                progress,
            })
        };
        let stepped: Vec<Vec<Node>> =
            match (blocks.len() >= BLOCKS_TO_SHARE).then(|| workers.pool()).flatten() {
                Some(pool) => {
                    pool.install(|| blocks.par_iter().map_init(Vec::new, step).collect::<Result<_, _>>())
                }
                None => blocks.iter().scan(Vec::new(), |memory, block| Some(step(memory, block))).collect(),
            }?;

        self.changed.clear();
        for (&place, next) in blocks.iter().flatten().zip(stepped.into_iter().flatten()) {
            let before = self.tiles.get(&place).unwrap_or(&Node::Empty);
            if let Some(changed) = difference(before, &next, self.corner(place)) {
                self.changed.push(changed);
                let _ =
                    if next.is_empty() { self.tiles.remove(&place) } else { self.tiles.insert(place, next) };
            }
        }
        // Under B0 the next step has another rule, which may change what this one did not.
        if self.rule.alternates() {
            self.take_all_as_changed();
        }
        self.generation += 1;
        self.watch_for_cycle();
        Ok(())
    }

    fn watch_for_cycle(&mut self) {
        let (since, earlier, until) = &self.earlier;
        let age = self.generation - since;
        if self.period.is_some() || age % 2 == 1 {
            return;
        }
        let is_same = |(place, tile): (&TilePlace, &Node)| {
            self.tiles.get(place).is_some_and(|now| now.as_tile() == tile.as_tile())
        };
        if self.changed.is_empty() {
            self.period = Some(1);
        } else if earlier.len() == self.tiles.len() && earlier.iter().all(is_same) {
            self.period = Some(age);
        } else if self.generation >= *until {
            self.earlier = (self.generation, self.tiles.clone(), self.generation.saturating_add(2 * age));
        }
    }
}

/// The smallest region in which two tiles with this top left differ, if they do.
fn difference(a: &Node, b: &Node, corner: Place) -> Option<Region> {
    let mut differing = BLANK;
    for index in 0..a.plane_count().max(b.plane_count()) {
        differing
            .iter_mut()
            .zip(a.plane(index).iter().zip(b.plane(index)))
            .for_each(|(word, (a, b))| *word |= a ^ b);
    }
    let columns = differing.iter().fold(0, |all, row| all | row);
    let (top, bottom) =
        (differing.iter().position(|&row| row != 0)?, differing.iter().rposition(|&row| row != 0)?);
    let first = corner.offset(top as i64, columns.trailing_zeros().into());
    Some(Region::between(first, corner.offset(bottom as i64, columns.ilog2().into())))
}

/// The parts of a board's side of `length` that `stretch` covers.
fn on_board(
    stretch: RangeInclusive<i64>,
    length: Option<u32>,
    wraps: bool,
) -> impl Iterator<Item = RangeInclusive<i64>> {
    let (first, last) = stretch.into_inner();
    let shifts = length.filter(|_| wraps).into_iter().flat_map(|length| [-i64::from(length), length.into()]);
    let part = move |shift: i64| match length {
        Some(length) => (first + shift).max(0)..=(last + shift).min(i64::from(length) - 1),
        None => first..=last,
    };
    [0].into_iter().chain(shifts).map(part).filter(|part| !part.is_empty())
}

/// The sum that `rule` asks about for each square of `region`, in reading order. `state_at` gives their states.
pub(in crate::engine) fn sums_in(
    biosphere: &Biosphere,
    rule: Interned<Ranged>,
    region: Region,
    state_at: impl Fn(Place) -> State,
) -> Vec<i32> {
    let (tree, world, plan) = (biosphere.tree(), biosphere.world(), SumPlan::of(rule));
    let tile_at = |place| tree.tile_at(place).map(|(tile, ..)| tile);
    let source = Source { world, corner: tree.center, tile_at: &tile_at };
    let sums = InstructionSet::fastest().run(SumRegion { source, rule: &rule, plan: &plan, region });
    region.places().zip(sums).map(|(place, sum)| sum + plan.rest(&rule, state_at(place))).collect()
}
