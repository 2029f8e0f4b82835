//! The objects that a census knows by name: the library's, in every phase and orientation.

use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::piece::Piece;
use crate::files::library::{self, Category};
use crate::life::{Critter, Place, Rule, World};
use crate::study::{Cycle, IdentityKind};

const LONGEST_PERIOD: u64 = 140;

/// One phase of an object in one orientation.
pub(super) struct KnownPhase {
    pub name: String,
    pub cycle: Cycle,
    /// Placed so that the first critter of its largest island is at (0, 0).
    pub piece: Piece,
}

/// Known phases, by the shape of their largest island. An island is a group of touching critters, and an
/// object such as a pulsar has several.
#[derive(Default)]
pub(super) struct Catalog(FxHashMap<Piece, Vec<KnownPhase>>);

impl Catalog {
    /// The catalog for Life is made only once, because making one takes longer than most censuses do.
    pub fn of(rule: Rule) -> Arc<Self> {
        static LIFE: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::new(Rule::LIFE)));
        if rule == Rule::LIFE { LIFE.clone() } else { Arc::new(Self::new(rule)) }
    }

    /// An object keeps its name under every rule in which it behaves as under its own.
    fn new(rule: Rule) -> Self {
        use Category::{Fertile, Oscillators, OtherRules, Spaceships, StillLifes};
        let mut catalog = Self::default();
        let mut seen = FxHashSet::default();
        for entry in library::entries() {
            let biosphere = &entry.pattern.biosphere;
            if matches!(entry.category, Fertile | StillLifes | Oscillators | Spaceships | OtherRules)
                // Objects are known in every orientation, and are run by their adjacent squares alone.
&& [rule, biosphere.rule()].iter().all(|rule| rule.family().is_isotropic() && rule.as_ranged().is_none() && !rule.alternates())
&& biosphere.loss_under(rule).is_none()
                && let Some(piece) = Piece::new(biosphere.critters())
                && let Some(cycle) = piece.cycle(World::OPEN, rule, LONGEST_PERIOD)
                && (rule == biosphere.rule() || piece.cycle(World::OPEN, biosphere.applied_rule(), cycle.period) == Some(cycle))
            {
                let fertile = piece.mapped(|place, _| (place, Critter::Fertile.into()));
                catalog.add(&entry.name, cycle, piece, rule, &mut seen);
                if rule.is_life_like()
                    && cycle.kind() == IdentityKind::Still
                    && fertile.cycle(World::OPEN, rule, 1) == Some(cycle)
                {
                    catalog.add(
                        &format!("Fertile {}", entry.name.to_lowercase()),
                        cycle,
                        fertile,
                        rule,
                        &mut seen,
                    );
                }
            }
        }
        catalog
    }

    /// The known phases of which `island` could be the largest part.
    pub fn phases_with(&self, island: &Piece) -> &[KnownPhase] {
        self.0.get(&island.shape()).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, name: &str, cycle: Cycle, piece: Piece, rule: Rule, seen: &mut FxHashSet<Piece>) {
        let phases = std::iter::successors(Some(piece), |phase| phase.stepped(World::OPEN, rule));
        for phase in phases.take(cycle.period as usize) {
            for piece in orientations(&phase).filter(|piece| seen.insert(piece.shape())) {
                let critters = piece.located(World::OPEN);
                if let Some(island) = Piece::split(&critters, World::OPEN, 1).max_by_key(Piece::len) {
                    let piece = piece.moved(island.first(), Place::default());
                    self.0.entry(island.shape()).or_default().push(KnownPhase {
                        name: name.to_owned(),
                        cycle,
                        piece,
                    });
                }
            }
        }
    }
}

fn orientations(piece: &Piece) -> impl Iterator<Item = Piece> {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().flat_map(move |(down, across)| {
        let mirrored =
            piece.mapped(|place, state| (Place::new(place.row * down, place.column * across), state));
        [mirrored.mapped(|place, state| (Place::new(place.column, place.row), state)), mirrored]
    })
}
