//! A rule as files spell it: `B36/S23Fertile:T10,8` is a rule, its states and a board.

use super::errors::{quoted, shortened};
use super::notes::tagged;
use super::{PatternOutput, Problem, ReadSummary};
use crate::life::{Edges, MAX_GENERATION, Place, Rule, RuleError, Size, State, World};

/// What the numbered states of a file stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum FileStates {
    #[default]
    Two,
    Fertile,
    /// Odd states are alive; the others are trails and marks.
    History,
    /// The rule's own states, up to this one.
    UpTo(State),
}

impl FileStates {
    /// The state that a file's `number` stands for, or why it stands for none.
    pub fn meaning(self, number: u64) -> Result<State, String> {
        let refuse = |why: &str| Err(why.to_owned());
        match (self, number) {
            (_, 0) | (Self::History, 2 | 4) => Ok(State::EMPTY),
            (_, 1) | (Self::History, 3 | 5) => Ok(State::ONE),
            (Self::Fertile, 2) => Ok(State::TWO),
            (Self::UpTo(last), _) if number <= last.0.into() => Ok(State(number as u8)),
            (Self::UpTo(last), _) => Err(format!("the rule has only the states 0 to {last}")),
            (Self::History, 6) => refuse("LifeHistory's state 6 kills its neighbors, which is not supported"),
            (Self::History, _) => refuse("LifeHistory has only the states 0 to 6"),
            (Self::Fertile, _) => refuse("a fertile rule has only the states 0 to 2"),
            (Self::Two, _) => refuse(
                "the rule has only the states 0 and 1; for more, the file must name a rule such as LifeFertile or 345/2/4",
            ),
        }
    }
}

impl ReadSummary {
    /// Takes the rule and the world from `text`, a slice of the file.
    pub(super) fn take_rule(&mut self, text: &str) -> Result<FileStates, Problem> {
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
        let (mut states, rule) = match (without("Fertile"), without("History")) {
            (Some(rule), _) => (FileStates::Fertile, rule),
            (_, Some(rule)) => (FileStates::History, rule),
            _ => (FileStates::Two, name),
        };
        if !name.is_empty() {
            // A refusal names the rule in full, and only a Life-like rule takes a suffix.
            let parsed = rule.parse().ok().filter(|parsed: &Rule| parsed.is_life_like());
            let refusal =
                |error: RuleError| Problem::at(text, error.to_string().replace(char::is_control, " "));
            self.info.rule = parsed.map_or_else(|| name.parse(), Ok).map_err(refusal)?;
            if !self.info.rule.is_life_like() {
                states = FileStates::UpTo(self.info.rule.last_state());
            }
        }
        self.info.world = board.map_or(Ok(World::OPEN), |board| world(board.trim()))?;
        if states == FileStates::History {
            self.format = None;
            self.notices =
                vec![format!("{name} was opened as {}, without its trails and marks.", self.info.rule)];
        }
        self.has_states_of_rule = matches!(states, FileStates::UpTo(_));
        Ok(states)
    }

    /// Takes a rule that is named beside the pattern. If the pattern has a size of its own, it keeps it.
    pub(super) fn take_rule_beside(&mut self, text: &str) -> Result<(), Problem> {
        let own = self.info.world;
        self.take_rule(text)?;
        let edges = if self.info.world == World::OPEN { own.edges() } else { self.info.world.edges() };
        if let Some(size) = own.size() {
            self.info.world = World::new(size, edges);
        }
        (self.format, self.has_states_of_rule) = (None, false);
        Ok(())
    }

    /// Takes a line of words beside a pattern whose format has no place for a rule, so the line may name one.
    pub(super) fn take_note(&mut self, line: &str) -> Result<(), Problem> {
        match rule_in_note(line) {
            Some(rule) => self.take_rule_beside(rule)?,
            None => self.info.notes.take_hash_line(line),
        }
        Ok(())
    }

    pub(super) fn take_generation(&mut self, text: &str) -> Result<(), Problem> {
        let text = text.trim();
        let generation =
            text.replace(',', "").parse().ok().filter(|&generation| generation <= MAX_GENERATION);
        self.info.generation =
            generation.ok_or_else(|| Problem::unexpected(text, "a generation from 0 to 2^62"))?;
        Ok(())
    }
}

/// The rule in a line such as `#R B36/S23` or `Rule: HighLife`.
pub(super) fn rule_in_note(line: &str) -> Option<&str> {
    match line.trim().strip_prefix('#').and_then(tagged) {
        Some(('R' | 'r', rule)) => Some(rule.trim()).filter(|rule| is_spelled_rule(rule)),
        _ => after_rule_keyword(line.trim_start_matches(['#', '/', ' '])),
    }
}

/// The rule in `rule = B36/S23` or the like. A bare `1/2` there is more likely a page's number.
pub(super) fn after_rule_keyword(text: &str) -> Option<&str> {
    let (keyword, rest) = text.split_at_checked("rule".len())?;
    let rule = rest.strip_prefix([' ', '=', ':'])?.trim_start_matches([' ', '=', ':']).trim_end();
    let is_bare =
        rest.starts_with(' ') && !rest.contains(['=', ':']) && !rule.starts_with(char::is_alphabetic);
    (keyword.eq_ignore_ascii_case("rule") && is_spelled_rule(rule) && !is_bare).then_some(rule)
}

/// Whether `text` is a rule that we know, or has the shape of one of another family, as `B2-a/S12` does.
pub(super) fn is_spelled_rule(text: &str) -> bool {
    let name = text.split(':').next().unwrap_or(text);
    let has_shape = name.contains('/')
        && !name.contains(' ')
        && matches!(
            name.as_bytes(),
            [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..] | [b'0'..=b'9' | b'/', ..]
        );
    has_shape
        || name.len() < 100
            && name.trim_end_matches("Fertile").trim_end_matches("History").parse::<Rule>().is_ok()
}

/// Whether `text` may be a rule of any family, which includes one capitalized word such as `WireWorld`.
pub(super) fn looks_like_rule(text: &str) -> bool {
    let is_name =
        text.starts_with("MAP") || matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z' | b'0'..=b'9', ..]);
    is_spelled_rule(text) || is_name && !text.contains(' ')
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

impl PatternOutput<'_> {
    pub(super) fn rulestring(self) -> String {
        let (rule, world) = (self.info.rule, self.info.world);
        let name = match (self.fertile_count() > 0, rule) {
            (true, Rule::LIFE) => "LifeFertile".to_owned(),
            (true, _) => format!("{rule}Fertile"),
            (false, _) => rule.to_string(),
        };
        let kind = match world.edges() {
            Edges::Wrap => 'T',
            Edges::Dead | Edges::Open => 'P',
        };
        match world.size() {
            Some(size) => format!("{name}:{kind}{},{}", size.columns(), size.rows()),
            None => name,
        }
    }
}
