//! The tiles themselves: where they are stored, how they link up, and when they come and go.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU8;

use rustc_hash::FxHashMap;

use super::dense::{Area, CoveredArea};
use super::pass::{GROUP, Pass, PassInput, PassResult, change_within, ways_touched};
use super::topology::Topology;
use super::{Links, Slot};
use crate::engine::step::kernel::{CountSquares, InstructionSet, Kernel};
use crate::engine::step::selector::TileUsage;
use crate::engine::step::slab::Slab;
use crate::engine::tree::{BLANK, Node, Plane, TilePlace, Tree};
use crate::life::{Halt, Place, Progress, SquareCounts, State, StateBits};

/// This slot stays blank, and stands in for every tile that is not there.
const BLANK_SLOT: Slot = 0;
/// About as many as a core keeps in its caches.
const TILES_IN_CACHE: usize = 4096;

/// A tile's share of the budget: two generations, two snapshots, and bookkeeping.
pub(super) const fn tile_bytes(upper_count: usize) -> usize {
    4 * size_of::<Plane>() * (1 + upper_count) + 400
}

fn is_blank(plane: &Plane) -> bool {
    plane.iter().all(|&row| row == 0)
}

/// Every tile in one of the two generations that the grid holds, by slot.
struct Phase {
    occupied: Slab<Plane>,
    /// The upper planes of one tile after another.
    upper: Slab<Plane>,
    /// 1 if the tile must be stepped from this phase. Padded to whole groups.
    awake: Vec<AtomicU8>,
    /// The tile as it was last exported. It is out of date where `unexported` is set.
    exported: Vec<Node>,
    unexported: Vec<bool>,
}

impl Phase {
    /// A tile's upper planes, if each tile has `count` of them.
    fn upper_at(&self, slot: usize, count: usize) -> &[Plane] {
        &self.upper[slot * count..][..count]
    }
}

pub(super) struct TileGrid {
    topology: Topology,
    center: Place,
    /// The present generation, and the one before it, which the next replaces.
    phases: [Phase; 2],
    links: Vec<Links>,
    places: Vec<TilePlace>,
    slots: FxHashMap<TilePlace, Slot>,
    free: Vec<Slot>,
    /// Tiles that need new neighbors before the next pass.
    growing: Vec<(Slot, u8)>,
    /// How many upper planes each tile has: none, while no higher state is there or can arise.
    upper_count: usize,
    /// The area that blocks last stepped, for as long as no tile has been dropped.
    covered: Option<CoveredArea>,
    /// The most tiles that the budget allows.
    limit: usize,
}

impl TileGrid {
    /// The caller has checked that the tree's tiles are few enough to visit.
    pub fn new(
        tree: &Tree,
        topology: Topology,
        upper_count: usize,
        memory: usize,
        progress: &Progress,
    ) -> Result<Self, Halt> {
        let limit = (memory / tile_bytes(upper_count)).min(Slot::MAX as usize);
        let phase = |_| Phase {
            occupied: Slab::new(limit + 1),
            upper: Slab::new((limit + 1) * upper_count),
            awake: Vec::new(),
            exported: Vec::new(),
            unexported: Vec::new(),
        };
        let mut grid = Self {
            topology,
            center: tree.center,
            phases: std::array::from_fn(phase),
            links: Vec::new(),
            places: Vec::new(),
            slots: FxHashMap::default(),
            free: Vec::new(),
            growing: Vec::new(),
            upper_count,
            covered: None,
            limit,
        };
        grid.add_slot()?;
        let mut tiles = Vec::new();
        let _ = tree.for_each_tile(|place, node| {
            tiles.push((place, node.clone()));
            if progress.is_canceled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        // In reading order, a pass over a large world streams through memory.
        tiles.sort_unstable_by_key(|&(place, _)| place);
        for (place, node) in tiles {
            progress.check()?;
            grid.import(place, &node)?;
        }
        progress.check().map(|()| grid)
    }

    /// Both phases start alike, so a tile that the first pass leaves unchanged is still.
    fn import(&mut self, place: TilePlace, node: &Node) -> Result<(), Halt> {
        let tile = node.as_tile().filter(|_| self.topology.holds(place)).ok_or(Halt::Outside)?;
        let slot = self.add_tile(place)?;
        for phase in &mut self.phases {
            phase.occupied[slot] = tile.occupied;
            phase.upper[slot * self.upper_count..][..tile.upper().len()].copy_from_slice(tile.upper());
            phase.exported[slot] = node.clone();
        }
        let ways = ways_touched(change_within(self.links[slot].shape, &tile.occupied));
        self.growing.push((slot as Slot, ways & self.links[slot].addable));
        Ok(())
    }

    pub fn tile_count(&self) -> usize {
        self.slots.len()
    }

    pub fn bytes(&self) -> usize {
        self.links.len() * tile_bytes(self.upper_count)
    }

    fn add_slot(&mut self) -> Result<usize, Halt> {
        let slot = self.links.len();
        if slot > self.limit {
            return Err(Halt::Memory);
        }
        for phase in &mut self.phases {
            phase.occupied.grow_to(slot + 1)?;
            phase.upper.grow_to((slot + 1) * self.upper_count)?;
            phase.awake.resize_with((slot + 1).next_multiple_of(GROUP), AtomicU8::default);
            phase.exported.resize(slot + 1, Node::Empty);
            phase.unexported.resize(slot + 1, false);
        }
        self.links.push(Links::UNUSED);
        self.places.push(TilePlace::default());
        Ok(slot)
    }

    /// Adds a blank tile, awake.
    fn add_tile(&mut self, place: TilePlace) -> Result<usize, Halt> {
        let slot = self.free.pop().map_or_else(|| self.add_slot(), |slot| Ok(slot as usize))?;
        self.slots.insert(place, slot as Slot);
        self.places[slot] = place;
        self.links[slot] = Links {
            shape: self.topology.shape(place),
            is_near_higher_states: self.upper_count > 0,
            ..Links::UNUSED
        };
        for way in 0..8 {
            let Some(beside) = self.topology.neighbor(place, way) else { continue };
            if let Some(&neighbor) = self.slots.get(&beside) {
                self.links[slot].link(way, neighbor);
                self.links[neighbor as usize].link(7 - way, slot as Slot);
            } else {
                self.links[slot].unlink(way);
            }
        }
        *self.phases[0].awake[slot].get_mut() = 1;
        Ok(slot)
    }

    /// Adds the tiles that the next generation may reach. On failure it can be called again.
    pub fn add_needed_tiles(&mut self, progress: &Progress) -> Result<(), Halt> {
        while let Some(&(slot, ways)) = self.growing.last() {
            progress.check()?;
            for way in 0..8 {
                if (ways & self.links[slot as usize].addable) >> way & 1 == 1
                    && let Some(place) = self.topology.neighbor(self.places[slot as usize], way)
                {
                    self.add_tile(place)?;
                }
            }
            self.growing.pop();
        }
        Ok(())
    }

    /// Steps one generation, after [`add_needed_tiles`](Self::add_needed_tiles). `awake` is a guess at how many
    /// tiles are awake, and the result is the true number.
    pub fn step(&mut self, awake: usize, is_odd: bool, run: impl FnOnce(Pass<'_>) -> PassResult) -> usize {
        let [now, next] = &mut self.phases;
        let input = PassInput {
            links: &self.links,
            occupied: &now.occupied,
            upper: &now.upper,
            upper_count: self.upper_count,
            awake_next: &next.awake,
            is_odd,
            is_streaming: awake > TILES_IN_CACHE.max(self.links.len() / 2),
        };
        let result = run(Pass {
            input: &input,
            first: 0,
            awake: &mut now.awake,
            occupied: &mut next.occupied,
            upper: &mut next.upper,
            unexported: &mut next.unexported,
        });
        self.growing = result.growing;
        self.phases.swap(0, 1);
        result.stepped
    }

    /// The area that blocks must cover, unless there are higher states, or no critters at all.
    pub fn dense_area(&self) -> Option<Area> {
        let is_used = |slot: usize| self.phases.iter().any(|phase| !is_blank(&phase.occupied[slot]));
        let mut area = None::<Area>;
        for (slot, &TilePlace { row, column }) in
            self.places.iter().enumerate().filter(|_| self.upper_count == 0)
        {
            let is_inside =
                area.as_ref().is_some_and(|area| area.rows.contains(&row) && area.columns.contains(&column));
            if !is_inside && is_used(slot) {
                let Area { rows, columns } =
                    area.get_or_insert(Area { rows: row..row, columns: column..column });
                *rows = rows.start.min(row)..rows.end.max(row + 1);
                *columns = columns.start.min(column)..columns.end.max(column + 1);
            }
        }
        area.map(|area| Area {
            rows: self.topology.down.grown(area.rows),
            columns: self.topology.across.grown(area.columns),
        })
    }

    /// Steps the [`dense_area`](Self::dense_area) in blocks. Without the memory for all its tiles, nothing is stepped.
    pub fn step_in_blocks(
        &mut self,
        kernel: &Kernel,
        area: Area,
        generations: usize,
        threads: usize,
    ) -> Result<(), Halt> {
        let covered = match self.covered.take() {
            Some(covered) if covered.area == area => covered,
            _ => {
                let slots = area.places().map(|place| self.slot_at(place).map(|slot| slot as Slot));
                CoveredArea { slots: slots.collect::<Result<_, _>>()?, area }
            }
        };
        let [now, next] = &mut self.phases;
        covered.step(kernel, self.topology, (&now.occupied, &mut next.occupied), generations, threads);
        // The phases are now far apart, so it takes two passes to see which tiles can sleep.
        for &slot in &covered.slots {
            next.unexported[slot as usize] = true;
            (*now.awake[slot as usize].get_mut(), *next.awake[slot as usize].get_mut()) = (1, 1);
        }
        self.covered = Some(covered);
        self.phases.swap(0, 1);
        Ok(())
    }

    /// Adds the tile if it is not there.
    fn slot_at(&mut self, place: TilePlace) -> Result<usize, Halt> {
        self.slots.get(&place).map(|&slot| slot as usize).map_or_else(|| self.add_tile(place), Ok)
    }

    /// Has the next pass step every tile.
    pub fn wake_all(&mut self) {
        self.slots.values().for_each(|&slot| *self.phases[0].awake[slot as usize].get_mut() = 1);
    }

    /// The tile that holds `place`, and the row and the column within it.
    fn locate(&self, place: Place) -> (TilePlace, usize, u32) {
        let (row, column) = (place.row - self.center.row, place.column - self.center.column);
        (TilePlace { row: row >> 6, column: column >> 6 }, (row & 63) as usize, (column & 63) as u32)
    }

    pub fn state_at(&self, place: Place) -> State {
        let ((tile, row, column), now) = (self.locate(place), &self.phases[0]);
        let Some(&slot) = self.slots.get(&tile) else { return State::EMPTY };
        let (occupied, upper) = (&now.occupied[slot as usize], now.upper_at(slot as usize, self.upper_count));
        StateBits::from_planes(1 + upper.len(), |plane| {
            plane.checked_sub(1).map_or(occupied, |plane| &upper[plane])[row]
        })
        .state_at(column)
    }

    /// Changes a square of the present generation, and wakes the tiles that can see it.
    pub fn set(&mut self, place: Place, state: State) -> Result<(), Halt> {
        let (tile, row, column) = self.locate(place);
        let slot = self.slot_at(tile)?;
        let (now, links) = (&mut self.phases[0], self.links[slot]);
        let upper = &mut now.upper[slot * self.upper_count..][..self.upper_count];
        for (index, plane) in [&mut now.occupied[slot]].into_iter().chain(upper).enumerate() {
            plane[row] = plane[row] & !(1 << column) | u64::from(state.is_in_plane(index)) << column;
        }
        let mut changed = BLANK;
        changed[row] = 1 << column;
        let ways = ways_touched(change_within(links.shape, &changed));
        let neighbors = (0..8)
            .filter(|way| (ways & links.linked) >> way & 1 == 1)
            .map(|way| links.neighbors[way] as usize);
        neighbors.chain([slot]).for_each(|slot| *now.awake[slot].get_mut() = 1);
        now.unexported[slot] = true;
        self.growing.push((slot as Slot, ways & links.addable));
        Ok(())
    }

    /// Goes on one generation when every tile sleeps.
    pub fn flip(&mut self) {
        self.phases.swap(0, 1);
    }

    /// Frees the tiles that sleep and are blank. A place without a tile acts just like one of those.
    pub fn drop_blank_tiles(&mut self) {
        self.covered = None;
        let (phases, links) = (&mut self.phases, &mut self.links);
        self.slots.retain(|_, &mut slot| {
            let index = slot as usize;
            let keep = *phases[0].awake[index].get_mut() == 1
                || phases.iter().any(|phase| !is_blank(&phase.occupied[index]));
            if !keep {
                for (way, neighbor) in links[index].neighbors.into_iter().enumerate() {
                    if neighbor != BLANK_SLOT {
                        links[neighbor as usize].unlink(7 - way);
                    }
                }
                links[index] = Links::UNUSED;
                for phase in phases.iter_mut() {
                    (phase.exported[index], phase.unexported[index]) = (Node::Empty, false);
                }
                self.free.push(slot);
            }
            keep
        });
        // Reusing low slots first keeps the awake ones close together.
        self.free.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Lets the tiles with no higher state in reach take the plain kernel. This is only for a rule under
    /// which none can arise.
    pub fn review_higher_states(&mut self) {
        if self.upper_count == 0 {
            return;
        }
        let has_higher = |(slot, tile): (usize, &Links)| {
            let mut planes = self.phases.iter().flat_map(|phase| phase.upper_at(slot, self.upper_count));
            tile.is_near_higher_states && planes.any(|plane| *plane != BLANK)
        };
        let has_higher: Vec<bool> = self.links.iter().enumerate().map(has_higher).collect();
        for (tile, &own) in self.links.iter_mut().zip(&has_higher) {
            tile.is_near_higher_states =
                own || tile.neighbors.iter().any(|&neighbor| has_higher[neighbor as usize]);
        }
        if !has_higher.contains(&true) {
            self.upper_count = 0;
            self.phases.iter_mut().for_each(|phase| phase.upper = Slab::new(0));
        }
    }

    pub fn usage(&self, instructions: InstructionSet) -> TileUsage {
        let tiles = self.phases[0].occupied.iter().filter(|plane| !is_blank(plane)).count() as u64;
        TileUsage { tiles, critters: self.counts(instructions).occupied }
    }

    pub fn counts(&self, instructions: InstructionSet) -> SquareCounts {
        let count = |planes, planes_per_tile, counted| {
            instructions.run(CountSquares { planes, planes_per_tile, counted }).into()
        };
        let (now, upper_count) = (&self.phases[0], self.upper_count);
        let higher = count(&now.upper, upper_count, upper_count);
        let even = if upper_count < 2 { higher } else { count(&now.upper, upper_count, 1) };
        SquareCounts { occupied: count(&now.occupied, 1, 1), higher, even }
    }

    /// The present tiles that hold critters. Those that have slept since the last call are shared.
    pub fn export(&mut self) -> Vec<(TilePlace, Node)> {
        let [now, before] = &mut self.phases;
        let mut tiles = Vec::with_capacity(self.slots.len());
        for (slot, &place) in self.places.iter().enumerate() {
            if before.unexported[slot] {
                before.exported[slot] = Node::Empty;
            }
            if std::mem::take(&mut now.unexported[slot]) {
                // Freed first, so that the new node can take its memory.
                now.exported[slot] = Node::Empty;
                now.exported[slot] = Node::tile(&now.occupied[slot], now.upper_at(slot, self.upper_count));
            }
            if !now.exported[slot].is_empty() {
                tiles.push((place, now.exported[slot].clone()));
            }
        }
        tiles
    }

    pub fn tree(&mut self) -> Tree {
        Tree::from_tiles(self.center, self.export())
    }

    /// Whether the present generation has just this tile at `place`.
    pub fn has_tile(&self, place: TilePlace, node: &Node) -> bool {
        let now = &self.phases[0];
        self.slots.get(&place).zip(node.as_tile()).is_some_and(|(&slot, tile)| {
            tile.has_planes(&now.occupied[slot as usize], now.upper_at(slot as usize, self.upper_count))
        })
    }
}

impl Links {
    const UNUSED: Self = Self {
        neighbors: [BLANK_SLOT; 8],
        linked: 0,
        addable: 0,
        shape: super::topology::TileShape::WHOLE,
        is_near_higher_states: false,
    };

    fn link(&mut self, way: usize, neighbor: Slot) {
        self.neighbors[way] = neighbor;
        self.linked |= 1 << way;
        self.addable &= !(1 << way);
    }

    fn unlink(&mut self, way: usize) {
        self.neighbors[way] = BLANK_SLOT;
        self.linked &= !(1 << way);
        self.addable |= 1 << way;
    }
}
