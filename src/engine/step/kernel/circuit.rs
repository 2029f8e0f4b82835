//! Any rule of two states as a circuit: a binary decision diagram whose gates each work on many squares at once.
//!
//! A gate chooses between two earlier values by one square of the 3x3 block. The gates that choose by the same
//! square form a layer, so that square stays in registers. The order of the layers decides the number of gates.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::surroundings::ShiftedPlanes;
use super::{Change, Differences, Lanes, Surroundings, VectorJob, Workspace};
use crate::engine::tree::Plane;
use crate::life::{Cache, Interned, NeighborSet, ShapeRule};

/// How many vectors a gate takes at a time.
const VECTORS: usize = 8;
/// The values 0 and 1 are the constants.
const CONSTANTS: usize = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CacheLine([u64; 8]);

/// The numbers of the values that it reads, and of the one that it writes.
#[derive(Clone, Copy)]
struct Gate {
    if_clear: u8,
    if_set: u8,
    output: u8,
}

pub(super) struct Circuit {
    /// The square of the block that each layer chooses by, and its gates.
    layers: Vec<(usize, Vec<Gate>)>,
    output: u8,
    value_count: usize,
}

impl Circuit {
    /// The latest rules' circuits are kept, because making one takes longer than running a small pattern.
    pub fn of(rule: Interned<ShapeRule>) -> Arc<Self> {
        static KEPT: Cache<Interned<ShapeRule>, Circuit> = Cache::new(64);
        KEPT.get_or(rule, || Self::new(&rule))
    }

    /// Moves one layer at a time to wherever it saves the most gates, until no move saves any.
    fn new(rule: &ShapeRule) -> Self {
        let mut best = Self::in_order(rule, [1, 3, 5, 7, 0, 2, 6, 8, 4]);
        loop {
            let order: [usize; 9] = std::array::from_fn(|layer| best.layers[layer].0);
            let moves =
                (0..9).flat_map(|from| (0..9).map(move |to| (from, to))).filter(|(from, to)| from != to);
            let moved = moves.map(|(from, to)| {
                let mut order = order;
                if from < to {
                    order[from..=to].rotate_left(1)
                } else {
                    order[to..=from].rotate_right(1)
                }
                Self::in_order(rule, order)
            });
            match moved.min_by_key(Self::gate_count) {
                Some(better) if better.gate_count() < best.gate_count() => best = better,
                _ => return best.with_values_reused(),
            }
        }
    }

    fn gate_count(&self) -> usize {
        self.value_count - CONSTANTS
    }

    /// Each gate has a value of its own. A diagram of nine inputs has at most 141 gates.
    fn in_order(rule: &ShapeRule, order: [usize; 9]) -> Self {
        let mut blocks = vec![0usize];
        for square in order {
            blocks.extend_from_within(..);
            let half = blocks.len() / 2;
            blocks[half..].iter_mut().for_each(|block| *block |= 1 << square);
        }
        let outcome = |block: usize| {
            rule.is_alive_next(block & 0x10 != 0, NeighborSet((block & 0xf | block >> 1 & 0xf0) as u8))
        };
        let (mut values, mut value_count): (Vec<u8>, _) =
            (blocks.into_iter().map(|block| u8::from(outcome(block))).collect(), CONSTANTS);
        let layers = order.map(|square| {
            let (mut gates, mut known) = (Vec::new(), FxHashMap::default());
            let value_of = |&[if_clear, if_set]: &[u8; 2]| match if_clear == if_set {
                true => if_set,
                false => *known.entry([if_clear, if_set]).or_insert_with(|| {
                    gates.push(Gate { if_clear, if_set, output: value_count as u8 });
                    value_count += 1;
                    value_count as u8 - 1
                }),
            };
            values = values.as_chunks().0.iter().map(value_of).collect();
            (square, gates)
        });
        Self { layers: layers.into(), output: values[0], value_count }
    }

    /// Gives a gate the place of a value that nothing reads any more, so that all stay in the first cache.
    fn with_values_reused(mut self) -> Self {
        let mut readers = vec![0; self.value_count];
        for gate in self.layers.iter().flat_map(|(_, gates)| gates) {
            [gate.if_clear, gate.if_set].into_iter().for_each(|value| readers[usize::from(value)] += 1);
        }
        let (mut places, mut free): (Vec<u8>, _) = ((0..self.value_count as u8).collect(), Vec::new());
        self.value_count = CONSTANTS;
        for gate in self.layers.iter_mut().flat_map(|(_, gates)| gates) {
            for input in [&mut gate.if_clear, &mut gate.if_set] {
                let value = usize::from(*input);
                (*input, readers[value]) = (places[value], readers[value] - 1);
                free.extend((readers[value] == 0 && value >= CONSTANTS).then_some(*input));
            }
            let place = free.pop().unwrap_or(self.value_count as u8);
            self.value_count = self.value_count.max(usize::from(place) + 1);
            (places[usize::from(gate.output)], gate.output) = (place, place);
        }
        self.layers.retain(|(_, gates)| !gates.is_empty());
        Self { output: places[usize::from(self.output)], ..self }
    }
}

/// Replaces `next` with the next generation of a tile.
pub(super) struct RunCircuit<'a> {
    pub circuit: &'a Circuit,
    pub tile: &'a Surroundings<'a>,
    pub next: &'a mut Plane,
    pub workspace: &'a mut Workspace,
}

impl VectorJob for RunCircuit<'_> {
    type Output = Change;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Change {
        let (rows, lines) = (VECTORS * V::ROWS, &mut self.workspace.values);
        if lines.len() < self.circuit.value_count * V::ROWS {
            lines.resize(self.circuit.value_count * V::ROWS, CacheLine::zeroed());
            lines[V::ROWS..2 * V::ROWS].fill(CacheLine([u64::MAX; 8]));
        }
        let values: &mut [u64] = bytemuck::cast_slice_mut(lines);
        let (shifted, mut differences) = (&mut ShiftedPlanes::new(), Differences::<V>::new());
        shifted.fill(self.tile);
        for top in (0..64).step_by(rows) {
            for (square, gates) in &self.circuit.layers {
                let (square, mut choice) =
                    (&shifted.block_square(*square)[top..][..rows], [V::splat(0); VECTORS]);
                for vector in 0..VECTORS {
                    choice[vector] = V::load(&square[vector * V::ROWS..]);
                }
                for gate in gates {
                    let if_clear = &values[usize::from(gate.if_clear) * rows..][..rows];
                    let if_set = &values[usize::from(gate.if_set) * rows..][..rows];
                    let mut chosen = choice;
                    for (vector, chosen) in chosen.iter_mut().enumerate() {
                        let row = vector * V::ROWS;
                        *chosen = chosen.select(V::load(&if_set[row..]), V::load(&if_clear[row..]));
                    }
                    let output = &mut values[usize::from(gate.output) * rows..][..rows];
                    for vector in 0..VECTORS {
                        chosen[vector].store(&mut output[vector * V::ROWS..]);
                    }
                }
            }
            let output = &values[usize::from(self.circuit.output) * rows..][..rows];
            for vector in 0..VECTORS {
                differences.replace(self.next, top + vector * V::ROWS, V::load(&output[vector * V::ROWS..]));
            }
        }
        differences.finish()
    }
}
