//! What the engines need from a rule's kernel, and which kernel each family has.

use super::block::{Block, StepBlock};
use super::generations::GenerationsLogic;
use super::history::HistoryLogic;
use super::life_like::{CountTable, Life};
use super::rule_file::RuleFileLogic;
use super::shapes::ShapeLogic;
use super::{Change, InstructionSet, Lanes, Surrounded, Surroundings, VectorJob, Workspace};
use crate::engine::tree::Plane;
use crate::life::{AnyFamily, LifeLike, Rule};

/// A rule as logic on bit planes. Its methods must be `#[inline(always)]`; see [`VectorJob`].
pub(in crate::engine::step) trait RuleLogic: Clone {
    /// Room for the upper planes of one tile.
    type UpperPlanes: AsMut<[Plane]> + bytemuck::Zeroable;

    /// Whether a step can bring about a higher state where none is in reach. If not, the tiles that have
    /// none in reach are stepped with [`step_plain`](Self::step_plain) alone.
    const MAKES_HIGHER_STATES: bool;

    /// How many upper planes a tile has.
    fn upper_count(&self) -> usize;

    /// The logic for an even or an odd generation, which differ only under B0.
    #[inline(always)]
    fn in_generation(&self, _is_odd: bool) -> &Self {
        self
    }

    /// Replaces `next` with the next generation of a tile that has only state 1 in reach. The engines do not
    /// call it for a rule that makes higher states.
    fn step_plain<V: Lanes>(
        &self,
        tile: &Surroundings<'_>,
        next: &mut Plane,
        workspace: &mut Workspace,
    ) -> Change;

    /// Replaces all of a tile's planes with those of the next generation. `plane` gives the present ones,
    /// of which number 0 is the occupied one.
    fn step_states<V: Lanes, P: Surrounded>(
        &self,
        plane: impl Fn(usize) -> P,
        next_occupied: &mut Plane,
        next_upper: &mut [Plane],
        workspace: &mut Workspace,
    ) -> Change;
}

/// Work that is compiled once for each rule's logic and each instruction set.
pub(in crate::engine::step) trait RuleJob {
    type Output;

    fn run<V: Lanes, L: RuleLogic>(self, logic: &L) -> Self::Output;
}

#[derive(Clone)]
enum AnyLogic {
    Life(Life),
    LifeLike(CountTable),
    Shapes(ShapeLogic),
    Generations(GenerationsLogic),
    History(HistoryLogic),
    File(RuleFileLogic),
}

/// A rule, ready to be stepped with one instruction set.
#[derive(Clone)]
pub(in crate::engine::step) struct Kernel {
    logic: AnyLogic,
    pub instructions: InstructionSet,
}

impl Kernel {
    /// Larger than Life reaches too far for a kernel, and has an engine of its own.
    pub fn new(rule: Rule, instructions: InstructionSet) -> Option<Self> {
        let logic = match rule.stand_in(0).by_family() {
            AnyFamily::LifeLike(LifeLike::LIFE) => AnyLogic::Life(Life::new()),
            AnyFamily::LifeLike(rule) => AnyLogic::LifeLike(CountTable::new(rule)),
            AnyFamily::Shapes(even) => {
                AnyLogic::Shapes(ShapeLogic::new([even, rule.stand_in(1).base()?], instructions))
            }
            AnyFamily::Generations(rule) => AnyLogic::Generations(GenerationsLogic::new(rule, instructions)),
            AnyFamily::History(rule) => AnyLogic::History(HistoryLogic::new(rule, instructions)),
            AnyFamily::File(rule) => AnyLogic::File(RuleFileLogic::new(rule.get())),
            AnyFamily::Ranged(_) => return None,
        };
        Some(Self { logic, instructions })
    }

    #[inline]
    pub fn run<J: RuleJob>(&self, job: J) -> J::Output {
        match &self.logic {
            AnyLogic::Life(logic) => self.instructions.run(WithLogic(logic, job)),
            AnyLogic::LifeLike(logic) => self.instructions.run(WithLogic(logic, job)),
            AnyLogic::Shapes(logic) => self.instructions.run(WithLogic(logic, job)),
            AnyLogic::Generations(logic) => self.instructions.run(WithLogic(logic, job)),
            AnyLogic::History(logic) => self.instructions.run(WithLogic(logic, job)),
            AnyLogic::File(logic) => self.instructions.run(WithLogic(logic, job)),
        }
    }

    pub const fn steps_blocks(&self) -> bool {
        matches!(self.logic, AnyLogic::Life(_) | AnyLogic::LifeLike(_))
    }

    /// Only for a kernel that [steps blocks](Self::steps_blocks), and where no critter is fertile.
    pub fn step_block<'a>(&'a self, block: Block<'a>) {
        match &self.logic {
            AnyLogic::Life(rule) => self.instructions.run(StepBlock(rule, block)),
            AnyLogic::LifeLike(rule) => self.instructions.run(StepBlock(rule, block)),
            _ => unreachable!("only Life-like rules are stepped in blocks"),
        }
    }

    pub fn needs(&self) -> PlaneNeeds {
        struct AskNeeds;

        impl RuleJob for AskNeeds {
            type Output = PlaneNeeds;

            fn run<V: Lanes, L: RuleLogic>(self, logic: &L) -> PlaneNeeds {
                PlaneNeeds { upper_count: logic.upper_count(), makes_higher_states: L::MAKES_HIGHER_STATES }
            }
        }
        self.run(AskNeeds)
    }
}

/// The upper planes that an engine must keep for a rule, as its [`RuleLogic`] states them.
#[derive(Clone, Copy)]
pub(in crate::engine::step) struct PlaneNeeds {
    pub upper_count: usize,
    pub makes_higher_states: bool,
}

struct WithLogic<'a, L, J>(&'a L, J);

impl<L: RuleLogic, J: RuleJob> VectorJob for WithLogic<'_, L, J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<V: Lanes>(self) -> J::Output {
        // The compiler can tell that no store changes a local copy, so it loads the rule's tables only once.
        let logic = self.0.clone();
        self.1.run::<V, L>(&logic)
    }
}
