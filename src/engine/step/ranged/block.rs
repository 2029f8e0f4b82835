//! The work on one block of the world: a generation of its tiles, or the sums of its squares for the overlay.

use super::plan::SumPlan;
use super::source::Source;
use super::table::{CountTest, SummedTable, rows_at_once};
use crate::engine::step::kernel::numbers::{self, Number, numbers_in};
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
    pub memory: &'a mut Vec<u32>,
    pub progress: &'a Progress,
}

impl VectorJob for StepBlock<'_, '_> {
    type Output = Result<Vec<Node>, Halt>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        // The narrowest numbers that tell all sums apart put the most squares in a vector.
        match self.rule.limits.end() - self.rule.limits.start() {
            ..=0xff => self.with::<V, u8>(),
            0x100..=0xffff => self.with::<V, u16>(),
            _ => self.with::<V, u32>(),
        }
    }
}

impl StepBlock<'_, '_> {
    #[inline(always)]
    fn with<V: Lanes, T: Number>(self) -> Result<Vec<Node>, Halt> {
        let Self { source, rule, plan, corners, memory, progress } = self;
        let Some(block) = Region::around(corners.iter().flat_map(|&corner| [corner, corner.offset(63, 63)]))
        else {
            return Ok(Vec::new());
        };
        let table = SummedTable::<T>::new::<V>(source, rule, plan, block, memory);
        let birth = CountTest::new::<T>(&rule.birth, plan.rest(rule, State::EMPTY));
        let survival = CountTest::new::<T>(&rule.survival, plan.rest(rule, State::ONE));
        let mut tiles = Vec::with_capacity(corners.len());
        for &corner in corners {
            progress.check()?;
            let (mut born, mut surviving) = (BLANK, BLANK);
            // On the open plane, critters past its end are made, so that the stepper can tell.
            let board = source.world.filled_by(Region::between(corner, corner.offset(63, 63)));
            let on_board = u64::MAX >> (63 - (board.right - corner.column).min(63));
            let (height, rows) = ((board.bottom - corner.row).min(63) as usize + 1, rows_at_once::<V, T>());
            for side in 0..table.side_count() {
                let squares = [0, 1].map(|row| table.squares_of(side, corner.offset(row, 0)));
                for top in (0..height).step_by(rows) {
                    let sums =
                        table.sums::<V>(Place::new(corner.row + top as i64, corner.column), rows, side);
                    let (births, survivals) = (birth.passing::<V, T>(&sums), survival.passing::<V, T>(&sums));
                    for row in 0..rows {
                        born[top + row] |= births[row] & squares[(top + row) % 2] & on_board;
                        surviving[top + row] |= survivals[row] & squares[(top + row) % 2];
                    }
                }
            }
            born[height..].fill(0);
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

/// Gives the sum of each square of `region` in reading order, without the plan's [`rest`](SumPlan::rest).
pub(super) struct SumRegion<'a, 't> {
    pub source: Source<'t>,
    pub rule: &'a Ranged,
    pub plan: &'a SumPlan,
    pub region: Region,
}

impl VectorJob for SumRegion<'_, '_> {
    type Output = Vec<i32>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<i32> {
        let (Self { source, rule, plan, region }, mut memory) = (self, Vec::new());
        let left = region.left - (region.left.wrapping_sub(source.corner.column) & 63);
        let block = Region { left, right: left + (region.right - left) / 64 * 64 + 63, ..region };
        let table = SummedTable::<u32>::new::<V>(source, rule, plan, block, &mut memory);
        let (mut all, mut row_of_sums) =
            (Vec::with_capacity(region.area() as usize), vec![0; block.columns() as usize]);
        for row in block.top..=block.bottom {
            for (column, sums) in (left..).step_by(64).zip(row_of_sums.as_chunks_mut::<64>().0) {
                for side in 0..table.side_count() {
                    let (start, mut of_side) = (Place::new(row, column), [0u32; 64]);
                    let (vectors, squares) = (table.sums::<V>(start, 1, side), table.squares_of(side, start));
                    for (vector, numbers) in
                        vectors.into_iter().zip(of_side.chunks_mut(numbers_in::<V, u32>()))
                    {
                        numbers::store(vector, numbers);
                    }
                    (0..64)
                        .filter(|bit| squares >> bit & 1 == 1)
                        .for_each(|bit| sums[bit] = of_side[bit].cast_signed());
                }
            }
            all.extend(&row_of_sums[(region.left - left) as usize..][..region.columns() as usize]);
        }
        all
    }
}
