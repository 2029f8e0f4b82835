//! The kernel for rules of two states, on which those for Generations and History rules are built.

use std::sync::Arc;

use super::circuit::{Circuit, RunCircuit};
use super::life_like::CountTable;
use super::{Change, InstructionSet, Lanes, RuleLogic, Surrounded, Surroundings, Workspace};
use crate::engine::tree::Plane;
use crate::life::{Interned, ShapeRule};

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a table that is copied in stays in registers")]
pub(super) enum TwoStateLogic {
    Counts(CountTable),
    /// A circuit runs as a job of its own, so that it is compiled once and not into every kernel.
    Circuit(Arc<Circuit>, InstructionSet),
}

impl TwoStateLogic {
    pub fn new(rule: Interned<ShapeRule>, instructions: InstructionSet) -> Self {
        match rule.life_like() {
            Some(counts) => Self::Counts(CountTable::new(counts)),
            None => Self::Circuit(Circuit::of(rule), instructions),
        }
    }

    #[inline(always)]
    pub fn step<V: Lanes>(
        &self,
        tile: &Surroundings<'_>,
        next: &mut Plane,
        workspace: &mut Workspace,
    ) -> Change {
        match self {
            Self::Counts(counts) => counts.step_plain::<V>(tile, next, workspace),
            Self::Circuit(circuit, instructions) => {
                instructions.run(RunCircuit { circuit, tile, next, workspace })
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct ShapeLogic {
    own: TwoStateLogic,
    /// The logic for odd generations, if they have another rule.
    odd: Option<Arc<Self>>,
}

impl ShapeLogic {
    pub fn new([even, odd]: [Interned<ShapeRule>; 2], instructions: InstructionSet) -> Self {
        let odd = (odd != even).then(|| Arc::new(Self::new([odd; 2], instructions)));
        Self { own: TwoStateLogic::new(even, instructions), odd }
    }
}

impl RuleLogic for ShapeLogic {
    type UpperPlanes = [Plane; 0];
    const MAKES_HIGHER_STATES: bool = false;

    #[inline(always)]
    fn upper_count(&self) -> usize {
        0
    }

    #[inline(always)]
    fn in_generation(&self, is_odd: bool) -> &Self {
        self.odd.as_deref().filter(|_| is_odd).unwrap_or(self)
    }

    #[inline(always)]
    fn step_plain<V: Lanes>(
        &self,
        tile: &Surroundings<'_>,
        next: &mut Plane,
        workspace: &mut Workspace,
    ) -> Change {
        self.own.step::<V>(tile, next, workspace)
    }

    #[inline(always)]
    fn step_states<V: Lanes, P: Surrounded>(
        &self,
        plane: impl Fn(usize) -> P,
        next_occupied: &mut Plane,
        _: &mut [Plane],
        workspace: &mut Workspace,
    ) -> Change {
        self.own.step::<V>(&plane(0).surroundings(), next_occupied, workspace)
    }
}
