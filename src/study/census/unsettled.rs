//! The objects of a biosphere in which things may still be happening.
//!
//! An object is named only if nothing disturbs its next step, so a row of three inside an eruption
//! is no blinker, while four blinkers side by side are four. The rest is grouped and run by itself.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{CensusError, Found, Namer, Object};
use crate::engine::Biosphere;
use crate::life::{Halt, Place, Progress, World};
use crate::study::groups::Groups;
use crate::study::long_run::Source;
use crate::study::piece::{CritterMap, listed_critters};
use crate::study::runner::Runner;
use crate::study::{Cycle, Piece};

/// An unnamed group of up to `LARGEST_UNNAMED` critters is run this long, and a larger one for a spaceship's
/// usual periods.
const LONGEST_UNNAMED_PERIOD: u64 = 32;
const LONGEST_LARGE_PERIOD: u64 = 8;
const LARGEST_UNNAMED: usize = 200;
/// How far an unsettled group looks for the rest of its object, and how many critters that may have.
const JOINING_REACHES: [i64; 2] = [3, 6];
const LARGEST_JOINED: usize = 1000;
/// The most critters stepped once to find out which still lifes and escorts a source needs.
const MAX_WORK_FOR_A_SOURCE: u128 = 2_000_000_000;

pub(super) fn objects(
    biosphere: &Biosphere,
    namer: &mut Namer<'_>,
    progress: &Progress,
) -> Result<Vec<Found>, CensusError> {
    if let Some(obstacle) = obstacle(biosphere) {
        return Err(CensusError::Unsupported(obstacle));
    }
    let (world, rule) = (biosphere.world(), biosphere.applied_rule());
    let all: CritterMap = listed_critters(biosphere).into_iter().collect();
    let (mut rest, mut found, mut named) = (all.clone(), Vec::new(), Vec::new());
    for island in Piece::split(&all, world, 1) {
        progress.check()?;
        for known in namer.catalog.phases_with(&island) {
            let piece = known.piece.moved(Place::default(), island.first());
            if piece.is_undisturbed(&all, world, rule) {
                named.push((known.cycle, piece));
            }
        }
    }
    // Larger objects take their critters first, so that the blocks of a shuttle are not counted as blocks.
    named.sort_by_key(|(_, piece)| Reverse(piece.len()));
    for (cycle, piece) in named {
        let critters = piece.located(world);
        if critters.len() == piece.len()
            && critters.keys().all(|place| rest.contains_key(place))
            && let Some(objects) = namer.group(&piece, biosphere, cycle.period)?
        {
            critters.keys().for_each(|place| _ = rest.remove(place));
            found.extend(objects);
        }
    }

    let (mut done, unsettled) = (all.len() - rest.len(), Arc::new(Object::unsettled()));
    // Critters two squares apart share a neighbor, so they may depend on each other.
    for piece in Piece::split(&rest, world, 2) {
        progress.check()?;
        done += piece.len();
        progress.report(done as u64, all.len() as u64);
        found
            .extend(by_itself(&piece, biosphere, namer)?.unwrap_or_else(|| vec![(unsettled.clone(), piece)]));
    }
    JOINING_REACHES
        .into_iter()
        .try_fold(found, |found, reach| joined(found, reach, &all, biosphere, namer, progress))
}

/// The objects of a group that repeats when it is left alone.
fn by_itself(
    group: &Piece,
    biosphere: &Biosphere,
    namer: &mut Namer<'_>,
) -> Result<Option<Vec<Found>>, Halt> {
    let (world, rule) = (biosphere.world(), biosphere.applied_rule());
    let longest = if group.len() <= LARGEST_UNNAMED { LONGEST_UNNAMED_PERIOD } else { LONGEST_LARGE_PERIOD };
    let Some(cycle) = group.cycle(world, rule, longest) else { return Ok(None) };
    let needs_edges = world != World::OPEN && group.cycle(World::OPEN, rule, cycle.period) != Some(cycle);
    let objects = if needs_edges { None } else { namer.group(group, biosphere, cycle.period)? };
    Ok(objects.or_else(|| Some(vec![(Arc::new(Object::unnamed(cycle, group.len(), None)), group.clone())])))
}

/// Joins an unsettled group with what lies within `reach` of it, if they repeat together. A spaceship may pull
/// a tagalong without being disturbed by it, or have parts that meet in only some phases.
fn joined(
    found: Vec<Found>,
    reach: i64,
    all: &CritterMap,
    biosphere: &Biosphere,
    namer: &mut Namer<'_>,
    progress: &Progress,
) -> Result<Vec<Found>, CensusError> {
    if !found.iter().any(|(object, _)| object.is_unsettled()) {
        return Ok(found);
    }
    let world = biosphere.world();
    let owned = |(index, (_, piece)): (usize, &Found)| {
        piece.located(world).into_keys().map(move |place| (place, index))
    };
    let owner: FxHashMap<Place, usize> = found.iter().enumerate().flat_map(owned).collect();
    let (mut is_joined, mut wholes) = (vec![false; found.len()], Vec::new());
    for group in Piece::split(all, world, reach).filter(|group| group.len() <= LARGEST_JOINED) {
        progress.check()?;
        let parts: Vec<usize> = group.located(world).keys().map(|place| owner[place]).unique().collect();
        if parts.len() > 1
            && parts.iter().any(|&part| found[part].0.is_unsettled())
            && parts.iter().map(|&part| found[part].1.len()).sum::<usize>() == group.len()
            && let Some(objects) = by_itself(&group, biosphere, namer)?
        {
            parts.iter().for_each(|&part| is_joined[part] = true);
            wholes.extend(objects);
        }
    }
    let apart =
        found.into_iter().zip(is_joined).filter_map(|(found, is_joined)| (!is_joined).then_some(found));
    Ok(apart.chain(wholes).collect())
}

/// What keeps the critters from falling into objects that can each be run by themselves.
fn obstacle(biosphere: &Biosphere) -> Option<&'static str> {
    let rule = biosphere.rule();
    [
        (
            rule.as_ranged().is_some(),
            "under Larger than Life, where objects act on each other from afar, until all has settled",
        ),
        (
            rule.alternates(),
            "under a B0 rule whose background changes in every generation, until all has settled",
        ),
        (
            biosphere.world().edges().is_twisted(),
            "on a board whose edges join with a twist or a shift, until all has settled",
        ),
    ]
    .into_iter()
    .find_map(|(is_there, obstacle)| is_there.then_some(obstacle))
}

/// Where the whole board repeats in `cycle`, the groups that do not repeat by themselves do so together.
pub(super) fn objects_in_cycle(
    biosphere: &Biosphere,
    cycle: Cycle,
    namer: &mut Namer<'_>,
    progress: &Progress,
) -> Result<Vec<Found>, CensusError> {
    let (mut found, rest) = match obstacle(biosphere) {
        Some(_) => (Vec::new(), Piece::of(biosphere)),
        None => {
            let (rest, found): (Vec<_>, Vec<_>) = objects(biosphere, namer, progress)?
                .into_iter()
                .partition(|(object, _)| object.is_unsettled());
            (found, Piece::new(rest.iter().flat_map(|(_, piece)| piece.critters())))
        }
    };
    found.extend(rest.map(|piece| (Arc::new(Object::unnamed(cycle, piece.len(), None)), piece)));
    Ok(found)
}

/// Makes one object of the parts of a gun or a puffer: the unsettled groups that come again after its period,
/// and the objects that come again and without which it would go differently.
pub(super) fn with_source(
    found: Vec<Found>,
    source: &Source,
    biosphere: &Biosphere,
    runner: &Runner,
) -> Result<Vec<Found>, Halt> {
    let cycle = source.cycle;
    let after_a_period = |start: &Biosphere| (-cycle.shift).of_biosphere(&runner.later(start, cycle.period)?);
    let later = after_a_period(biosphere)?;
    let (repeating, mut others): (Vec<_>, Vec<_>) = found.into_iter().partition(|(object, piece)| {
        object.pace.is_none_or(|pace| pace == cycle.pace())
            && piece.critters().all(|(place, state)| later.state_at(place) == state)
    });
    let is_affordable = biosphere.counts().occupied * u128::from(cycle.period) * repeating.len() as u128
        <= MAX_WORK_FOR_A_SOURCE;
    let mut parts = Vec::new();
    for (object, piece) in repeating {
        let is_needed = || {
            let alone = piece.alone(biosphere)?;
            Ok::<_, Halt>(!after_a_period(&biosphere.without(&alone))?.same_critters(&later.without(&alone)))
        };
        if object.is_unsettled() || is_affordable && is_needed()? {
            parts.push(piece);
        } else {
            others.push((object, piece));
        }
    }
    // Parts that are further apart than a fast signal goes in one period belong to different sources.
    let near: Vec<_> =
        parts.iter().map(|piece| piece.bounds().grown(cycle.period.cast_signed() / 4 + 2)).collect();
    let mut groups = Groups::apart(parts.len());
    for [a, b] in
        (0..parts.len()).array_combinations().filter(|&[a, b]| near[a].intersection(near[b]).is_some())
    {
        groups.join(a, b);
    }
    let object = Arc::new(Object::source(source));
    let wholes = groups.sorted(parts.iter().enumerate()).into_iter();
    others.extend(wholes.filter_map(|parts| {
        Some((object.clone(), Piece::new(parts.into_iter().flat_map(Piece::critters))?))
    }));
    Ok(others)
}
