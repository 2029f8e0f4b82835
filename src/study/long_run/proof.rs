//! A proof that a pattern on the open plane goes on forever as it does now.
//!
//! It compares three generations that lie one period apart, as seen from a frame that stands still or moves
//! with a puffer. Whatever differs between them must belong to a *front*: a change that comes again a fixed
//! shift further on, as an escaping glider or the head of a gun's stream does. Everything else has repeated.
//!
//! In one period a change is felt only so far away. If a front has that much around it the same both times,
//! has nothing ahead of it, and never comes near another front or its track, then by induction every later
//! period is like the first.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::engine::Biosphere;
use crate::life::{Place, Region, State};
use crate::study::groups::Groups;
use crate::study::piece::{Change, changes, listed_critters};
use crate::study::{Cycle, Shift};

/// How many moving frames are tried.
const MAX_FRAMES: usize = 6;
const MAX_CHANGES_FOR_THE_BUSIEST: usize = 50_000;

/// All the changes that move by one shift.
#[derive(Clone, Debug)]
pub(super) struct Front {
    /// In one period, as seen from the frame.
    pub shift: Shift,
    /// Around the squares that change in the first period.
    pub bounds: Region,
    /// The bounds, and all that they act on or depend on.
    pub surroundings: Region,
    /// Whether anything stays behind it, as seen from the frame.
    pub has_track: bool,
    /// Whether it only fills empty squares, as the head of a stream does.
    pub only_adds: bool,
}

pub(super) struct Proof {
    /// The period, and how far the frame moves in it.
    pub frame: Cycle,
    pub fronts: Vec<Front>,
    /// The first two of the three generations.
    pub first: Biosphere,
    pub second: Biosphere,
}

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// Something does not repeat in this period.
    NotRepeating,
    /// Everything repeats, but some of it is still close together or on a collision course.
    NotClear,
}

pub(super) fn prove(generations: [&Biosphere; 3]) -> Result<Proof, Doubt> {
    let [first, second, third] = generations;
    let evidence = Evidence {
        critters: generations.map(listed_critters),
        period: second.generation() - first.generation(),
        first,
    };
    let mut frames = vec![Shift::NONE];
    let mut doubt = Doubt::NotRepeating;
    let mut tried = 0;
    while let Some(&frame) = frames.get(tried) {
        let mut moves = Vec::new();
        match evidence.fronts(frame, &mut moves) {
            Ok(fronts) => {
                let frame = Cycle { period: evidence.period, shift: frame };
                return Ok(Proof { frame, fronts, first: first.clone(), second: second.clone() });
            }
            Err(Doubt::NotClear) => doubt = Doubt::NotClear,
            Err(Doubt::NotRepeating) => {}
        }
        // A rake's stream stands still only as seen from the rake, which is at one end of what did not repeat,
        // or at its busiest place.
        if tried == 0 && third.counts().occupied > first.counts().occupied {
            for shift in moves.into_iter().filter(|&shift| evidence.allows(shift)) {
                if frames.len() <= MAX_FRAMES && !frames.contains(&shift) {
                    frames.push(shift);
                }
            }
        }
        tried += 1;
    }
    Err(doubt)
}

struct Evidence<'a> {
    critters: [Vec<(Place, State)>; 3],
    period: u64,
    first: &'a Biosphere,
}

impl Evidence<'_> {
    /// How far anything can travel in one period.
    fn reach(&self) -> i64 {
        self.period.cast_signed().saturating_mul(self.first.rule().reach())
    }

    fn allows(&self, shift: Shift) -> bool {
        shift != Shift::NONE && shift.fits(self.first.rule().lattice())
    }

    /// The fronts as seen from `frame`. If there is a doubt, `moves` gets other frames to try.
    fn fronts(&self, frame: Shift, moves: &mut Vec<Shift>) -> Result<Vec<Front>, Doubt> {
        if frame.length() > self.reach() {
            return Err(Doubt::NotRepeating);
        }
        let reach = self.reach() + frame.length();
        let seen = |periods: usize| -> Vec<_> {
            let back = frame * -(periods as i64);
            self.critters[periods].iter().map(|&(place, state)| (back.of_place(place), state)).collect()
        };
        let (first, second) = (&self.critters[0], seen(1));
        let mut fronts: Vec<Front> = Vec::new();
        let mut all_repeat = true;
        for [early, late] in clusters([changes(first, &second), changes(&second, &seen(2))], reach) {
            let repeat = shift_of(&early, &late).filter(|&shift| self.allows(shift));
            let Some((shift, bounds)) = repeat.zip(Region::around(early.iter().map(|change| change.place)))
            else {
                if frame != Shift::NONE {
                    return Err(Doubt::NotRepeating);
                }
                moves.extend(busiest(&early).zip(busiest(&late)).map(|(from, to)| Shift::between(from, to)));
                moves.extend(moves_of_ends(&early, &late));
                all_repeat = false;
                continue;
            };
            let only_adds = early.iter().all(|change| change.from.is_empty());
            match fronts.iter_mut().find(|front| front.shift == shift) {
                Some(front) => {
                    (front.bounds, front.only_adds) =
                        (front.bounds.union(bounds), front.only_adds && only_adds)
                }
                None => {
                    fronts.push(Front { shift, bounds, surroundings: bounds, has_track: false, only_adds })
                }
            }
        }
        if !all_repeat {
            return Err(Doubt::NotRepeating);
        }
        for front in &mut fronts {
            front.surroundings = front.bounds.grown(2 * reach + front.shift.length());
            front.has_track =
                inside(first, front.surroundings).any(|(place, _)| !front.bounds.contains(place));
        }
        let is_elsewhere =
            |&&(place, _): &&(Place, State)| fronts.iter().all(|front| !front.surroundings.contains(place));
        let is_clear = |front: &Front| {
            let moved =
                inside(first, front.surroundings).map(|(place, state)| (front.shift.of_place(place), state));
            moved.eq(inside(&second, front.shift.of_region(front.surroundings)))
                && fronts.iter().all(|other| other.shift == front.shift || !front.meets(other))
                && !first
                    .iter()
                    .filter(is_elsewhere)
                    .any(|&(place, _)| front.reaches(Region::of(place), [front.shift; 2]))
        };
        if fronts.iter().all(is_clear) {
            return Ok(fronts);
        }
        // One front may follow in the track of another, as a fuse does. As seen from either, they move apart.
        moves.extend(fronts.iter().filter(|front| front.has_track).map(|front| front.shift));
        moves.sort_by_key(|shift| Reverse(shift.length()));
        Err(Doubt::NotClear)
    }
}

impl Front {
    /// Whether it ever comes near `other`, or anywhere that `other` has laid its track.
    fn meets(&self, other: &Self) -> bool {
        let closing = self.shift - other.shift;
        self.reaches(other.surroundings, [closing, if other.has_track { self.shift } else { closing }])
    }

    /// Whether its surroundings can be brought to overlap `target` by any distances along the two `ways`.
    /// Two convex shapes are apart just if a line along a side of one of them lies between them.
    fn reaches(&self, target: Region, ways: [Shift; 2]) -> bool {
        let own = self.surroundings;
        let gap = |to: i64, from: i64| i128::from(to) - i128::from(from);
        let across = [gap(target.left, own.right), gap(target.right, own.left)];
        let down = [gap(target.top, own.bottom), gap(target.bottom, own.top)];
        let [a, b] = ways.map(|way| (i128::from(way.dx), i128::from(way.dy)));
        let normals =
            [(1, 0), (0, 1), (a.1, -a.0), (b.1, -b.0)].into_iter().flat_map(|(x, y)| [(x, y), (-x, -y)]);
        let mut forward = normals.filter(|&(x, y)| x * a.0 + y * a.1 >= 0 && x * b.0 + y * b.1 >= 0);
        !forward.any(|(x, y)| (x * across[0]).max(x * across[1]) + (y * down[0]).max(y * down[1]) < 0)
    }
}

fn inside(critters: &[(Place, State)], region: Region) -> impl Iterator<Item = (Place, State)> {
    critters.iter().copied().filter(move |&(place, _)| region.contains(place))
}

/// Splits the changes of both periods into clusters, of which no two come within `reach` of each other.
fn clusters(periods: [Vec<Change>; 2], reach: i64) -> Vec<[Vec<Change>; 2]> {
    let block_of = |change: &Change| {
        Place::new(change.place.row.div_euclid(reach), change.place.column.div_euclid(reach))
    };
    let mut blocks: Vec<Place> = periods.iter().flatten().map(block_of).collect();
    blocks.sort_unstable();
    blocks.dedup();
    let all = periods
        .iter()
        .enumerate()
        .flat_map(|(period, changes)| changes.iter().map(move |change| (period, *change)));
    let members = all.map(|item| (blocks.partition_point(|&block| block < block_of(&item.1)), item));
    let split = |cluster: Vec<(usize, Change)>| {
        [0, 1].map(|wanted| cluster.iter().filter(|item| item.0 == wanted).map(|item| item.1).collect())
    };
    Groups::of_places(&blocks, 1).sorted(members).into_iter().map(split).collect()
}

/// The shift that takes the `early` changes to the `late` ones, if one does.
fn shift_of(early: &[Change], late: &[Change]) -> Option<Shift> {
    let shift = Shift::between(early.first()?.place, late.first()?.place);
    let moved = early.iter().map(|&change| Change { place: shift.of_place(change.place), ..change });
    moved.eq(late.iter().copied()).then_some(shift)
}

/// How far the topmost, bottommost, leftmost and rightmost changes have moved.
fn moves_of_ends(early: &[Change], late: &[Change]) -> impl Iterator<Item = Shift> {
    [(true, 1), (true, -1), (false, 1), (false, -1)].into_iter().filter_map(|(by_rows, sign)| {
        let order =
            |at: &Place| if by_rows { (sign * at.row, at.column) } else { (sign * at.column, at.row) };
        let end = |changes: &[Change]| changes.iter().map(|change| change.place).min_by_key(order);
        Some(Shift::between(end(early)?, end(late)?))
    })
}

/// The first of the changes that have the most others close by, unless there are too many to look at.
fn busiest(changes: &[Change]) -> Option<Place> {
    let changes = Some(changes).filter(|changes| changes.len() <= MAX_CHANGES_FOR_THE_BUSIEST)?;
    let places: FxHashSet<Place> = changes.iter().map(|change| change.place).collect();
    let crowd = |place| Region::of(place).grown(2).places().filter(|near| places.contains(near)).count();
    changes.iter().map(|change| change.place).min_by_key(|&place| Reverse(crowd(place)))
}
