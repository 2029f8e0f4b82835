//! How long HashLife's leaps are.
//!
//! Each costs at least a pass over the whole pattern, which for a large one can be most of the work. So the first leaps
//! are *direct*: as long as the goal allows. Once those have taken the work of many passes, leaps start short and double
//! toward the goal, so that a canceled run has come most of its way.
//!
//! In tables that are too small, a leap forgets futures that it needs again, and twice the length can take many times the
//! work. Leaps then stay at the length that was cheaper, so the time grows only in step with the generations.

use crate::engine::tree::TILE_LEVEL;

/// The first leap is `2^4` generations, which costs a tile no more than a shorter one.
const FIRST_EXPONENT: u32 = TILE_LEVEL - 2;
/// Direct leaps may take so many futures for each node of the pattern, which is about a hundred passes.
const DIRECT_FUTURES_PER_NODE: u64 = 400;
/// After a longer leap proved worse, so many are taken before it is tried again.
const LEAPS_BEFORE_RETRY: u32 = 8;

pub(super) struct LeapLength {
    /// The longest that the next leap may be, unless it is direct.
    exponent: u32,
    /// While leaps are direct, the count of futures at which that ends.
    direct_until: Option<u64>,
    /// The exponent of the last leap, and the futures that it took for a generation.
    last: Option<(u32, f64)>,
    leaps_to_hold: u32,
}

impl LeapLength {
    pub const FIRST: Self =
        Self { exponent: FIRST_EXPONENT, direct_until: None, last: None, leaps_to_hold: 0 };

    /// For a new pattern of so many `nodes`, when so many `futures` have been worked out before.
    pub const fn direct(nodes: usize, futures: u64) -> Self {
        Self { direct_until: Some(futures + DIRECT_FUTURES_PER_NODE * nodes as u64), ..Self::FIRST }
    }

    pub const fn exponent(&self) -> u32 {
        self.exponent
    }

    pub const fn direct_until(&self) -> Option<u64> {
        self.direct_until
    }

    /// Has leaps double from `2^exponent` generations, so they are direct no more.
    pub const fn double_from(&mut self, exponent: u32) {
        (self.exponent, self.direct_until) = (exponent, None);
    }

    pub fn leaped(&mut self, exponent: u32, futures: u64, collections: u32) {
        let cost = futures as f64 / (1u64 << exponent) as f64;
        let was_worse =
            self.last.replace((exponent, cost)).is_some_and(|last| exponent > last.0 && cost > last.1);
        if was_worse && collections >= 2 {
            (self.exponent, self.leaps_to_hold) = (exponent - 1, LEAPS_BEFORE_RETRY);
        } else if self.leaps_to_hold > 0 {
            self.leaps_to_hold -= 1;
        } else {
            self.exponent = self.exponent.max(exponent + 1);
        }
    }
}

#[test]
fn leaps_stop_doubling_only_where_collections_make_them_dearer() {
    let exponents = |collections| {
        let mut length = LeapLength::FIRST;
        let leaps = std::iter::repeat_with(move || {
            let exponent = length.exponent;
            length.leaped(exponent, 1000 << (2 * exponent.saturating_sub(6)), collections);
            exponent
        });
        leaps.take(16).collect::<Vec<_>>()
    };
    assert_eq!(exponents(0), (4..20).collect::<Vec<_>>());
    assert_eq!(exponents(5), [4, 5, 6, 7, 6, 6, 6, 6, 6, 6, 6, 6, 6, 7, 6, 6]);
}
