//! Golly's rule files, whose `@TABLE` or `@TREE` gives the next state for any states of a square and its neighbors.

mod looks;
mod read_table;
mod sections;
mod table;
mod tree;

use std::fmt;
use std::sync::OnceLock;

pub(crate) use sections::FileFault;
use sections::{Line, Section};
use table::Table;
pub(crate) use tree::DecisionTree;

use super::interned::Pool;
use super::{AnyFamily, Family, HigherStates, OwnColor, Rule, StateColor, StateStyle, well_known};
use crate::life::{Decision, Fate, MEBIBYTE, NeighborSet, Neighborhood, State, listed, printable};

const BUILT_IN: [(&str, &str); 2] = [
    ("WireWorld", include_str!("../../../../patterns/rules/WireWorld.rule")),
    ("Langtons-Ant", include_str!("../../../../patterns/rules/Langtons-Ant.rule")),
];

/// A square and the eight around it, in reading order.
pub(crate) type Block = [State; 9];
const MIDDLE: usize = 4;

/// Whether other programs can be expected to have a rule file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleSource {
    /// It is built in, or comes with Golly.
    Standard,
    /// It came with a pattern or from the user, so it must be saved with the pattern.
    Own,
}

pub(crate) struct RuleFile {
    name: String,
    text: String,
    source: RuleSource,
    transitions: Transitions,
    names: Vec<String>,
    colors: Vec<[u8; 3]>,
}

enum Transitions {
    /// With the tree that is made from it when it is first stepped.
    Table(Table, OnceLock<Option<DecisionTree>>),
    Tree(DecisionTree),
}

impl RuleFile {
    pub const MAX_BYTES: usize = 16 * MEBIBYTE;

    /// The name in the `@RULE` line with which `text` starts.
    pub fn name_in(text: &str) -> Option<&str> {
        let mut words = text.trim_start().lines().next()?.split_whitespace();
        words.next().filter(|&first| first == "@RULE").and(words.next())
    }

    /// Whether `text` says how squares change. A file may have only colors for a rule that is defined elsewhere.
    pub fn has_transitions(text: &str) -> bool {
        Section::find(text, &["@TABLE", "@TREE"]).is_some()
    }

    /// `text` with the names and the colors of `shared`, where it has none of its own.
    pub fn with_looks_of(text: &str, shared: &str) -> String {
        let lacking = ["@NAMES", "@COLORS"].into_iter().filter(|name| Section::find(text, &[name]).is_none());
        let sections = lacking.filter_map(|name| Section::find(shared, &[name]));
        let lines = sections.flat_map(|section| [section.heading].into_iter().chain(section.lines));
        lines.fold(text.to_owned(), |text, line| text + "\n" + line.text)
    }

    pub fn built_in(name: &str) -> Option<Rule> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| well_known::key(known) == well_known::key(name))?;
        Self::parse(text, RuleSource::Standard).ok()
    }

    pub fn parse(text: &str, source: RuleSource) -> Result<Rule, FileFault> {
        static POOL: Pool<RuleFile> = Pool::new();
        let (text, first) = (text.trim_end(), Line { number: 1, text: text.lines().next().unwrap_or("") });
        if text.len() > Self::MAX_BYTES {
            return Err(first
                .fault(format!("the rule is larger than the limit of {} MiB", Self::MAX_BYTES / MEBIBYTE)));
        }
        // The text is saved with patterns and may be printed, so it must not be able to steer a terminal.
        let lines: Vec<String> = text.lines().map(|line| printable(line.replace('\t', " "))).collect();
        let text = &lines.join("\n");
        let key = format!("{source:?} {text}");
        let file = match POOL.get(&key) {
            Some(known) => known,
            None => POOL.intern(key, Self::read(text, source, first)?),
        };
        Ok(Rule(AnyFamily::File(file)))
    }

    fn read(text: &str, source: RuleSource, first: Line<'_>) -> Result<Self, FileFault> {
        let name = Self::name_in(text).filter(|name| Self::is_name(name));
        let name = name.ok_or_else(|| first.unexpected("@RULE and a name without a colon or a slash"))?;
        let section = Section::find(text, &["@TABLE", "@TREE"]);
        let Section { heading, lines } =
            section.ok_or_else(|| first.fault("the rule has no @TABLE and no @TREE"))?;
        let (state_count, transitions) = if heading.text.starts_with("@TABLE") {
            let table = read_table::read(heading, &lines)?;
            (table.state_count, Transitions::Table(table, OnceLock::new()))
        } else {
            let tree = DecisionTree::read(heading, &lines)?;
            (tree.state_count, Transitions::Tree(tree))
        };
        let (names, colors) = (looks::names(text, state_count), looks::colors(text, state_count));
        let file = Self { name: name.to_owned(), text: text.to_owned(), source, transitions, names, colors };
        match file.look_up(&Block::default()) {
            (State::EMPTY, _) => Ok(file),
            (_, line) => Err(FileFault {
                line: line.unwrap_or(heading.number),
                cause: "an empty square among empty ones must stay empty, or the whole plane would fill"
                    .to_owned(),
            }),
        }
    }

    /// Whether `name` can stand in a pattern's header, and before `.rule` as the name of a file.
    pub fn is_name(name: &str) -> bool {
        let is_allowed = |next: char| !next.is_whitespace() && !"/\\:=".contains(next);
        (1..=250).contains(&name.len()) && name.chars().all(is_allowed) && printable(name) == name
    }

    /// Whether it has a `@TABLE`, and not a `@TREE`.
    pub const fn is_table(&self) -> bool {
        matches!(self.transitions, Transitions::Table(..))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub const fn source(&self) -> RuleSource {
        self.source
    }

    pub(super) fn mean_higher_color(&self) -> StateColor {
        let higher = &self.colors[2.min(self.colors.len() - 1)..];
        let mean = |part: usize| {
            (higher.iter().map(|color| usize::from(color[part])).sum::<usize>() / higher.len()) as u8
        };
        StateColor::Own(OwnColor { rgb: [0, 1, 2].map(mean), is_tint: false })
    }

    /// The fast form of the rule, which a very tangled table does not have.
    pub fn decision_tree(&self) -> Option<&DecisionTree> {
        match &self.transitions {
            Transitions::Table(table, tree) => tree.get_or_init(|| DecisionTree::of(table)).as_ref(),
            Transitions::Tree(tree) => Some(tree),
        }
    }

    /// The middle square's next state, and the number of the table's line that gives it, if one does.
    pub fn look_up(&self, block: &Block) -> (State, Option<u32>) {
        match &self.transitions {
            Transitions::Table(table, _) => {
                table.first_fit(block).map_or((block[MIDDLE], None), |(next, line)| (next, Some(line)))
            }
            Transitions::Tree(tree) => (tree.next(block), None),
        }
    }

    const fn inputs(&self) -> &'static [usize] {
        match &self.transitions {
            Transitions::Table(table, _) => table.inputs,
            Transitions::Tree(tree) => tree.inputs,
        }
    }

    /// Such as `copper next to 1 head and 2 copper`.
    fn described(&self, state: State, neighborhood: Neighborhood) -> String {
        let mut states: Vec<State> =
            neighborhood.adjacent.into_iter().filter(|state| !state.is_empty()).collect();
        states.sort_unstable();
        let kinds = states
            .chunk_by(State::eq)
            .map(|same| format!("{} × {}", same.len(), self.names[same[0].index()]));
        let around = if states.is_empty() { "nothing".to_owned() } else { listed(kinds, "and") };
        format!("{} next to {around}", self.names[state.index()])
    }
}

fn block(state: State, neighborhood: Neighborhood) -> Block {
    let [a, b, c, d, e, f, g, h] = neighborhood.adjacent;
    [a, b, c, d, state, e, f, g, h]
}

impl Family for RuleFile {
    fn last_state(&self) -> State {
        State((self.names.len() - 1) as u8)
    }

    fn higher_states(&self) -> HigherStates {
        HigherStates::Numbered
    }

    fn adjacent(&self) -> NeighborSet {
        NeighborSet::from_fn(|index| self.inputs().contains(&(index + usize::from(index >= MIDDLE))))
    }

    /// The number that decides is that of the table's line. A tree has no lines, so there it is the new state.
    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision {
        let (next, line) = self.look_up(&block(state, neighborhood));
        let fate = match (state.is_empty(), next.is_empty()) {
            (true, true) => Fate::StaysEmpty,
            (true, false) => Fate::Born,
            (false, true) => Fate::Unsuited,
            (false, false) if next == state => Fate::Survives,
            (false, false) => Fate::Changes,
        };
        let is_blank = state.is_empty() && neighborhood == Neighborhood::default();
        let number = if self.is_table() {
            line.map(u32::cast_signed)
        } else {
            (next != state).then_some(next.0.into())
        };
        Decision::new(next, fate, number.filter(|_| !is_blank))
    }

    fn cause(&self, state: State, neighborhood: Neighborhood) -> String {
        let squares = self.described(state, neighborhood);
        match (&self.transitions, self.look_up(&block(state, neighborhood))) {
            (Transitions::Tree(_), (next, _)) => {
                format!("the rule's tree leads from {squares} to state {next}")
            }
            (_, (_, None)) => format!("no line of the table fits {squares}"),
            (_, (_, Some(number))) => {
                let text = self.text.lines().nth(number as usize - 1).unwrap_or("");
                let text =
                    Line { number, text: &text[..text.floor_char_boundary(80)] }.without_comment().text;
                format!("{squares} fits line {number} ({text})")
            }
        }
    }

    fn outcome(&self, state: State, decision: Decision) -> Option<String> {
        let verb = if decision.next == state { "stays" } else { "becomes" };
        Some(format!("it {verb} {}", self.names[decision.next.index()]))
    }

    fn style(&self, state: State) -> StateStyle {
        let index = state.min(self.last_state()).index();
        let symbol = char::from_digit(state.0.into(), 36).unwrap_or('+');
        let color = StateColor::Own(OwnColor { rgb: self.colors[index], is_tint: false });
        StateStyle { name: self.names[index].clone(), symbol, color }
    }

    fn is_isotropic(&self) -> bool {
        matches!(&self.transitions, Transitions::Table(table, _) if table.is_isotropic)
    }
}

impl fmt::Display for RuleFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
