//! What would happen if a paste were put down: how the board goes with it, against how each goes alone.

use std::sync::Arc;

use super::census::{CensusError, Tally, glance};
use super::runner::Runner;
use super::{Census, Identity, IdentityKind, LongRun, Object, Piece, census, identify};
use crate::engine::{Biosphere, StepOptions};
use crate::life::{Halt, Progress, counted, grouped};

/// How many generations are searched.
const LIMIT: u64 = 20_000;
const MAX_CRITTERS: u128 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// Such as `the glider is eaten`.
    pub phrase: String,
    /// The board once all is over, if the paste meets anything.
    pub outcome: Option<Biosphere>,
}

/// `both` is `board` with `paste` put down. All three have the same world, rule and generation.
pub(crate) fn verdict(
    [board, paste, both]: [&Biosphere; 3],
    options: StepOptions,
    progress: &Progress,
) -> Result<Verdict, Halt> {
    let only = |phrase: String| Ok(Verdict { phrase, outcome: None });
    let [board, paste, both] = [board, paste, both].map(Biosphere::unmarked_unless_walled);
    if both.counts().occupied > MAX_CRITTERS {
        return only(format!(
            "too large for a verdict, which takes up to {}",
            counted(MAX_CRITTERS, "critter")
        ));
    }
    let (runner, identity) = (Runner::new(options, progress), identify(&both, LIMIT, options, progress)?);
    let steps = identity.known_at - both.generation();
    let (end, apart) =
        (runner.later(&both, steps)?, [runner.later(&board, steps)?, runner.later(&paste, steps)?]);
    let overlaps = board.without(&paste).counts() != board.counts();
    if !board.is_empty() && !overlaps && end.same_critters(&apart[0].overlaid(&apart[1])) && !end.is_empty() {
        return only(match identity.is_open() {
            true => format!("touches nothing within {}", counted(steps, "generation")),
            false => "touches nothing".to_owned(),
        });
    }
    if identity.is_open() {
        return only(format!("still changing after {}", counted(steps, "generation")));
    }
    let meeting = Meeting { sides: [board, paste], apart, end: &end, identity: &identity, runner: &runner };
    let phrase = match meeting.phrase() {
        Ok(phrase) => phrase,
        Err(CensusError::Halted(halt)) => return Err(halt),
        Err(_) => identity.to_string(),
    };
    Ok(Verdict { phrase, outcome: Some(identity.first_settled().cloned().unwrap_or(end)) })
}

struct Meeting<'a> {
    /// The board and the paste.
    sides: [Biosphere; 2],
    /// What each would be by itself in the generation of `end`.
    apart: [Biosphere; 2],
    /// What they have become together, by the time that all is over.
    end: &'a Biosphere,
    identity: &'a Identity,
    runner: &'a Runner,
}

impl Meeting<'_> {
    fn phrase(&self) -> Result<String, CensusError> {
        let identity = self.identity;
        let Some(settled) = identity.first_settled() else {
            return Ok(match identity.since {
                Some(since) => format!("leaves nothing at generation {}", grouped(since)),
                None if !self.sides[0].is_empty() && self.gun_period()?.is_some() => {
                    format!("the stream goes on: {identity}")
                }
                None => identity.to_string(),
            });
        };
        let objects = census(self.end, Some(identity), self.runner.options, &self.runner.progress)?;
        if settled.generation() == self.sides[0].generation() {
            return Ok(match (identity.kind, identity.period) {
                (IdentityKind::Oscillator, Some(period)) => format!("period {}", grouped(period)),
                (IdentityKind::Still, _) => "stays still".to_owned(),
                (IdentityKind::Spaceship, _) => identity.to_string(),
                _ => format!(
                    "stays as it is: {}",
                    Tally::of(objects.objects().map(|(object, _)| object)).listed()
                ),
            });
        }
        let periods = || {
            objects
                .entries
                .iter()
                .filter(|entry| entry.object.kind == IdentityKind::Oscillator)
                .filter_map(|entry| entry.object.period)
        };
        if periods().any(|period| period > 2)
            && let Some(gun) = self.gun_period()?
            && let Some(period) = periods().find(|period| period.is_multiple_of(gun))
        {
            return Ok(format!("the stream is eaten: period {}", grouped(period)));
        }
        let gained = missing(&objects, &self.apart[0].overlaid(&self.apart[1]));
        let when = format!("at generation {}", grouped(settled.generation()));
        if gained.total() > 1 {
            return Ok(format!("leaves {} {when}", gained.listed()));
        }
        let [from_board, from_paste] = [0, 1]
            .map(|side| Ok::<_, CensusError>(missing(&glance(&self.apart[side], self.runner)?, self.end)));
        let (mut lost, from_paste) = (from_board?, from_paste?);
        let is_one_sided = lost.is_empty() || from_paste.is_empty();
        lost.add_all(&from_paste);
        let is_ship = |object: &Arc<Object>| object.kind == IdentityKind::Spaceship;
        let only_ships = !lost.is_empty() && lost.objects().all(is_ship) && is_one_sided;
        let subject = match lost.objects().next() {
            Some(object) if lost.total() == 1 => format!("the {} is", object.noun),
            _ => format!("{} are", lost.listed()),
        };
        Ok(match gained.is_empty() {
            true if only_ships => format!("{subject} eaten"),
            true if lost.is_empty() || lost.objects().any(|object| object.is_unsettled()) => {
                format!("leaves nothing new {when}")
            }
            true => format!("{subject} gone {when}"),
            false if only_ships && lost == gained => format!("{subject} deflected"),
            false => format!("leaves {} {when}", gained.listed()),
        })
    }

    /// The period of a gun that the board or the paste is by itself.
    fn gun_period(&self) -> Result<Option<u64>, Halt> {
        for side in &self.sides {
            if let Some(LongRun::Grows(sources)) =
                identify(side, LIMIT, self.runner.options, &self.runner.progress)?.long_run
                && let Some(gun) = sources.iter().find(|source| source.is_gun())
            {
                return Ok(Some(gun.cycle.period));
            }
        }
        Ok(None)
    }
}

/// The objects of `census` that do not stand in `other`.
fn missing(census: &Census, other: &Biosphere) -> Tally {
    let state_at = |place| other.world().locate(place).map(|place| other.state_at(place));
    let is_there = |piece: &Piece| piece.critters().all(|(place, state)| state_at(place) == Some(state));
    Tally::of(census.objects().filter(|(_, piece)| !is_there(piece)).map(|(object, _)| object))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::library::named;
    use crate::life::plain::picture;
    use crate::life::{Place, Region, Rule, State, World};

    fn drawn(text: &str, row: i64, column: i64) -> Biosphere {
        let critters = picture(text).into_iter().map(|(place, state)| (place.offset(row, column), state));
        Biosphere::from_critters(World::OPEN, Rule::LIFE, critters).unwrap()
    }

    fn judged(board: &Biosphere, paste: &Biosphere) -> Verdict {
        verdict([board, paste, &board.overlaid(paste)], StepOptions::default(), &Progress::default()).unwrap()
    }

    #[test]
    fn a_paste_by_itself_gets_its_own_fate() {
        for (name, phrase) in [
            ("Block", "stays still"),
            ("Queen bee shuttle", "period 30"),
            ("Diehard", "leaves nothing at generation 130"),
            ("Gosper glider gun", "gun, period 30, emits a glider"),
        ] {
            assert_eq!(judged(&drawn("", 0, 0), &named(name).with_world(World::OPEN).0).phrase, phrase);
        }
    }

    #[test]
    fn the_librarys_parts_eat_or_deflect_their_glider() {
        for (name, (row, column), phrase) in [
            ("Eater 1", (0, 0), "the glider is eaten"),
            ("Snark", (20, 2), "the glider is deflected"),
            ("Bouncer", (0, 15), "the glider is deflected"),
        ] {
            let whole = named(name);
            let corner = whole.bounds().unwrap().top_left().offset(row, column);
            let glider = whole.cropped(Region::between(corner, corner.offset(2, 2)));
            let part = whole.without(&glider);
            assert_eq!([judged(&part, &glider).phrase, judged(&glider, &part).phrase], [phrase; 2], "{name}");
        }
    }

    #[test]
    fn every_meeting_of_two_gliders_ends_as_the_run_does() {
        let (board, mut phrases) = (drawn(".*/..*/***", 0, 0), Vec::new());
        for (lane, phase) in (-9..=9).flat_map(|lane| (0..4).map(move |phase| (lane, phase))) {
            let paste = drawn("***/*/.*", 12, 12 + lane).advanced(phase).unwrap().with_generation(0);
            let (Verdict { phrase, outcome }, both) = (judged(&board, &paste), board.overlaid(&paste));
            let end = both.advanced(2000).unwrap();
            let apart = board.advanced(2000).unwrap().overlaid(&paste.advanced(2000).unwrap());
            assert_eq!(phrase == "touches nothing", end.same_critters(&apart), "{lane}, {phase}: {phrase}");
            assert_eq!(phrase.starts_with("leaves nothing at"), end.is_empty(), "{lane}, {phase}: {phrase}");
            if let Some(outcome) = outcome {
                assert!(outcome.same_critters(&both.advanced(outcome.generation()).unwrap()));
            }
            assert_eq!(phrase.starts_with("leaves a block at"), end.population().total() == 4, "{phrase}");
            phrases.push(phrase);
        }
        for wanted in ["touches nothing", "leaves nothing at", "leaves a block at", "leaves a pond at"] {
            assert!(phrases.iter().any(|phrase| phrase.starts_with(wanted)), "{wanted}: {phrases:?}");
        }
    }

    #[test]
    fn a_crowd_is_too_large() {
        let places = Region::between(Place::default(), Place::new(400, 400)).places();
        let crowd =
            Biosphere::from_critters(World::OPEN, Rule::LIFE, places.map(|place| (place, State::ONE)));
        assert!(judged(&crowd.unwrap(), &drawn("*", -5, -5)).phrase.starts_with("too large for a verdict"));
    }
}
