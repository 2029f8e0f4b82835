//! The objects of what is known to repeat.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use super::separate::separate;
use super::{Found, Object};
use crate::engine::Biosphere;
use crate::life::{Halt, Lattice, Place, Rule};
use crate::study::apgcode::apgcode_in_cycle;
use crate::study::groups::Groups;
use crate::study::long_run::Ash;
use crate::study::piece::listed_critters;
use crate::study::runner::Runner;
use crate::study::{Cycle, Piece};

/// With more critters than this in all its phases together, a group stays whole.
const MAX_SEPARATED: u64 = 2_000_000;
const MAX_REMEMBERED: usize = 50_000;

/// A shape, and whether it stands in an odd generation or on an odd triangle where that matters.
type Key = (Piece, bool, bool);

/// Splits and names groups of critters, and remembers the answer for each shape.
pub(in crate::study) struct Namer<'a> {
    pub(super) catalog: Arc<Catalog>,
    runner: &'a Runner,
    known: FxHashMap<Key, Vec<Found>>,
}

impl<'a> Namer<'a> {
    pub fn new(rule: Rule, runner: &'a Runner) -> Self {
        Self { catalog: Catalog::of(rule), runner, known: FxHashMap::default() }
    }

    pub fn ash(&mut self, ash: &Ash) -> Result<Vec<Found>, Halt> {
        let mut found = Vec::new();
        for (part, cycle) in &ash.0 {
            found.extend(self.part(part, *cycle)?);
        }
        Ok(found)
    }

    /// The objects of `part`, which repeats in `cycle` on the open plane.
    pub(super) fn part(&mut self, part: &Biosphere, cycle: Cycle) -> Result<Vec<Found>, Halt> {
        let Some(whole) = Piece::of(part) else { return Ok(Vec::new()) };
        let (mut envelope, mut cycle) = (part.clone(), cycle);
        for phase in self.runner.phases(part, cycle).skip(1) {
            let phase = phase?;
            if let Some(shorter) = Cycle::between(part, &phase) {
                cycle = shorter;
                break;
            }
            envelope = envelope.overlaid(&phase);
        }
        // Critters that never share a neighbor cannot act on each other.
        let places: Vec<Place> = listed_critters(&envelope).into_iter().map(|(place, _)| place).collect();
        let members =
            whole.critters().map(|critter| (places.partition_point(|&place| place < critter.0), critter));
        let groups = Groups::of_places(&places, 2 * part.rule().reach()).sorted(members);
        let mut found = Vec::new();
        for group in groups.into_iter().filter_map(Piece::new) {
            match self.group(&group, part, cycle.period)? {
                Some(objects) => found.extend(objects),
                // In a moving row of parts, each may turn into the next.
                None => return Ok(vec![(self.object(&whole, part, cycle)?, whole)]),
            }
        }
        Ok(found)
    }

    /// The objects of `group`, if by itself it comes back within `longest` generations. It has the rule and
    /// the generation of `like`.
    pub(super) fn group(
        &mut self,
        group: &Piece,
        like: &Biosphere,
        longest: u64,
    ) -> Result<Option<Vec<Found>>, Halt> {
        let (rule, at) = (like.rule(), group.first());
        let key = (
            group.shape(),
            rule.alternates() && like.generation() % 2 == 1,
            rule.lattice() == Lattice::Triangles && at.is_odd(),
        );
        let moved = |found: &[Found], from, to| {
            found.iter().map(|(object, piece)| (object.clone(), piece.moved(from, to))).collect()
        };
        if let Some(known) = self.known.get(&key) {
            return Ok(Some(moved(known, Place::default(), at)));
        }
        let alone = group.alone(like)?;
        let Some(cycle) = self.runner.cycle_of(&alone, longest)? else { return Ok(None) };
        let found = match self.separated(&alone, cycle)? {
            Some(found) => found,
            None => vec![(self.object(group, &alone, cycle)?, group.clone())],
        };
        if self.known.len() >= MAX_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(key, moved(&found, at, Place::default()));
        Ok(Some(found))
    }

    /// The objects of a group that has several.
    fn separated(&self, group: &Biosphere, cycle: Cycle) -> Result<Option<Vec<Found>>, Halt> {
        let (rule, size) = (group.rule(), (group.counts().occupied as u64).saturating_mul(cycle.period));
        let is_named = Piece::of(group).is_some_and(|piece| self.catalog.name_of(&piece).is_some());
        if is_named || rule.as_ranged().is_some() || rule.alternates() || size > MAX_SEPARATED {
            return Ok(None);
        }
        let phases: Vec<_> = self
            .runner
            .phases(group, cycle)
            .filter_map(|phase| phase.map(|phase| Piece::of(&phase)).transpose())
            .collect::<Result<_, _>>()?;
        let pieces = separate(&phases, cycle.shift, group.applied_rule());
        if pieces.len() == 1 {
            return Ok(None);
        }
        let mut found = Vec::new();
        for piece in pieces {
            let alone = piece.alone(group)?;
            let Some(cycle) = self.runner.cycle_of(&alone, cycle.period)? else { return Ok(None) };
            found.push((self.object(&piece, &alone, cycle)?, piece));
        }
        Ok(Some(found))
    }

    /// `alone` holds just `piece`.
    fn object(&self, piece: &Piece, alone: &Biosphere, cycle: Cycle) -> Result<Arc<Object>, Halt> {
        let apgcode = apgcode_in_cycle(alone, cycle, self.runner)?;
        Ok(Arc::new(match self.catalog.name_of(piece) {
            Some(name) => Object::named(name, cycle, apgcode),
            None => Object::unnamed(cycle, piece.len(), apgcode),
        }))
    }
}
