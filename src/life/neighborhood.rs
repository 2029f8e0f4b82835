use super::{Critter, Place, World};

/// The critters around one square, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Neighborhood {
    pub regular: u8,
    pub fertile: u8,
}

impl Neighborhood {
    pub fn around(place: Place, world: World, critter_at: impl Fn(Place) -> Option<Critter>) -> Self {
        world.neighbors(place).filter_map(critter_at).collect()
    }

    /// Each neighbor as one: what decides survival.
    pub const fn count(self) -> u8 {
        self.regular + self.fertile
    }

    /// A fertile neighbor as two: what decides a birth.
    pub const fn weight(self) -> u8 {
        self.regular + 2 * self.fertile
    }
}

impl FromIterator<Critter> for Neighborhood {
    fn from_iter<I: IntoIterator<Item = Critter>>(critters: I) -> Self {
        let mut neighborhood = Self::default();
        for critter in critters {
            match critter {
                Critter::Regular => neighborhood.regular += 1,
                Critter::Fertile => neighborhood.fertile += 1,
            }
        }
        neighborhood
    }
}
