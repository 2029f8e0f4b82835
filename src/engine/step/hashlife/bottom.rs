//! What lies at the bottom of the recursion, which depends on the rule.

use super::attempt::{Attempt, Stop};
use super::node::{HashedBranch, Id, Quadrants};
use super::table::TableItem;
use crate::engine::tree::{Node, Tile};

/// A small square of states that is stored as one item.
pub(super) trait LeafItem: TableItem {
    fn is_blank(&self) -> bool;
}

/// The items of both tables, by slot.
#[derive(Clone, Copy)]
pub(super) struct Items<'a, L> {
    pub branches: &'a [HashedBranch],
    pub leaves: &'a [L],
}

/// How long a lowest branch is to be stepped.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Up to a quarter of its side.
    pub generations: u32,
    pub starts_odd: bool,
}

/// A kind of leaf, and the way to step four of them outright.
pub(super) trait Bottom: Send + 'static {
    type Leaf: LeafItem + Send;
    /// The level of the lowest branches, whose quadrants are leaves.
    const LEVEL: u32;

    /// Finds the middle of a lowest branch some generations on. Further planes of it are added to `upper`.
    fn step(
        &self,
        items: Items<'_, Self::Leaf>,
        quadrants: Quadrants,
        stretch: Stretch,
        middle: &mut Self::Leaf,
        upper: &mut Vec<Self::Leaf>,
    );

    fn import(attempt: &mut Attempt<'_, Self::Leaf>, tile: &Tile) -> Result<Id, Stop>;

    /// The tile that has these quadrants.
    fn export(items: Items<'_, Self::Leaf>, quadrants: Quadrants) -> Node;
}
