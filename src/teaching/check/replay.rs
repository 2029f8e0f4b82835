//! Steps a board as the rule does, and as a program with a known bug would.

use super::Mistake;
use super::matrix::DenseBoard;
use super::run::{PrintedRun, Transition};
use crate::life::{Critter, Direction, Edges, Forecast, LifeLike, NeighborCounts, Place, Size, World};

/// One exact form of a [`Mistake`], with enough detail to step a board as the faulty program would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bug {
    InPlace {
        by_columns: bool,
    },
    CountsSelf,
    Wraps,
    NoWrap,
    NegativeIndex,
    /// The outer squares keep what they held, or come out empty.
    SkipsBorder {
        keeps: bool,
    },
    NoDiagonals,
    MissingNeighbor(Direction),
    Thresholds(LifeLike),
    TransposedSteps,
    TransposedStart,
    NeverUpdates,
    FertileDoubleForSurvival,
    FertileSingleForBirth,
    FertileBecomesRegular,
}

impl Bug {
    /// Every bug with a name that a program meant for these edges can have, in the order of their mistakes.
    pub fn named(edges: Edges) -> Vec<Self> {
        let mut bugs =
            vec![Self::InPlace { by_columns: false }, Self::InPlace { by_columns: true }, Self::CountsSelf];
        if edges != Edges::Open {
            bugs.push(if edges == Edges::Wrap { Self::NoWrap } else { Self::Wraps });
            bugs.extend([
                Self::NegativeIndex,
                Self::SkipsBorder { keeps: true },
                Self::SkipsBorder { keeps: false },
            ]);
        }
        bugs.push(Self::NoDiagonals);
        bugs.extend(Direction::ALL.map(Self::MissingNeighbor));
        bugs.extend(
            [Self::TransposedSteps, Self::TransposedStart].into_iter().filter(|_| edges != Edges::Open),
        );
        bugs.extend([
            Self::NeverUpdates,
            Self::FertileDoubleForSurvival,
            Self::FertileSingleForBirth,
            Self::FertileBecomesRegular,
        ]);
        bugs
    }

    /// The rules that differ from `rule` at a single count.
    pub fn near(rule: LifeLike) -> impl Iterator<Item = Self> {
        let changed = move |birth: Option<u8>, survival: Option<u8>| {
            Self::Thresholds(LifeLike::from_fn(
                |weight| rule.gives_birth(weight) != (birth == Some(weight)),
                |count| rule.lets_survive(count) != (survival == Some(count)),
            ))
        };
        (1..=8)
            .map(move |weight| changed(Some(weight), None))
            .chain((0..=8).map(move |count| changed(None, Some(count))))
    }

    pub const fn mistake(self) -> Mistake {
        match self {
            Self::InPlace { .. } => Mistake::InPlace,
            Self::CountsSelf => Mistake::CountsSelf,
            Self::Wraps => Mistake::Wraps,
            Self::NoWrap => Mistake::NoWrap,
            Self::NegativeIndex => Mistake::NegativeIndex,
            Self::SkipsBorder { .. } => Mistake::SkipsBorder,
            Self::NoDiagonals => Mistake::NoDiagonals,
            Self::MissingNeighbor(_) => Mistake::MissingNeighbor,
            Self::Thresholds(_) => Mistake::WrongThresholds,
            Self::TransposedSteps | Self::TransposedStart => Mistake::Transposed,
            Self::NeverUpdates => Mistake::NeverUpdates,
            Self::FertileDoubleForSurvival => Mistake::FertileDoubleForSurvival,
            Self::FertileSingleForBirth => Mistake::FertileSingleForBirth,
            Self::FertileBecomesRegular => Mistake::FertileBecomesRegular,
        }
    }
}

/// A Life program, right or with one bug.
#[derive(Clone, Copy, Debug)]
pub(super) struct Program {
    pub rule: LifeLike,
    /// Dead or wrapping.
    pub world: World,
    pub bug: Option<Bug>,
}

impl Program {
    pub const fn correct(rule: LifeLike, size: Size, edges: Edges) -> Self {
        let edges = if edges.wraps() { Edges::Wrap } else { Edges::Dead };
        Self { rule, world: World::new(size, edges), bug: None }
    }

    pub fn with(self, bug: Bug) -> Self {
        let edged = |edges| self.world.size().map_or(self.world, |size| World::new(size, edges));
        match bug {
            Bug::Wraps => Self { world: edged(Edges::Wrap), ..self },
            Bug::NoWrap => Self { world: edged(Edges::Dead), ..self },
            Bug::Thresholds(rule) => Self { rule, ..self },
            Bug::NegativeIndex => Self { world: edged(Edges::Wrap), bug: Some(bug), ..self },
            _ => Self { bug: Some(bug), ..self },
        }
    }

    /// What the rule says of one square, with no bug.
    pub fn forecast(self, board: &DenseBoard, place: Place) -> Forecast {
        Forecast::at(place, self.world, self.rule.into(), |place| board.critter_at(place).into())
    }

    pub fn advance(self, board: &DenseBoard, generations: u32) -> DenseBoard {
        (0..generations).fold(board.clone(), |board, _| self.step(&board))
    }

    pub fn reproduces(self, step: &Transition) -> bool {
        self.advance(step.from, step.generations) == *step.to
    }

    fn step(self, board: &DenseBoard) -> DenseBoard {
        let mut next = board.clone();
        match self.bug {
            None => {
                // Most squares are empty, so each critter adds itself to its neighbors' counts.
                let mut around = board.map(|_| NeighborCounts::default());
                for (place, critter) in board.critters() {
                    for neighbor in self.world.neighbors(place, &Direction::ALL) {
                        let seen = around.at_mut(neighbor);
                        *if critter == Critter::Fertile { &mut seen.fertile } else { &mut seen.regular } += 1;
                    }
                }
                for (place, (&critter, &seen)) in
                    board.places().zip(board.squares().iter().zip(around.squares()))
                {
                    next.set(place, self.rule.next(critter, seen));
                }
            }
            Some(Bug::NeverUpdates) => {}
            Some(bug @ Bug::InPlace { by_columns }) => {
                let mut places: Vec<Place> = board.places().collect();
                if by_columns {
                    places.sort_by_key(|place| place.column);
                }
                places.into_iter().for_each(|place| next.set(place, self.next_at(bug, &next, place)));
            }
            Some(bug) => board.places().for_each(|place| next.set(place, self.next_at(bug, board, place))),
        }
        if self.bug == Some(Bug::TransposedSteps) && board.rows() == board.columns() {
            next.transposed()
        } else {
            next
        }
    }

    fn next_at(self, bug: Bug, board: &DenseBoard, place: Place) -> Option<Critter> {
        let region = self.world.region();
        let critter = board.critter_at(place);
        let is_counted = |way: &Direction| match bug {
            Bug::NoDiagonals => way.rows == 0 || way.columns == 0,
            Bug::MissingNeighbor(missing) => *way != missing,
            Bug::NegativeIndex => {
                place.row + way.rows <= region.bottom && place.column + way.columns <= region.right
            }
            _ => true,
        };
        let neighbor =
            |way: Direction| board.critter_at(self.world.locate(place.offset(way.rows, way.columns))?);
        let seen: NeighborCounts =
            Direction::ALL.into_iter().filter(is_counted).filter_map(neighbor).collect();
        let as_regular = |regular| NeighborCounts { regular, fertile: 0 };
        let counted = match (bug, critter) {
            (Bug::CountsSelf, Some(_)) => as_regular(seen.count() + 1),
            (Bug::FertileDoubleForSurvival, Some(_)) => as_regular(seen.weight()),
            (Bug::FertileSingleForBirth, None) => as_regular(seen.count()),
            _ => seen,
        };
        let next = self.rule.next(critter, counted);
        match bug {
            Bug::SkipsBorder { keeps } if !region.grown(-1).contains(place) => critter.filter(|_| keeps),
            Bug::FertileBecomesRegular => next.map(|_| Critter::Regular),
            _ => next,
        }
    }
}

/// Whether a program with `bug` would have printed every board of `run`.
pub(super) fn fits(run: &PrintedRun, bug: Bug) -> bool {
    let program = run.program.with(bug);
    match bug {
        Bug::TransposedStart => {
            run.start_is_transposed
                && run.steps().filter(|step| step.index > 0).all(|step| program.reproduces(&step))
        }
        Bug::TransposedSteps if program.world.columns() != program.world.rows() => false,
        _ => run.steps().all(|step| program.reproduces(&step)),
    }
}

/// The named bugs that reproduce a wrong `run`, or else the other rule that does.
pub(super) fn fitting_bugs(run: &PrintedRun) -> Vec<Bug> {
    let named: Vec<Bug> = Bug::named(run.edges).into_iter().filter(|&bug| fits(run, bug)).collect();
    if !named.is_empty() {
        return named;
    }
    let observed = ObservedRule::of(run);
    let rule = run.program.rule;
    let followed = LifeLike::from_fn(
        |weight| observed.births[usize::from(weight)].unwrap_or(rule.gives_birth(weight)),
        |count| observed.survivals[usize::from(count)].unwrap_or(rule.lets_survive(count)),
    );
    // Where generations are left out, counts cannot be observed, but the nearest rules can be tried.
    let near = Bug::near(rule).filter(|_| run.steps().any(|step| step.generations > 1));
    [Bug::Thresholds(followed)].into_iter().chain(near).find(|&bug| fits(run, bug)).into_iter().collect()
}

/// What a program last did at each count, if the count came up.
struct ObservedRule {
    births: [Option<bool>; 9],
    survivals: [Option<bool>; 9],
}

impl ObservedRule {
    fn of(run: &PrintedRun) -> Self {
        let mut observed = Self { births: [None; 9], survivals: [None; 9] };
        for step in run.steps().filter(|step| step.generations == 1) {
            for place in step.from.places() {
                let forecast = run.program.forecast(step.from, place);
                let outcomes =
                    if forecast.state.is_empty() { &mut observed.births } else { &mut observed.survivals };
                if let Some(outcome) =
                    forecast.deciding_count().and_then(|count| outcomes.get_mut(usize::from(count)))
                {
                    *outcome = Some(step.to.critter_at(place).is_some());
                }
            }
        }
        observed
    }
}

/// The mistakes that a program could have and still print the correct `run`.
pub(super) fn unrevealed(run: &PrintedRun) -> Vec<Mistake> {
    let mut hidden: Vec<Mistake> = Vec::new();
    let has_fertile = run.steps().any(|step| step.from.squares().contains(&Some(Critter::Fertile)));
    for bug in Bug::named(run.edges).into_iter().chain(Bug::near(run.program.rule)) {
        let mistake = bug.mistake();
        if !hidden.contains(&mistake) && ((mistake.needs_fertile() && !has_fertile) || fits(run, bug)) {
            hidden.push(mistake);
        }
    }
    hidden.sort();
    hidden
}
