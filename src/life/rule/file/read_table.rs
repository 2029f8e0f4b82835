//! Reads a `@TABLE`, and spells out its variables and symmetries.

use rustc_hash::FxHashMap;

use super::table::Table;
use super::{FileFault, Line};
use crate::life::{State, grouped, listed};

/// The most transitions that a table's lines may stand for.
const MAX_TRANSITIONS: usize = 1_000_000;

/// A neighborhood's name, its inputs, and its symmetries besides `none` and `permute`.
type Layout = (&'static str, &'static [usize], &'static [&'static str]);

const LAYOUTS: [Layout; 4] = [
    (
        "Moore",
        &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
    ),
    ("vonNeumann", &[4, 1, 5, 7, 3], &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    ("hexagonal", &[4, 1, 5, 8, 7, 3, 0], &["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
    ("oneDimensional", &[4, 3, 5], &["reflect"]),
];

/// The ways in which a line's neighbors may be rearranged.
#[derive(Clone, Copy)]
enum Symmetry {
    /// So many equal turns, and perhaps their mirror images.
    Turns {
        count: usize,
        reflects: bool,
    },
    Permute,
}

impl Symmetry {
    fn named(name: &str) -> Self {
        let count = name.bytes().find(u8::is_ascii_digit).map_or(1, |digit| usize::from(digit - b'0'));
        match name {
            "permute" => Self::Permute,
            "reflect" => Self::Turns { count: 2, reflects: false },
            _ => Self::Turns { count, reflects: name.contains("reflect") },
        }
    }

    /// Each distinct arrangement of `ring`.
    fn arrangements(self, ring: &[SetId]) -> Vec<Vec<SetId>> {
        let Self::Turns { count, reflects } = self else {
            let mut sorted = ring.to_vec();
            sorted.sort_unstable();
            return std::iter::successors(Some(sorted), |ring| next_permutation(ring.clone())).collect();
        };
        let mut all = Vec::new();
        for turn in (0..ring.len()).step_by(ring.len() / count) {
            let from =
                |step: usize| (0..ring.len()).map(|index| ring[(turn + index * step) % ring.len()]).collect();
            all.push(from(1));
            all.extend(reflects.then(|| from(ring.len() - 1)));
        }
        all.sort_unstable();
        all.dedup();
        all
    }
}

fn next_permutation(mut items: Vec<SetId>) -> Option<Vec<SetId>> {
    let pivot = items.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = items.iter().rposition(|&item| item > items[pivot])?;
    items.swap(pivot, successor);
    items[pivot + 1..].reverse();
    Some(items)
}

/// A position in [`TableReader::sets`]. That of a single state is its number.
type SetId = u32;

struct TableReader<'a> {
    state_count: usize,
    inputs: &'static [usize],
    symmetry: Symmetry,
    /// The states of each set, in the order in which they were listed.
    sets: Vec<Vec<u8>>,
    /// Variables with the same states share a set, so that swapping them makes no new transition.
    set_ids: FxHashMap<Vec<u8>, SetId>,
    variables: FxHashMap<&'a str, SetId>,
    /// The inputs of one transition after another.
    transitions: Vec<SetId>,
    results: Vec<(State, u32)>,
}

/// `heading` is the line `@TABLE`.
pub(super) fn read<'a>(heading: Line<'a>, lines: &[Line<'a>]) -> Result<Table, FileFault> {
    let lines: Vec<Line<'_>> =
        lines.iter().map(|line| line.without_comment()).filter(|line| !line.text.is_empty()).collect();
    let (descriptors, body) = lines.split_at(lines.iter().take_while(|line| line.text.contains(':')).count());
    let descriptor = |key: &str| {
        let found = descriptors.iter().rev().find_map(|line| line.value_of(key, ':'));
        found.ok_or_else(|| {
            body.first().unwrap_or(&heading).fault(format!("the table must first have a line \"{key}:\""))
        })
    };
    let state_count = descriptor("n_states")?.number("the number of states", 2..=256)?;
    let neighborhood = descriptor("neighborhood")?;
    let layout = LAYOUTS.into_iter().find(|(name, ..)| name.eq_ignore_ascii_case(neighborhood.text));
    let (_, inputs, symmetries) =
        layout.ok_or_else(|| neighborhood.unexpected(&listed(LAYOUTS.map(|(name, ..)| name), "or")))?;
    let symmetry_named = |given: Line<'_>| {
        let known = || ["none", "permute"].iter().chain(symmetries);
        let name = known().find(|name| name.eq_ignore_ascii_case(given.text));
        name.map(|name| Symmetry::named(name)).ok_or_else(|| given.unexpected(&listed(known(), "or")))
    };
    let sets: Vec<Vec<u8>> = (0..state_count).map(|state| vec![state as u8]).collect();
    let mut reader = TableReader {
        state_count,
        inputs,
        symmetry: symmetry_named(descriptor("symmetries")?)?,
        set_ids: sets.iter().cloned().zip(0..).collect(),
        sets,
        variables: FxHashMap::default(),
        transitions: Vec::new(),
        results: Vec::new(),
    };
    let mut is_isotropic = matches!(inputs.len(), 5 | 9);
    for &line in body {
        if let Some(symmetry) = line.value_of("symmetries", ':') {
            reader.symmetry = symmetry_named(symmetry)?;
        } else if line.text.get(..4).is_some_and(|start| start.trim_end().eq_ignore_ascii_case("var")) {
            reader.take_variable(line)?;
        } else {
            is_isotropic &= matches!(
                reader.symmetry,
                Symmetry::Permute | Symmetry::Turns { count: 4 | 8, reflects: true }
            );
            reader.take_transition(line)?;
        }
    }
    Ok(reader.finish(is_isotropic))
}

impl<'a> TableReader<'a> {
    fn set_named(&self, word: Line<'_>) -> Result<SetId, FileFault> {
        match self.variables.get(word.text) {
            Some(&set) => Ok(set),
            None if word.text.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(word.number("a state", 0..=self.state_count - 1)? as SetId)
            }
            None => Err(word.unexpected("a state, or a variable that an earlier line defines,")),
        }
    }

    fn take_variable(&mut self, line: Line<'a>) -> Result<(), FileFault> {
        // Published tables close a list with the wrong bracket, which Golly lets pass.
        let line = Line { text: line.text.trim_end_matches([']', ')', ';']), ..line };
        let mut words = line.words("={},").skip(1);
        let (name, mut states, mut is_listed) = (words.next(), Vec::new(), [false; 256]);
        for word in words {
            let listed = self.sets[self.set_named(word)? as usize].iter();
            states.extend(
                listed.filter(|&&state| !std::mem::replace(&mut is_listed[usize::from(state)], true)),
            );
        }
        let name =
            name.filter(|_| !states.is_empty()).ok_or_else(|| line.unexpected("var a={0,1} or the like"))?;
        let set = *self.set_ids.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() as SetId - 1
        });
        self.variables.insert(name.text, set);
        Ok(())
    }

    fn take_transition(&mut self, line: Line<'_>) -> Result<(), FileFault> {
        let length = self.inputs.len() + 1;
        let mut words: Vec<Line<'_>> = line.words(",").take(length + 1).collect();
        // With up to ten states, the commas may be left out.
        if let Some(&digits) = words.first().filter(|first| {
            self.state_count <= 10
                && first.text.len() >= length
                && first.text.bytes().all(|byte| byte.is_ascii_digit())
        }) {
            words = (0..=length)
                .filter_map(|at| Some(Line { text: digits.text.get(at..=at)?, ..line }))
                .collect();
        }
        let has_more = words.get(length).is_some_and(|&word| self.set_named(word).is_ok());
        if words.len() < length || has_more {
            let found = if has_more { "more".to_owned() } else { words.len().to_string() };
            let wanted =
                format!("{length} entries: the square, its {} neighbors and its next state", length - 2);
            return Err(line.fault(format!("a transition needs {wanted}; this has {found}")));
        }
        words.truncate(length);
        let mut sets = words.iter().map(|&word| self.set_named(word)).collect::<Result<Vec<_>, _>>()?;

        // A variable that comes more than once stands for the same state each time, so each is tried in turn.
        let uses = |name: &str| words.iter().filter(|word| word.text == name).count();
        let mut bound: Vec<&str> = words.iter().map(|word| word.text).collect();
        bound.retain(|&name| self.variables.contains_key(name) && uses(name) > 1);
        bound.sort_unstable();
        bound.dedup();
        let output = words[length - 1];
        if sets[length - 1] as usize >= self.state_count && !bound.contains(&output.text) {
            return Err(output.unexpected("a state, or a variable that is among the inputs,"));
        }
        let choices: Vec<Vec<u8>> =
            bound.iter().map(|name| self.sets[self.variables[name] as usize].clone()).collect();
        let combinations =
            choices.iter().fold(1usize, |product, states| product.saturating_mul(states.len()));
        for combination in 0..combinations {
            let mut rest = combination;
            for (name, states) in bound.iter().zip(&choices) {
                for (set, _) in sets.iter_mut().zip(&words).filter(|(_, word)| word.text == *name) {
                    *set = states[rest % states.len()].into();
                }
                rest /= states.len();
            }
            for ring in self.symmetry.arrangements(&sets[1..length - 1]) {
                self.transitions.push(sets[0]);
                self.transitions.extend(ring);
                self.results.push((State(sets[length - 1] as u8), line.number));
            }
            if self.results.len().max(combinations) > MAX_TRANSITIONS {
                return Err(line.fault(format!(
                    "with this line, the variables and symmetries stand for more than the limit of {} transitions",
                    grouped(MAX_TRANSITIONS as u64)
                )));
            }
        }
        Ok(())
    }

    fn finish(self, is_isotropic: bool) -> Table {
        let Self { state_count, inputs, sets, transitions, results, .. } = self;
        let mut allowed = vec![0; results.len().div_ceil(64) * inputs.len() * state_count];
        // Transitions that share a set are marked together, since a set may have 256 states.
        let mut users = FxHashMap::<SetId, u64>::default();
        for (group, allowed) in
            transitions.chunks(64 * inputs.len()).zip(allowed.chunks_mut(inputs.len() * state_count))
        {
            for (input, by_state) in allowed.chunks_mut(state_count).enumerate() {
                for (bit, transition) in group.chunks(inputs.len()).enumerate() {
                    *users.entry(transition[input]).or_default() |= 1 << bit;
                }
                for (set, bits) in users.drain() {
                    sets[set as usize].iter().for_each(|&state| by_state[usize::from(state)] |= bits);
                }
            }
        }
        Table { inputs, state_count, allowed, results, is_isotropic }
    }
}
