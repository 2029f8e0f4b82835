//! How many threads the machine has room for.

use std::num::NonZero;
use std::sync::LazyLock;

/// Counting the cores reads files, so it is done once, and only when threads are needed.
static CORES: LazyLock<NonZero<usize>> =
    LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN));

pub(crate) fn all() -> NonZero<usize> {
    *CORES
}

/// For the window's work. The window would otherwise wait its turn behind that work.
pub(crate) fn all_but_one() -> NonZero<usize> {
    NonZero::new(all().get() - 1).unwrap_or(NonZero::<usize>::MIN)
}

pub(crate) fn up_to(limit: Option<NonZero<usize>>) -> NonZero<usize> {
    limit.map_or_else(all, |limit| limit.min(all()))
}
