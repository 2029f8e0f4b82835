//! Looks for the options under which a wrong output would be right.

use super::interpretation::Interpretation;
use super::matrix::DenseBoard;
use super::program::Program;
use super::read::PrintedBoard;
use super::run::{MAX_WORK, PrintedRun};
use super::{Audience, Options, Symbols};
use crate::life::{Critter, Edges};

/// The longest stride to suggest.
const MAX_STRIDE: u32 = 100;

/// The options that would have to change. At least one does.
#[derive(Clone, Debug)]
pub(super) struct InnocentReading {
    pub edges: Option<Edges>,
    pub stride: Option<u32>,
    pub symbols: Option<Symbols>,
}

impl InnocentReading {
    /// Tries other edges, strides and the two symbols swapped, in every combination.
    pub fn find(wrong: &Interpretation, options: &Options) -> Option<Self> {
        let given = wrong.run.edges;
        // On the open plane the boards were redrawn, so their own edges are no longer known.
        let others = [Edges::Dead, Edges::Wrap, Edges::Open]
            .into_iter()
            .filter(|&edges| edges != given && given != Edges::Open);
        let all_edges: Vec<Edges> = [given].into_iter().chain(others).collect();
        let swapped = match wrong.symbols.0[..] {
            [(empty, None), (critter, Some(Critter::Regular))] if given != Edges::Open => {
                Some(Symbols(vec![(critter, None), (empty, Some(Critter::Regular))]))
            }
            _ => None,
        };
        [None].into_iter().chain(swapped.map(Some)).find_map(|symbols| {
            let printed: Vec<PrintedBoard> = match symbols {
                Some(_) => wrong.run.printed.iter().map(PrintedBoard::inverted).collect(),
                None => wrong.run.printed.clone(),
            };
            all_edges.iter().find_map(|&edges| {
                let program =
                    Program::correct(wrong.run.program.rule, wrong.run.program.world.size()?, edges);
                let strides = [None].into_iter().chain(first_stride(&printed, program).map(Some));
                let stride =
                    strides.into_iter().find(|&stride| is_right(&printed, edges, stride, options))?;
                Some(Self { edges: (edges != given).then_some(edges), stride, symbols: symbols.clone() })
            })
        })
    }

    /// Says what the program would then be doing, and how to say that it was intended.
    pub fn sentences(&self, audience: Audience) -> String {
        let edges = self.edges.map(|edges| {
            let meaning = match edges {
                Edges::Dead => "the edges are dead",
                Edges::Wrap => "the edges wrap",
                _ => "the board is a window on the open plane",
            };
            (meaning.to_owned(), ("Edges", edges.to_string()))
        });
        let stride = self.stride.map(|stride| {
            (
                format!("each board is {stride} generations after the one before"),
                ("Stride", stride.to_string()),
            )
        });
        let symbols = self.symbols.as_ref().map(|symbols| {
            (
                "the symbols for a critter and an empty square are swapped".to_owned(),
                ("Symbols", format!("'{symbols}'")),
            )
        });
        let (meanings, settings): (Vec<_>, Vec<_>) = [edges, stride, symbols].into_iter().flatten().unzip();
        format!(
            "The boards are right if {}. If that is intended, {}.",
            crate::life::listed(meanings, "and"),
            audience.choose_all(&settings)
        )
    }
}

/// The generations from the first board to the second, if they are more than one.
fn first_stride(printed: &[PrintedBoard], program: Program) -> Option<u32> {
    let [first, second] = [printed.first()?, printed.get(1)?].map(|printed| &printed.board);
    let longest = (MAX_WORK / (printed.len() * first.squares().len()) as u64).min(MAX_STRIDE.into());
    let next = |board: &DenseBoard| Some(program.advance(board, 1)).filter(|next| next != board);
    let later = std::iter::successors(next(first), next).take(longest as usize);
    (1..).zip(later).skip(1).find(|(_, board)| board == second).map(|(stride, _)| stride)
}

/// Whether the boards follow the rule when they are read so, and not only because everything dies.
fn is_right(printed: &[PrintedBoard], edges: Edges, stride: Option<u32>, options: &Options) -> bool {
    let spaced = |printed: &PrintedBoard| PrintedBoard {
        gap: printed.gap.map(|gap| stride.unwrap_or(gap)),
        ..printed.clone()
    };
    let options =
        Options { edges: Some(edges), stride: stride.or(options.stride), size: None, ..options.clone() };
    printed.get(1).is_some_and(|second| !second.board.is_empty())
        && PrintedRun::new(printed.iter().map(spaced).collect(), &options).is_ok_and(|run| run.is_right())
}
