//! Golly's macrocell format: a quadtree with a line for each distinct node, children first.
//!
//! With two states the leaves are 8x8 pictures. With more, the tree goes down to nodes of level 1,
//! whose four numbers are states.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::life::{Place, World};

/// The first line of a file. `[M1]` comes from the program that preceded Golly, and has the same nodes.
pub(super) fn is_header(line: &str) -> bool {
    line.starts_with("[M2]") || line.starts_with("[M1]")
}

/// Where the root's south-east quadrant starts: at (0, 1) in the file's coordinates.
fn center(world: World) -> Place {
    world.origin().offset(1, 0)
}
