//! Takes a close group apart into objects that do not need each other, as a traffic light is four blinkers.

use rustc_hash::FxHashMap;

use crate::life::{Direction, Forecast, Neighborhood, Place, Rule, State};
use crate::study::groups::Groups;
use crate::study::{Piece, Shift};

/// The parts of the first of `phases`, which are one whole period. After the last, the first comes again
/// `shift` further on. The rule looks at adjacent squares only.
pub(super) fn separate(phases: &[Piece], shift: Shift, rule: Rule) -> Vec<Piece> {
    // Each critter of each phase gets a number.
    let mut numbers = 0..;
    let numbered: Vec<FxHashMap<Place, (State, usize)>> = phases
        .iter()
        .map(|phase| {
            phase
                .critters()
                .zip(numbers.by_ref())
                .map(|((place, state), number)| (place, (state, number)))
                .collect()
        })
        .collect();
    let mut groups = Groups::apart(numbers.start);
    let adjacent = rule.family().adjacent();
    let ways = || Direction::ALL.into_iter().enumerate().filter(|&(index, _)| adjacent.has(index));
    // The neighbors of each square that stays empty among several critters.
    let mut crowds = Vec::new();
    for (index, phase) in numbered.iter().enumerate() {
        let (next, back) = numbered.get(index + 1).map_or((&numbered[0], -shift), |next| (next, Shift::NONE));
        let mut around = FxHashMap::<Place, Vec<(usize, State, usize)>>::default();
        for (place, &(state, number)) in phase {
            around.entry(*place).or_default();
            for (way_index, way) in ways() {
                around
                    .entry(place.offset(-way.rows, -way.columns))
                    .or_default()
                    .push((way_index, state, number));
            }
        }
        for (place, neighbors) in around {
            let mut own = [phase.get(&place), next.get(&back.of_place(place))]
                .into_iter()
                .flatten()
                .map(|&(_, number)| number);
            match own.next() {
                Some(first) => own
                    .chain(neighbors.iter().map(|neighbor| neighbor.2))
                    .for_each(|other| groups.join(first, other)),
                None if neighbors.len() > 1 => crowds.push((place, neighbors)),
                None => {}
            }
        }
    }
    // A group that would give birth there by itself needs the others. Joining them can make more such groups.
    loop {
        let before = crowds.len();
        let needy: Vec<_> = crowds
            .extract_if(.., |(place, neighbors)| {
                neighbors.iter().any(|&(_, _, member)| {
                    let mut states = [State::EMPTY; 8];
                    for &(way, state, number) in neighbors.iter() {
                        if groups.first_of(number) == groups.first_of(member) {
                            states[way] = state;
                        }
                    }
                    !Forecast::new(*place, State::EMPTY, Neighborhood::of(states), rule).next().is_empty()
                })
            })
            .collect();
        for (_, neighbors) in needy {
            neighbors.iter().for_each(|neighbor| groups.join(neighbors[0].2, neighbor.2));
        }
        if crowds.len() == before {
            break;
        }
    }
    groups.sorted(phases[0].critters().enumerate()).into_iter().filter_map(Piece::new).collect()
}
