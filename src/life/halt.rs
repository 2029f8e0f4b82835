pub(crate) const MAX_GENERATION: u64 = 1 << 62;
pub(crate) const MEBIBYTE: usize = 1 << 20;
/// The memory budget in bytes, unless the user sets another.
pub(crate) const DEFAULT_MEMORY: usize = 2048 * MEBIBYTE;

/// Why work on a biosphere stopped early. The last good generation is intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// The work needs more than the memory budget.
    #[error("the pattern needs more memory than the memory budget allows")]
    Memory,
    /// A critter would lie off the board, or 2^62 squares from the origin.
    #[error("a critter would lie outside the world (on the open plane, coordinates end at 2^62)")]
    Outside,
    /// The generation would pass 2^62.
    #[error("generations end at 2^62")]
    Generations,
    /// The user stopped the work.
    #[error("canceled")]
    Canceled,
    /// A cell holds what the rule has no state for, as a fertile critter is under a Generations rule.
    #[error("the rule has no such critter")]
    NoSuchState,
}
