//! The objects that a census knows by name: the library's, in every phase and orientation.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::files::library::{self, Category};
use crate::life::{Cache, Critter, Orientation, Place, Rule, World};
use crate::study::{Cycle, IdentityKind, Piece};

const LONGEST_PERIOD: u64 = 140;

/// One phase of an object in one orientation.
pub(super) struct KnownPhase {
    pub cycle: Cycle,
    /// Placed so that the first critter of its largest island is at (0, 0).
    pub piece: Piece,
}

#[derive(Default)]
pub(super) struct Catalog {
    /// By the shape of their largest island. An island is a group of touching critters, and an object such as
    /// a pulsar has several.
    phases: FxHashMap<Piece, Vec<KnownPhase>>,
    /// By the whole shape.
    names: FxHashMap<Piece, Arc<str>>,
}

impl Catalog {
    /// The latest rules' catalogs are kept, because making one takes longer than most censuses do.
    pub fn of(rule: Rule) -> Arc<Self> {
        static KEPT: Cache<Rule, Catalog> = Cache::new(8);
        KEPT.get_or(rule, || Self::new(rule))
    }

    /// An object keeps its name under every rule in which it behaves as under its own.
    fn new(rule: Rule) -> Self {
        use Category::{Fertile, Oscillators, OtherRules, Spaceships, StillLifes};
        let mut catalog = Self::default();
        // Objects are known in every orientation, and are run by their adjacent squares alone.
        let is_plain =
            |rule: Rule| rule.family().is_isotropic() && rule.as_ranged().is_none() && !rule.alternates();
        for entry in library::entries() {
            let biosphere = &entry.pattern.biosphere;
            let own_cycle =
                |piece: &Piece, period| piece.cycle(World::OPEN, biosphere.applied_rule(), period);
            if matches!(entry.category, Fertile | StillLifes | Oscillators | Spaceships | OtherRules)
                && is_plain(rule)
                && is_plain(biosphere.rule())
                && biosphere.loss_under(rule).is_none()
                && let Some(piece) = Piece::of(biosphere)
                && let Some(cycle) = piece.cycle(World::OPEN, rule.stand_in(0), LONGEST_PERIOD)
                && (rule == biosphere.rule() || own_cycle(&piece, cycle.period) == Some(cycle))
            {
                let fertile = piece.mapped(|place, _| (place, Critter::Fertile.into()));
                catalog.add(&entry.name, cycle, piece, rule.stand_in(0));
                if rule.is_life_like()
                    && cycle.kind() == IdentityKind::Still
                    && fertile.cycle(World::OPEN, rule, 1) == Some(cycle)
                {
                    catalog.add(&format!("Fertile {}", entry.name.to_lowercase()), cycle, fertile, rule);
                }
            }
        }
        catalog
    }

    pub fn name_of(&self, piece: &Piece) -> Option<&str> {
        self.names.get(&piece.shape()).map(|name| &**name)
    }

    /// The known phases of which `island` could be the largest part.
    pub fn phases_with(&self, island: &Piece) -> &[KnownPhase] {
        self.phases.get(&island.shape()).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, name: &str, cycle: Cycle, piece: Piece, rule: Rule) {
        let name = Arc::<str>::from(name);
        let phases = std::iter::successors(Some(piece), |phase| phase.stepped(World::OPEN, rule));
        for (phase, orientation) in
            phases.take(cycle.period as usize).cartesian_product(Orientation::kept_by(rule))
        {
            let piece = phase.mapped(|place, state| (orientation.of(place), state));
            if let Entry::Vacant(unknown) = self.names.entry(piece.shape())
                && let Some(island) =
                    Piece::split(&piece.located(World::OPEN), World::OPEN, 1).max_by_key(Piece::len)
            {
                unknown.insert(name.clone());
                let piece = piece.moved(island.first(), Place::default());
                self.phases.entry(island.shape()).or_default().push(KnownPhase { cycle, piece });
            }
        }
    }
}
