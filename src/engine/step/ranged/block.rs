//! One generation of some tiles that lie close together.

use std::num::Wrapping;

use super::plan::SumPlan;
use super::table::{Entry, Source, SummedTable, matching};
use crate::engine::step::kernel::{Lanes, VectorJob};
use crate::engine::tree::{BLANK, Node, Tile, union};
use crate::life::{Family, Halt, Place, Progress, Ranged, Region, State};

/// Gives the next generation of each tile, in the order of `corners`.
pub(super) struct StepBlock<'a, 't> {
    pub source: Source<'t>,
    pub rule: &'a Ranged,
    pub plan: &'a SumPlan,
    /// The top left square of each tile.
    pub corners: &'a [Place],
    pub progress: &'a Progress,
}

impl VectorJob for StepBlock<'_, '_> {
    type Output = Result<Vec<Node>, Halt>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let limits = &self.rule.limits;
        if limits.end() - limits.start() <= u16::MAX.into() {
            self.with::<Wrapping<u16>>()
        } else {
            self.with::<Wrapping<u32>>()
        }
    }
}

impl StepBlock<'_, '_> {
    #[inline(always)]
    fn with<T: Entry>(self) -> Result<Vec<Node>, Halt> {
        let Self { source, rule, plan, corners, progress } = self;
        let Some(block) = Region::around(corners.iter().flat_map(|&corner| [corner, corner.offset(63, 63)]))
        else {
            return Ok(Vec::new());
        };
        let table = SummedTable::<T>::new(source, rule, plan, block);
        let [for_birth, for_survival] = [table.rest(rule, State::EMPTY), table.rest(rule, State::ONE)];
        let mut tiles = Vec::with_capacity(corners.len());
        for &corner in corners {
            let (mut born, mut surviving) = (BLANK, BLANK);
            // On the open plane, critters past its end are made, so that the stepper can tell.
            let board = source.world.filled_by(Region::between(corner, corner.offset(63, 63)));
            let on_board = u64::MAX >> (63 - (board.right - corner.column).min(63));
            for row in 0..=(board.bottom - corner.row).min(63) {
                progress.check()?;
                let start = corner.offset(row, 0);
                let sums = table.sums(start, start.is_odd());
                born[row as usize] = matching(&sums, for_birth, &rule.birth) & on_board;
                surviving[row as usize] = matching(&sums, for_survival, &rule.survival);
            }
            tiles.push(next_tile((source.tile_at)(corner), &born, &surviving, rule.last_state()));
        }
        Ok(tiles)
    }
}

/// Every critter but the live ones that survive goes on a stage, by a counter across the upper planes.
#[inline(always)]
fn next_tile(tile: Option<&Tile>, born: &[u64; 64], surviving: &[u64; 64], last_state: State) -> Node {
    let Some(tile) = tile else { return Node::tile(born, &[]) };
    let (dying, mut carries, mut ending) = (union(tile.upper()), BLANK, BLANK);
    for row in 0..64 {
        carries[row] = tile.occupied[row] & (dying[row] | !surviving[row]);
        ending[row] = carries[row];
    }
    let upper_count = last_state.plane_count() - 1;
    for index in 1..=upper_count {
        let (bits, inversion) = (tile.plane(index), if last_state.is_in_plane(index) { 0 } else { u64::MAX });
        for row in 0..64 {
            ending[row] &= bits[row] ^ inversion;
        }
    }
    let (mut occupied, mut upper) = (BLANK, Vec::with_capacity(upper_count));
    for row in 0..64 {
        occupied[row] = tile.occupied[row] & !ending[row] | born[row] & !tile.occupied[row];
    }
    for index in 1..=upper_count {
        let (bits, mut next) = (tile.plane(index), BLANK);
        for row in 0..64 {
            next[row] = (bits[row] ^ carries[row]) & !ending[row];
            carries[row] &= bits[row];
        }
        upper.push(next);
    }
    Node::tile(&occupied, &upper)
}
