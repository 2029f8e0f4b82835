//! Steps a board as a program with no bug does.

use super::matrix::DenseBoard;
use super::run::Transition;
use crate::life::{Critter, Direction, Edges, Forecast, LifeLike, NeighborCounts, Place, Size, World};

/// A Life program that is right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Program {
    pub rule: LifeLike,
    /// Dead or wrapping.
    pub world: World,
}

impl Program {
    pub fn correct(rule: LifeLike, size: Size, edges: Edges) -> Self {
        let edges = if edges.wraps() { Edges::Wrap } else { Edges::Dead };
        Self { rule, world: World::new(size, edges) }
    }

    /// What the rule says of one square.
    pub fn forecast(self, board: &DenseBoard, place: Place) -> Forecast {
        Forecast::at(place, self.world, self.rule.into(), |place| board.critter_at(place).into())
    }

    pub fn advance(self, board: &DenseBoard, generations: u32) -> DenseBoard {
        (0..generations).fold(board.clone(), |board, _| self.step(board))
    }

    pub fn reproduces(self, step: &Transition) -> bool {
        self.advance(step.from, step.generations) == *step.to
    }

    fn step(self, mut board: DenseBoard) -> DenseBoard {
        // Most squares are empty, so each critter adds itself to its neighbors' counts.
        let mut around = board.map(|_| NeighborCounts::default());
        for (place, critter) in board.critters() {
            for neighbor in self.world.neighbors(place, Direction::ALL) {
                let seen = around.at_mut(neighbor);
                *if critter == Critter::Fertile { &mut seen.fertile } else { &mut seen.regular } += 1;
            }
        }
        for (place, &seen) in board.places().zip(around.squares()) {
            let square = board.at_mut(place);
            *square = self.rule.next(*square, seen);
        }
        board
    }
}
