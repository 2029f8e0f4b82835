//! A rule as a decision tree, which asks for one square's state after another. A `@TREE` is one, and a `@TABLE`
//! is turned into one for stepping.

use rustc_hash::FxHashMap;

use super::table::Table;
use super::{Block, FileFault, Line};
use crate::life::State;

/// The work, in words of 64 transitions, after which a table is not worth turning into a tree.
const MAX_WORK: usize = 1 << 27;
/// The same for the memory in bytes.
const MAX_BYTES: usize = 1 << 27;

pub(crate) struct DecisionTree {
    /// The squares of a [`Block`], in the order in which they are asked for.
    pub inputs: &'static [usize],
    pub(super) state_count: usize,
    /// Each node has an entry for each state: where the next node starts, or after the last input the next state.
    pub entries: Vec<u32>,
    pub root: u32,
}

impl DecisionTree {
    pub(super) fn next(&self, block: &Block) -> State {
        State(
            self.inputs
                .iter()
                .fold(self.root, |node, &input| self.entries[node as usize + block[input].index()])
                as u8,
        )
    }

    /// `heading` is the line `@TREE`.
    pub(super) fn read(heading: Line<'_>, lines: &[Line<'_>]) -> Result<Self, FileFault> {
        let lines = lines.iter().map(|line| line.without_comment()).filter(|line| !line.text.is_empty());
        let (settings, nodes): (Vec<_>, Vec<_>) = lines.partition(|line| line.text.contains('='));
        let setting = |key: &str| {
            let found = settings.iter().find_map(|line| line.value_of(key, '='));
            found.ok_or_else(|| heading.fault(format!("the tree must have a line \"{key}=\"")))
        };
        let state_count = setting("num_states")?.number("the number of states", 2..=256)?;
        let inputs: &[usize] = match setting("num_neighbors")? {
            Line { text: "4", .. } => &[1, 3, 5, 7, 4],
            Line { text: "8", .. } => &[0, 2, 6, 8, 1, 3, 5, 7, 4],
            other => return Err(other.unexpected("4 or 8")),
        };
        let announced = setting("num_nodes")?;
        if announced.text.parse() != Ok(nodes.len()) {
            return Err(announced.unexpected(&format!("{}, the number of nodes that follow,", nodes.len())));
        }
        let (mut entries, mut depths) = (Vec::new(), Vec::new());
        for line in &nodes {
            let mut words = line.words("");
            let depth = words.next().unwrap_or(*line).number("a node's depth", 1..=inputs.len())?;
            for word in words {
                entries.push(match word.text.parse::<usize>() {
                    _ if depth == 1 => word.number("a state", 0..=state_count - 1)?,
                    Ok(child) if depths.get(child) == Some(&(depth - 1)) => child * state_count,
                    _ => return Err(word.unexpected(&format!("an earlier node of depth {}", depth - 1))),
                } as u32);
            }
            depths.push(depth);
            if entries.len() != depths.len() * state_count {
                return Err(line.fault(format!("a node needs its depth and {state_count} more numbers")));
            }
        }
        if depths.last() != Some(&inputs.len()) {
            return Err(nodes
                .last()
                .unwrap_or(&heading)
                .fault(format!("the last node must have depth {}", inputs.len())));
        }
        Ok(Self { inputs, state_count, root: (entries.len() - state_count) as u32, entries })
    }

    /// The tree that gives what `table` does, unless it would be too large.
    pub(super) fn of(table: &Table) -> Option<Self> {
        let mut builder = TreeBuilder {
            table,
            entries: Vec::new(),
            nodes: FxHashMap::default(),
            known: FxHashMap::default(),
            work: 0,
            bytes: 0,
        };
        let all: Candidates = (0..table.results.len().div_ceil(64)).map(|group| (group, u64::MAX)).collect();
        let root = builder.node(0, 0, all)?;
        Some(Self { inputs: table.inputs, state_count: table.state_count, entries: builder.entries, root })
    }
}

/// The transitions that still fit, as each group of 64 that has any, with a bit for each.
type Candidates = Vec<(usize, u64)>;

struct TreeBuilder<'a> {
    table: &'a Table,
    entries: Vec<u32>,
    /// Each distinct node by its depth and its entries.
    nodes: FxHashMap<(usize, Vec<u32>), u32>,
    /// The node for each depth, state of the middle square and set of candidates.
    known: FxHashMap<(usize, usize, Candidates), u32>,
    work: usize,
    bytes: usize,
}

impl TreeBuilder<'_> {
    /// The entry that follows `depth` inputs. The first of those is the middle square, in state `own`.
    fn node(&mut self, depth: usize, own: usize, candidates: Candidates) -> Option<u32> {
        let Table { inputs, state_count, ref allowed, ref results, .. } = *self.table;
        if depth == inputs.len() {
            let first = candidates
                .first()
                .map(|&(group, bits)| results[64 * group + bits.trailing_zeros() as usize].0);
            return Some(first.map_or(own, State::index) as u32);
        }
        let key = (depth, own, candidates);
        if let Some(&node) = self.known.get(&key) {
            return Some(node);
        }
        self.work += (key.2.len() + 8) * state_count;
        self.bytes += size_of_val(&*key.2) + 64;
        if self.work > MAX_WORK || self.bytes + 8 * self.entries.len() > MAX_BYTES {
            return None;
        }
        let child = |state: usize| {
            let narrowed = key.2.iter().map(|&(group, bits)| {
                (group, bits & allowed[(group * inputs.len() + depth) * state_count + state])
            });
            self.node(
                depth + 1,
                if depth == 0 { state } else { own },
                narrowed.filter(|&(_, bits)| bits != 0).collect(),
            )
        };
        let children = (0..state_count).map(child).collect::<Option<Vec<_>>>()?;
        let node = *self.nodes.entry((depth, children)).or_insert_with_key(|(_, children)| {
            self.entries.extend(children);
            (self.entries.len() - state_count) as u32
        });
        self.known.insert(key, node);
        Some(node)
    }
}
