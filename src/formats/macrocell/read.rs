use super::{center, is_header};
use crate::formats::detect::is_title;
use crate::formats::embedded_rule::COMMENT_MARK;
use crate::formats::errors::first_character;
use crate::formats::notes::tagged;
use crate::formats::rulestring::{FileStates, FindRule};
use crate::formats::strip_writer::StripWriter;
use crate::formats::{Format, MAX_FILE_BYTES, Problem, ReadSummary};
use crate::life::{BLOCK_LEVEL, Halt, NodeId, NodeSink, Place, State, StateBits, counted};

/// No useful line is shorter than eight bytes, so a file within its limit has no more.
const MAX_NODES: usize = MAX_FILE_BYTES / 8;

#[derive(Clone, Copy)]
struct FileNode {
    level: u16,
    is_used: bool,
    /// 0 for an empty node. At level 1 it is the four states, a byte each. At level 2 it is a position in
    /// [`TreeReader::level_two`]. Above that it is the sink's id.
    value: u32,
}

struct TreeReader<'a> {
    sink: &'a mut dyn NodeSink,
    /// The file's node `n` is at `n - 1`.
    nodes: Vec<FileNode>,
    /// The four rows of each node of level 2, with a byte for each state. The first is the empty node.
    level_two: Vec<[u32; 4]>,
    states: FileStates,
}

pub(in crate::formats) fn read(
    text: &str,
    find_rule: FindRule<'_>,
    writer: &mut StripWriter<'_>,
) -> Result<ReadSummary, Problem> {
    let mut found = ReadSummary::new(Some(Format::Macrocell));
    let progress = writer.progress;
    let mut tree =
        TreeReader { sink: writer.sink, nodes: Vec::new(), level_two: vec![[0; 4]], states: FileStates::Two };
    let (mut has_begun, mut is_timeline, mut done) = (false, false, 0);
    for line in text.lines() {
        done += line.len() as u64 + 1;
        progress.report(done, text.len() as u64);
        progress.check()?;
        let line = line.trim_start();
        if line.starts_with("#FRAME") {
            is_timeline = true;
        } else if line.starts_with(COMMENT_MARK) && found.info.rule.as_file().is_some() {
            continue;
        } else if let Some(note) = line.strip_prefix('#') {
            match tagged(note) {
                Some(('R' | 'r', rule)) => {
                    let before = std::mem::replace(&mut tree.states, found.take_rule(rule, find_rule)?);
                    if before != FileStates::Two && before != tree.states && !tree.nodes.is_empty() {
                        return Err(Problem::at(
                            line,
                            "a rule with other states must stand before the nodes",
                        ));
                    }
                }
                Some(('G', generation)) => found.take_generation(generation)?,
                _ => found.info.notes.take_hash_line(line),
            }
        } else if !has_begun && is_header(line) {
            has_begun = true;
        } else if line.is_empty() {
            continue;
        } else if !has_begun || line.starts_with(char::is_alphabetic) && is_title(line) {
            found.info.notes.take_comment(line.trim_end());
        } else {
            tree.take_line(line.trim_end())?;
        }
    }
    let unused = tree.nodes.iter().rev().skip(1).filter(|node| !node.is_used).count();
    if is_timeline {
        found.format = None;
        found.notices.push("The file holds a timeline; only its last tree was opened.".to_owned());
    } else if unused > 0 {
        let unused = counted(unused as u64, "node");
        return Err(Problem::new(format!(
            "the last node leaves out {unused} before it, so the file is cut off or damaged"
        )));
    }
    tree.finish(center(found.info.world))?;
    Ok(found)
}

impl TreeReader<'_> {
    fn take_line(&mut self, line: &str) -> Result<(), Problem> {
        if self.nodes.len() == MAX_NODES {
            return Err(Halt::Memory.into());
        }
        let (level, value) = if line.starts_with(['.', '*', '$']) {
            (BLOCK_LEVEL as u16, self.send(&StateBits::filled(State::ONE, leaf(line)?))?.0)
        } else {
            self.branch(line)?
        };
        self.nodes.push(FileNode { level, is_used: false, value });
        Ok(())
    }

    /// The level and the value of a line such as `4 0 0 0 1`.
    fn branch(&mut self, line: &str) -> Result<(u16, u32), Problem> {
        let mut words = line.split_ascii_whitespace();
        let [Some(first), Some(a), Some(b), Some(c), Some(d), None] = std::array::from_fn(|_| words.next())
        else {
            return Err(Problem::unexpected(line, "a level and four node numbers"));
        };
        let level = first.parse().ok().filter(|&level: &u16| level > 0);
        let level = level.ok_or_else(|| Problem::unexpected(first, "a level of 1 or more"))?;
        let [a, b, c, d] = [a, b, c, d].map(|word| self.child(word, level - 1));
        let children = [a?, b?, c?, d?];
        let value = match u32::from(level) {
            1 => u32::from_le_bytes(children.map(|state| state as u8)),
            2 => self.add_level_two(children),
            BLOCK_LEVEL => self.send(&self.block(children))?.0,
            _ => self.sink.branch(level.into(), children.map(NodeId))?.0,
        };
        Ok((level, value))
    }

    /// Keeps the node that has these quadrants of level 1, and gives its value.
    fn add_level_two(&mut self, [north_west, north_east, south_west, south_east]: [u32; 4]) -> u32 {
        let rows = |west: u32, east: u32| [west & 0xffff | east << 16, west >> 16 | east & 0xffff_0000];
        let ([first, second], [third, fourth]) = (rows(north_west, north_east), rows(south_west, south_east));
        self.level_two.push([first, second, third, fourth]);
        self.level_two.len() as u32 - 1
    }

    /// The block that has these quadrants of level 2.
    fn block(&self, quadrants: [u32; 4]) -> StateBits {
        let quadrants = quadrants.map(|value| &self.level_two[value as usize]);
        let half_rows: [[u8; 4]; 16] = std::array::from_fn(|index| {
            let (row, side) = (index / 2, index % 2);
            quadrants[row / 4 * 2 + side][row % 4].to_le_bytes()
        });
        StateBits::from_numbers(&bytemuck::cast(half_rows))
    }

    /// The value of the node of `level` that `word` names. At level 0 it names a state.
    fn child(&mut self, word: &str, level: u16) -> Result<u32, Problem> {
        let number: usize = word.parse().map_err(|_| Problem::unexpected(word, "a node number"))?;
        if level == 0 {
            let state = self.states.meaning(number as u64);
            return Ok(state
                .map_err(|why| Problem::at(word, format!("found state {number}, but {why}")))?
                .0
                .into());
        }
        let (Some(index), count) = (number.checked_sub(1), self.nodes.len()) else { return Ok(0) };
        match self.nodes.get_mut(index) {
            Some(node) if node.level == level => {
                node.is_used = true;
                Ok(node.value)
            }
            Some(node) => Err(Problem::at(
                word,
                format!("node {number} has level {}, where level {level} would do", node.level),
            )),
            None => Err(Problem::at(
                word,
                format!("node {number} is not defined yet; a number up to {count} would do"),
            )),
        }
    }

    fn send(&mut self, block: &StateBits) -> Result<NodeId, Halt> {
        if block.occupied() == 0 { Ok(NodeId::EMPTY) } else { self.sink.block(block) }
    }

    /// The last node is the root.
    fn finish(&mut self, center: Place) -> Result<(), Halt> {
        let Some(&FileNode { level, value, .. }) = self.nodes.last() else { return Ok(()) };
        if u32::from(level) >= BLOCK_LEVEL {
            return self.sink.root(NodeId(value), level.into(), center);
        }
        // A smaller root goes into the top left of a block, which is then placed to match.
        let value = if level == 1 { self.add_level_two([value, 0, 0, 0]) } else { value };
        let (block, shift) = (self.send(&self.block([value, 0, 0, 0]))?, 4 - (1 << level) / 2);
        self.sink.root(block, BLOCK_LEVEL, center.offset(shift, shift))
    }
}

/// The occupied squares of a line such as `.*$..*$***$`.
// By itself the loop keeps all its variables in registers.
#[inline(never)]
fn leaf(line: &str) -> Result<u64, Problem> {
    let (mut occupied, mut row, mut column) = (0, 0, 0);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'$' => (row, column) = (row + 1, 0),
            b'.' | b'*' if row < 8 && column < 8 => {
                occupied |= u64::from(byte == b'*') << (8 * row + column);
                column += 1;
            }
            b'.' | b'*' => {
                return Err(Problem::at(&line[at..], "this square lies outside its leaf, which is 8x8"));
            }
            _ => return Err(Problem::unexpected(first_character(&line[at..]), "a dot, * or $")),
        }
    }
    Ok(occupied)
}
