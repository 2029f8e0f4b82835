use std::io::{self, Write};

use super::center;
use crate::formats::{PatternOutput, WriteError, embedded_rule};
use crate::life::{BLOCK_LEVEL, Halt, NodeId, NodeSink, Place, Progress, RecentNodes, StateBits};

pub(in crate::formats) fn write(
    output: PatternOutput<'_>,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let info = output.info;
    writeln!(out, "[M2] (biosphere)\n#R {}", output.rulestring())?;
    if info.generation > 0 {
        writeln!(out, "#G {}", info.generation)?;
    }
    info.notes.write(["#N ", "#O ", "#C "], out)?;
    embedded_rule::write(info.rule, embedded_rule::COMMENT_MARK, out)?;
    let small_nodes = output.numbers_states().then(RecentNodes::default);
    let mut lines = LineWriter { out, progress, line: Vec::new(), count: 0, small_nodes, failure: None };
    let outcome = output.critters.nodes(center(info.world), &mut lines);
    lines.failure.map_or(Ok(()), Err)?;
    Ok(outcome?)
}

/// Where quadrant `index` of a node of `level` starts within an 8x8 block, in squares of reading order.
const fn quadrant_shift(level: u32, index: usize) -> usize {
    (index / 2 * 8 + index % 2) << (level - 1)
}

/// Writes one line for each node. A node's id is the number of its line.
struct LineWriter<'a, W> {
    out: &'a mut W,
    progress: &'a Progress,
    line: Vec<u8>,
    count: u32,
    /// The nodes written below a block's level, in a file with more than two states.
    small_nodes: Option<RecentNodes<(u32, [NodeId; 4])>>,
    /// A sink can only return a [`Halt`], so an error in writing is kept here for the caller.
    failure: Option<io::Error>,
}

impl<W: Write> LineWriter<'_, W> {
    fn end_line(&mut self) -> Result<NodeId, Halt> {
        self.progress.check()?;
        self.line.push(b'\n');
        if let Err(error) = self.out.write_all(&self.line) {
            self.failure = Some(error);
            return Err(Halt::Canceled);
        }
        self.line.clear();
        self.count = self.count.checked_add(1).ok_or(Halt::Memory)?;
        Ok(NodeId(self.count))
    }

    fn push_number(&mut self, number: u32) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.line.push(b'0' + (number % 10) as u8);
    }

    /// The node of `level` whose top left is the square `first` of `block`. At level 0 its id is its state.
    fn by_states(&mut self, block: &StateBits, first: usize, level: u32) -> Result<NodeId, Halt> {
        let squares = [1, 0x0303, 0x0f0f_0f0f, u64::MAX][level as usize];
        if block.occupied() >> first & squares == 0 {
            return Ok(NodeId::EMPTY);
        }
        if level == 0 {
            return Ok(NodeId(block.state_at(first as u32).0.into()));
        }
        let [a, b, c, d] = std::array::from_fn(|index| {
            self.by_states(block, first + quadrant_shift(level, index), level - 1)
        });
        let content = (level, [a?, b?, c?, d?]);
        if let Some(id) = self.small_nodes.as_ref().and_then(|nodes| nodes.get(&content)) {
            return Ok(id);
        }
        let id = self.branch(level, content.1)?;
        if let Some(nodes) = self.small_nodes.as_mut().filter(|_| level < BLOCK_LEVEL) {
            nodes.insert(content, id);
        }
        Ok(id)
    }
}

impl<W: Write> NodeSink for LineWriter<'_, W> {
    fn block(&mut self, block: &StateBits) -> Result<NodeId, Halt> {
        if self.small_nodes.is_some() {
            return self.by_states(block, 0, BLOCK_LEVEL);
        }
        let mut rows = block.occupied();
        while rows != 0 {
            let row = rows as u8;
            self.line
                .extend((0..8 - row.leading_zeros()).map(|column| b".*"[usize::from(row >> column & 1)]));
            self.line.push(b'$');
            rows >>= 8;
        }
        self.end_line()
    }

    fn branch(&mut self, level: u32, quadrants: [NodeId; 4]) -> Result<NodeId, Halt> {
        self.push_number(level);
        for quadrant in quadrants {
            self.line.push(b' ');
            self.push_number(quadrant.0);
        }
        self.end_line()
    }

    /// The root needs no line of its own, because readers take the last node for it.
    fn root(&mut self, _: NodeId, _: u32, _: Place) -> Result<(), Halt> {
        Ok(())
    }
}
