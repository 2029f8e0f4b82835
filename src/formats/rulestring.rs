//! A rule as files spell it: `B36/S23Fertile:T10,8` is a rule, its states and a board.

use super::board_suffix;
use super::notes::tagged;
use super::{PatternOutput, Problem, ReadSummary};
use crate::life::{MAX_GENERATION, MEBIBYTE, Rule, State, World, printable};

/// A weighted neighborhood of the largest range takes half of this.
const LONGEST_RULE: usize = 4 * MEBIBYTE;

/// Turns a rule's name, or its spelling, into the rule, or says why it cannot.
pub(crate) type FindRule<'a> = &'a dyn Fn(&str) -> Result<Rule, String>;

/// The [`FindRule`] that looks at no files.
pub(crate) fn built_in_rule(name: &str) -> Result<Rule, String> {
    name.parse::<Rule>().map_err(|error| error.to_string())
}

/// What the numbered states of a file stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum FileStates {
    #[default]
    Two,
    Fertile,

    /// The rule's own states, up to this one.
    UpTo(State),
}

impl FileStates {
    /// The state that a file's `number` stands for, or why it stands for none.
    pub fn meaning(self, number: u64) -> Result<State, String> {
        let refuse = |why: &str| Err(why.to_owned());
        match (self, number) {
            (_, 0) => Ok(State::EMPTY),
            (_, 1) => Ok(State::ONE),
            (Self::Fertile, 2) => Ok(State::TWO),
            (Self::UpTo(last), _) if number <= last.0.into() => Ok(State(number as u8)),
            (Self::UpTo(last), _) => Err(format!("the rule has only the states 0 to {last}")),
            (Self::Fertile, _) => refuse("a fertile rule has only the states 0 to 2"),
            (Self::Two, _) => refuse(
                "the rule has only the states 0 and 1; for more, the file must name a rule such as LifeFertile or 345/2/4",
            ),
        }
    }
}

impl ReadSummary {
    /// Takes the rule and the world from `text`, a slice of the file.
    pub(super) fn take_rule(&mut self, text: &str, find: FindRule<'_>) -> Result<FileStates, Problem> {
        let text = text.trim();
        if text.len() > LONGEST_RULE {
            return Err(Problem::unexpected(text, "a rule such as B3/S23"));
        }
        let (name, board) =
            text.split_once(':').map_or((text, None), |(name, board)| (name.trim(), Some(board)));
        let before_suffix = name.split_at_checked(name.len().saturating_sub("Fertile".len()));
        let fertile = before_suffix.filter(|(_, suffix)| suffix.eq_ignore_ascii_case("Fertile"));
        let fertile =
            fertile.and_then(|(rule, _)| rule.parse().ok()).filter(|rule: &Rule| rule.is_life_like());
        if !name.is_empty() {
            let refusal = |cause| Problem::at(text, printable(cause));
            self.info.rule = fertile.map_or_else(|| find(name), Ok).map_err(refusal)?;
        }
        self.info.world = board.map_or(Ok(World::OPEN), |board| board_suffix::read(board.trim()))?;
        self.notices.extend(board_suffix::difference_from_golly(self.info.world, self.info.rule));
        self.has_states_of_rule = !self.info.rule.is_life_like();
        Ok(match self.info.rule.last_state() {
            _ if fertile.is_some() => FileStates::Fertile,
            last if self.has_states_of_rule && last > State::ONE => FileStates::UpTo(last),
            _ => FileStates::Two,
        })
    }

    /// Takes a rule that is named beside the pattern. If the pattern has a size of its own, it keeps it.
    pub(super) fn take_rule_beside(&mut self, text: &str) -> Result<(), Problem> {
        let own = self.info.world;
        self.take_rule(text, &built_in_rule)?;
        let named = if self.info.world == World::OPEN { own } else { self.info.world };
        if let Some(size) = own.size() {
            self.info.world = World::with_seam(size, named.edges(), named.seam());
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

/// Whether `text` is a rule that we know, or has the shape of one with a mistake, as `B9/S23` does.
pub(super) fn is_spelled_rule(text: &str) -> bool {
    let name = text.split(':').next().unwrap_or(text);
    let has_shape = name.contains('/')
        && !name.contains(' ')
        && matches!(
            name.as_bytes(),
            [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..] | [b'0'..=b'9' | b'/', ..]
        );
    has_shape || name.len() < LONGEST_RULE && name.trim_end_matches("Fertile").parse::<Rule>().is_ok()
}

/// Whether `text` may be a rule of any family, which includes one capitalized word such as `WireWorld`.
pub(super) fn looks_like_rule(text: &str) -> bool {
    let is_name =
        text.starts_with("MAP") || matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z' | b'0'..=b'9', ..]);
    is_spelled_rule(text) || is_name && !text.contains(' ')
}

impl PatternOutput<'_> {
    pub fn rulestring(self) -> String {
        let (rule, world) = (self.info.rule, self.info.world);
        let name = match (self.fertile_count() > 0, rule) {
            (true, Rule::LIFE) => "LifeFertile".to_owned(),
            (true, _) => format!("{rule}Fertile"),
            (false, _) => rule.to_string(),
        };
        name + &board_suffix::of(world)
    }
}
