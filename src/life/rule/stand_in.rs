//! Rules with B0, under which all of empty space comes alive.
//!
//! A generation whose background is alive is stored inverted, as Golly stores it, so empty space stays empty and
//! nothing strobes. What steps the stored squares is then a stand-in rule without B0.

/// How a stand-in differs from the rule itself.
#[derive(Clone, Copy)]
pub(super) struct Inversion {
    /// The generation that it reads is stored inverted.
    pub before: bool,
    /// So is the one that it makes.
    pub after: bool,
}

/// The stand-ins for even and for odd generations. If a critter survives among live neighbors only, the
/// background is alive in every generation, and otherwise in the odd ones.
pub(super) const fn for_b0(background_survives: bool) -> [Inversion; 2] {
    [
        Inversion { before: background_survives, after: true },
        Inversion { before: true, after: background_survives },
    ]
}
