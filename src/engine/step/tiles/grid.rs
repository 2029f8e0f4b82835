//! The tiles themselves: where they are stored, how they link up, and when they come and go.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU8;

use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::pass::{GROUP, Outcome, Pass, Present, change_within, ways_touched};
use super::{Links, Slot};
use crate::engine::step::kernel::{BLANK, Count, Kernel, Table};
use crate::engine::step::slab::Slab;
use crate::engine::tree::{Node, Plane, TilePlace, Tree};
use crate::life::{Halt, Place, Population, Progress, World};

/// This slot stays blank, and stands in for every tile that is not there.
const NOWHERE: Slot = 0;
/// About as many as a core keeps in its caches.
const TILES_IN_CACHE: usize = 4096;

/// A tile's share of the budget: two generations, two snapshots, and bookkeeping.
pub(super) const fn tile_bytes(fertile: bool) -> usize {
    4 * size_of::<Plane>() * if fertile { 2 } else { 1 } + 400
}

/// Every tile in one of the two generations that the grid holds, by slot.
struct Phase {
    occupied: Slab<Plane>,
    /// Empty if no critter is fertile.
    fertile: Slab<Plane>,
    /// 1 if the tile must be stepped from this phase. Padded to whole groups.
    awake: Vec<AtomicU8>,
    /// The tile as it was last exported, which holds unless it is `unexported`.
    exported: Vec<Node>,
    unexported: Vec<bool>,
}

impl Phase {
    fn fertile_at(&self, slot: usize) -> Option<&Plane> {
        self.fertile.get(slot).filter(|plane| **plane != BLANK)
    }
}

pub(super) struct Grid {
    layout: Layout,
    center: Place,
    /// The present generation, and the one before it, which the next replaces.
    phases: [Phase; 2],
    links: Vec<Links>,
    places: Vec<TilePlace>,
    slots: FxHashMap<TilePlace, Slot>,
    free: Vec<Slot>,
    /// Tiles that need new neighbors before the next pass.
    pushing: Vec<(Slot, u8)>,
    has_fertile: bool,
    limit: usize,
}

impl Grid {
    /// The caller has checked that the tree's tiles are few enough to visit.
    pub fn new(tree: &Tree, world: World, memory: usize, progress: &Progress) -> Result<Self, Halt> {
        let has_fertile = tree.root.population().fertile() > 0;
        let limit = (memory / tile_bytes(has_fertile)).min(Slot::MAX as usize);
        let phase = |_| Phase {
            occupied: Slab::new(limit + 1),
            fertile: Slab::new(limit + 1),
            awake: Vec::new(),
            exported: Vec::new(),
            unexported: Vec::new(),
        };
        let mut grid = Self {
            layout: Layout::new(world),
            center: tree.center,
            phases: std::array::from_fn(phase),
            links: Vec::new(),
            places: Vec::new(),
            slots: FxHashMap::default(),
            free: Vec::new(),
            pushing: Vec::new(),
            has_fertile,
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
        let tile = node.as_tile().filter(|_| self.layout.holds(place)).ok_or(Halt::Outside)?;
        let slot = self.add_tile(place)?;
        for phase in &mut self.phases {
            phase.occupied[slot] = tile.occupied;
            if let Some(fertile) = tile.fertile() {
                phase.fertile[slot] = *fertile;
            }
            phase.exported[slot] = node.clone();
        }
        let ways = ways_touched(change_within(self.links[slot].shape, &tile.occupied));
        self.pushing.push((slot as Slot, ways & self.links[slot].missing));
        Ok(())
    }

    pub fn tile_count(&self) -> usize {
        self.slots.len()
    }

    pub fn bytes(&self) -> usize {
        self.links.len() * tile_bytes(self.has_fertile)
    }

    fn add_slot(&mut self) -> Result<usize, Halt> {
        let slot = self.links.len();
        if slot > self.limit {
            return Err(Halt::Memory);
        }
        for phase in &mut self.phases {
            phase.occupied.grow_to(slot + 1)?;
            phase.fertile.grow_to(if self.has_fertile { slot + 1 } else { 0 })?;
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
        self.links[slot] =
            Links { shape: self.layout.shape(place), near_fertile: self.has_fertile, ..Links::UNUSED };
        for way in 0..8 {
            let Some(beside) = self.layout.neighbor(place, way) else { continue };
            if let Some(&neighbor) = self.slots.get(&beside) {
                self.links[slot].join(way, neighbor);
                self.links[neighbor as usize].join(7 - way, slot as Slot);
            } else {
                self.links[slot].part(way);
            }
        }
        *self.phases[0].awake[slot].get_mut() = 1;
        Ok(slot)
    }

    /// Adds the tiles that the next generation may reach. On failure it can be called again.
    pub fn spread(&mut self, progress: &Progress) -> Result<(), Halt> {
        while let Some(&(slot, ways)) = self.pushing.last() {
            progress.check()?;
            for way in 0..8 {
                if (ways & self.links[slot as usize].missing) >> way & 1 == 1
                    && let Some(place) = self.layout.neighbor(self.places[slot as usize], way)
                {
                    self.add_tile(place)?;
                }
            }
            self.pushing.pop();
        }
        Ok(())
    }

    /// Steps one generation, after [`spread`](Self::spread). `awake` is a guess at how many
    /// tiles are awake, and the result is the true number.
    pub fn step(&mut self, table: &Table, awake: usize, run: impl FnOnce(Pass<'_>) -> Outcome) -> usize {
        let [now, next] = &mut self.phases;
        let present = Present {
            table,
            links: &self.links,
            occupied: &now.occupied,
            fertile: &now.fertile,
            alarms: &next.awake,
            is_streaming: awake > TILES_IN_CACHE.max(self.links.len() / 2),
        };
        let outcome = run(Pass {
            present: &present,
            first: 0,
            awake: &mut now.awake,
            occupied: &mut next.occupied,
            fertile: &mut next.fertile,
            unexported: &mut next.unexported,
        });
        self.pushing = outcome.pushing;
        self.phases.swap(0, 1);
        outcome.stepped
    }

    /// Goes on one generation when every tile sleeps.
    pub fn flip(&mut self) {
        self.phases.swap(0, 1);
    }

    /// Frees the tiles that sleep and are blank. A missing tile acts just like one of those.
    pub fn drop_blank_tiles(&mut self) {
        let (phases, links) = (&mut self.phases, &mut self.links);
        self.slots.retain(|_, &mut slot| {
            let index = slot as usize;
            let keep = *phases[0].awake[index].get_mut() == 1
                || phases.iter().any(|phase| phase.occupied[index].iter().any(|&row| row != 0));
            if !keep {
                for (way, neighbor) in links[index].neighbors.into_iter().enumerate() {
                    if neighbor != NOWHERE {
                        links[neighbor as usize].part(7 - way);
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

    /// Lets tiles with no fertile critter in reach take the plain kernel. None is ever born.
    pub fn review_fertility(&mut self) {
        if !self.has_fertile {
            return;
        }
        let holds_fertile = |(slot, tile): (usize, &Links)| {
            tile.near_fertile && self.phases.iter().any(|phase| phase.fertile_at(slot).is_some())
        };
        let holds: Vec<bool> = self.links.iter().enumerate().map(holds_fertile).collect();
        for (tile, &own) in self.links.iter_mut().zip(&holds) {
            tile.near_fertile = own || tile.neighbors.iter().any(|&neighbor| holds[neighbor as usize]);
        }
        self.has_fertile = holds.contains(&true);
        if !self.has_fertile {
            self.phases.iter_mut().for_each(|phase| phase.fertile = Slab::new(0));
        }
    }

    pub fn population(&self, kernel: Kernel) -> Population {
        let count = |planes: &[Plane]| kernel.run(Count(planes)).into();
        Population::new(count(&self.phases[0].occupied), count(&self.phases[0].fertile))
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
                now.exported[slot] =
                    Node::tile(now.occupied[slot], now.fertile_at(slot).copied().map(Box::new));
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
            now.occupied[slot as usize] == tile.occupied && now.fertile_at(slot as usize) == tile.fertile()
        })
    }
}

impl Links {
    const UNUSED: Self = Self {
        neighbors: [NOWHERE; 8],
        absent: u8::MAX,
        missing: 0,
        shape: super::layout::Shape::WHOLE,
        near_fertile: false,
    };

    fn join(&mut self, way: usize, neighbor: Slot) {
        self.neighbors[way] = neighbor;
        self.absent &= !(1 << way);
        self.missing &= !(1 << way);
    }

    fn part(&mut self, way: usize) {
        self.neighbors[way] = NOWHERE;
        self.absent |= 1 << way;
        self.missing |= 1 << way;
    }
}
