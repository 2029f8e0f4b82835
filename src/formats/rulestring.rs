//! A rule as files spell it: `B36/S23Fertile:T10,8` is a rule, its states and a board.

use super::errors::{quoted, shortened};
use super::{Found, Output, Problem};
use crate::life::{Critter, Edges, MAX_GENERATION, Place, Rule, Size, World};

/// What the numbered states of a file stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum States {
    #[default]
    Two,
    Fertile,
    /// Odd states are alive; the others are trails and marks.
    History,
}

impl States {
    /// What lives on a square of `state`, or why nothing can.
    pub fn meaning(self, state: u64) -> Result<Option<Critter>, &'static str> {
        match (self, state) {
            (_, 0) | (Self::History, 2 | 4) => Ok(None),
            (_, 1) | (Self::History, 3 | 5) => Ok(Some(Critter::Regular)),
            (Self::Fertile, 2) => Ok(Some(Critter::Fertile)),
            (Self::History, 6) => Err("LifeHistory's state 6 kills its neighbors, which is not supported"),
            (Self::History, _) => Err("LifeHistory has only the states 0 to 6"),
            (Self::Fertile, _) => Err("a fertile rule has only the states 0 to 2"),
            (Self::Two, _) => {
                Err("the rule has only the states 0 and 1; fertile critters need the rule LifeFertile")
            }
        }
    }
}

impl Found {
    /// Takes the rule and the world from `text`, a slice of the file.
    pub(super) fn take_rule(&mut self, text: &str) -> Result<States, Problem> {
        let text = text.trim();
        if text.len() > 200 {
            return Err(Problem::unexpected(text, "a rule such as B3/S23"));
        }
        let (name, board) =
            text.split_once(':').map_or((text, None), |(name, board)| (name.trim(), Some(board)));
        let without = |suffix: &str| {
            let (start, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
            end.eq_ignore_ascii_case(suffix).then_some(start)
        };
        let (states, rule) = match (without("Fertile"), without("History")) {
            (Some(rule), _) => (States::Fertile, rule),
            (_, Some(rule)) => (States::History, rule),
            _ => (States::Two, name),
        };
        if !name.is_empty() {
            // A refusal names the rule in full, with its suffix.
            let rule = rule.parse().or_else(|_| name.parse::<Rule>());
            self.setting.rule =
                rule.map_err(|error| Problem::at(text, error.to_string().replace(char::is_control, " ")))?;
        }
        self.setting.world = board.map_or(Ok(World::OPEN), |board| world(board.trim()))?;
        if states == States::History {
            self.format = None;
            self.notices =
                vec![format!("{name} was opened as {}, without its trails and marks.", self.setting.rule)];
        }
        Ok(states)
    }

    pub(super) fn take_generation(&mut self, text: &str) -> Result<(), Problem> {
        let text = text.trim();
        let generation =
            text.replace(',', "").parse().ok().filter(|&generation| generation <= MAX_GENERATION);
        self.setting.generation =
            generation.ok_or_else(|| Problem::unexpected(text, "a generation from 0 to 2^62"))?;
        Ok(())
    }
}

fn world(suffix: &str) -> Result<World, Problem> {
    let refuse = |grid: &str| {
        let message = format!(
            "the grid :{} is {grid}, which is not supported; a board (:P10,8) or a torus (:T10,8) would do",
            shortened(suffix).escape_debug()
        );
        Err(Problem::at(suffix, message))
    };
    let edges = match suffix.bytes().next().map(|kind| kind.to_ascii_uppercase()) {
        None => return Ok(World::OPEN),
        Some(b'P') => Edges::Dead,
        Some(b'T') if suffix.contains(['+', '-']) => return refuse("a shifted torus"),
        Some(b'T') => Edges::Wrap,
        Some(b'K') => return refuse("a Klein bottle"),
        Some(b'C') => return refuse("a cross-surface"),
        Some(b'S') => return refuse("a sphere"),
        Some(_) => return refuse("of an unknown kind"),
    };
    let sides = &suffix[1..];
    let (columns, rows) = sides.split_once(',').unwrap_or((sides, sides));
    match (columns.trim().parse(), rows.trim().parse()) {
        (Ok(0), Ok(0)) => Ok(World::OPEN),
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) if edges == Edges::Wrap => refuse("an endless tube"),
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => refuse("an endless strip"),
        (Ok(columns), Ok(rows)) => match Size::new(columns, rows) {
            Ok(size) => Ok(World::new(size, edges)),
            Err(error) => Err(Problem::at(suffix, error.to_string())),
        },
        _ => Err(Problem::at(
            sides,
            format!("{} is no board size; columns and rows such as 10,8 would do", quoted(sides)),
        )),
    }
}

/// Where a file's (0, 0) lies in `world`: files center a board on it.
pub(super) fn origin(world: World) -> Place {
    world
        .size()
        .map_or_else(Place::default, |size| Place::new((size.rows() / 2).into(), (size.columns() / 2).into()))
}

impl Output<'_> {
    pub(super) fn rulestring(self) -> String {
        let (rule, world) = (self.setting.rule, self.setting.world);
        let name = match (self.has_fertile(), rule) {
            (true, Rule::LIFE) => "LifeFertile".to_owned(),
            (true, _) => format!("{rule}Fertile"),
            (false, _) => rule.to_string(),
        };
        let kind = if world.edges() == Edges::Wrap { 'T' } else { 'P' };
        match world.size() {
            Some(size) => format!("{name}:{kind}{},{}", size.columns(), size.rows()),
            None => name,
        }
    }
}
