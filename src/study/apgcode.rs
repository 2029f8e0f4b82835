//! An object's apgcode: its kind and size, then the shortest spelling of any of its phases and orientations.

use super::piece::listed_critters;
use super::runner::Runner;
use super::{Cycle, DEFAULT_LIMIT, IdentityKind, identify};
use crate::engine::{Biosphere, StepOptions};
use crate::formats::apgcode_columns;
use crate::life::{Halt, Lattice, Orientation, Place, Progress, Rule, State, World, counted};

/// A code spells out the gaps too, so a wider or taller object has none.
const MAX_SIDE: u64 = 10_000;
/// The most critters in all the phases together.
const MAX_CRITTERS: u128 = 2_000_000;

/// Why a pattern has no apgcode.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoApgcode {
    #[error("apgcodes are for rules of two states on squares or hexagons, and {0} is not one")]
    Rule(Rule),
    #[error("only a still life, an oscillator or a spaceship has an apgcode, and this pattern is none ({0})")]
    NotRepeating(String),
    #[error(
        "an apgcode takes up to {} a side and {} in all phases together",
        counted(MAX_SIDE, "square"),
        counted(MAX_CRITTERS, "critter")
    )]
    TooLarge,
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// The code of these critters as they behave on the open plane, where they must repeat from the start.
pub(crate) fn apgcode(
    biosphere: &Biosphere,
    options: StepOptions,
    progress: &Progress,
) -> Result<String, NoApgcode> {
    let start = biosphere.unmarked_unless_walled().with_world(World::OPEN).0;
    check_rule(start.rule())?;
    let identity = identify(&start, DEFAULT_LIMIT, options, progress)?;
    match identity.cycle().filter(|_| identity.since == Some(start.generation())) {
        Some(cycle) => code_in_cycle(&start, cycle, &Runner::new(options, progress)),
        None => Err(NoApgcode::NotRepeating(identity.to_string())),
    }
}

/// The code of what is known to repeat in `cycle` on the open plane, if it has one.
pub(super) fn apgcode_in_cycle(
    start: &Biosphere,
    cycle: Cycle,
    runner: &Runner,
) -> Result<Option<String>, Halt> {
    match check_rule(start.rule()).and_then(|()| code_in_cycle(start, cycle, runner)) {
        Err(NoApgcode::Halted(halt)) => Err(halt),
        code => Ok(code.ok()),
    }
}

fn check_rule(rule: Rule) -> Result<(), NoApgcode> {
    let has_codes =
        (rule.is_life_like() || rule.last_state() == State::ONE) && rule.lattice() != Lattice::Triangles;
    if has_codes { Ok(()) } else { Err(NoApgcode::Rule(rule)) }
}

fn code_in_cycle(start: &Biosphere, cycle: Cycle, runner: &Runner) -> Result<String, NoApgcode> {
    if start.counts().occupied.saturating_mul(cycle.period.into()) > MAX_CRITTERS {
        return Err(NoApgcode::TooLarge);
    }
    let orientations = Orientation::kept_by(start.rule());
    let mut best: Option<(usize, String)> = None;
    for phase in runner.phases(start, cycle) {
        let phase = phase?;
        // A code opens at generation 0, so under B0 it must show an even one.
        if phase.applied_rule() != phase.rule().stand_in(0) {
            continue;
        }
        let bounds = phase.bounds().filter(|bounds| bounds.rows().max(bounds.columns()) <= MAX_SIDE);
        let (bounds, critters) = (bounds.ok_or(NoApgcode::TooLarge)?, listed_critters(&phase));
        let spellings = orientations.iter().map(|orientation| {
            let turn = |&(place, state): &(Place, State)| {
                (orientation.of(place.offset(-bounds.top, -bounds.left)), state)
            };
            let columns = apgcode_columns(&critters.iter().map(turn).collect::<Vec<_>>());
            (columns.len(), columns)
        });
        best = spellings.chain(best).min();
    }
    let prefix = match cycle.kind() {
        IdentityKind::Still => format!("xs{}", start.counts().occupied),
        IdentityKind::Oscillator => format!("xp{}", cycle.period),
        _ => format!("xq{}", cycle.period),
    };
    Ok(format!("{prefix}_{}", best.unwrap_or_default().1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Turn;
    use crate::files::library::{self, named};
    use crate::files::{ReadOptions, read};

    fn code(biosphere: &Biosphere) -> Result<String, NoApgcode> {
        apgcode(biosphere, StepOptions::default(), &Progress::default())
    }

    #[test]
    fn codes_are_catagolues_in_every_phase_and_orientation() {
        for (name, expected) in [
            ("Block", "xs4_33"),
            ("Eater", "xs7_178c"),
            ("Blinker", "xp2_7"),
            ("Pentadecathlon", "xp15_4r4z4r4"),
            ("Pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
            ("Glider", "xq4_153"),
            ("Lightweight spaceship", "xq4_6frc"),
        ] {
            let mut object = named(name).with_world(World::OPEN).0;
            for turn in [Turn::Clockwise, Turn::LeftRight, Turn::Clockwise] {
                object = object.turned(object.bounds().unwrap(), turn).unwrap().advanced(1).unwrap();
                assert_eq!(code(&object).as_deref(), Ok(expected));
            }
        }
    }

    #[test]
    fn a_code_opens_as_the_same_object_with_its_fertile_critters() {
        let repeating = library::entries().iter().filter(|entry| {
            let fact = entry.pattern.notes.comments.last().unwrap();
            ["Still life", "Period", "Spaceship"].iter().any(|start| fact.starts_with(start))
        });
        let mut with_fertile = 0;
        for original in repeating.map(|entry| &entry.pattern.biosphere) {
            let Ok(written) = code(original) else { continue };
            let opened = read(written.as_bytes(), "code", &ReadOptions::default(), &Progress::default());
            let opened = opened.unwrap().pattern.biosphere.with_rule(original.rule());
            assert_eq!(code(&opened).unwrap(), written);
            assert_eq!(opened.population().fertile() > 0, original.population().fertile() > 0, "{written}");
            with_fertile += usize::from(opened.population().fertile() > 0);
        }
        assert!(with_fertile >= 5);
    }

    #[test]
    fn what_has_no_code_says_why() {
        assert!(code(&named("Diehard")).unwrap_err().to_string().contains("dies out at generation 130"));
        assert!(matches!(code(&named("Star Wars cruiser")), Err(NoApgcode::Rule(_))));
    }
}
