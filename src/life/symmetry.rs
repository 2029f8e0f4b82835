//! Turns and mirror images of the grid, and the symmetries that they make up.

use super::{Lattice, Notation, Place, Region, Rule};

/// A turn or a mirror image about (0, 0), as the matrix that takes a row and a column to new ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation([[i64; 2]; 2]);

impl Orientation {
    const SAME: Self = Self([[1, 0], [0, 1]]);
    const HALF_TURN: Self = Self([[-1, 0], [0, -1]]);
    const CLOCKWISE: Self = Self([[0, 1], [-1, 0]]);
    const COUNTERCLOCKWISE: Self = Self([[0, -1], [1, 0]]);
    const LEFT_RIGHT: Self = Self([[1, 0], [0, -1]]);
    const TOP_BOTTOM: Self = Self([[-1, 0], [0, 1]]);
    const DIAGONAL: Self = Self([[0, 1], [1, 0]]);
    const OTHER_DIAGONAL: Self = Self([[0, -1], [-1, 0]]);
    /// A sixth of a turn, where the squares stand for hexagons.
    const HEXAGON_TURN: Self = Self([[0, 1], [-1, 1]]);

    /// Those in which every pattern is sure to behave the same under `rule`.
    pub fn kept_by(rule: Rule) -> Vec<Self> {
        let counts_hexagons = rule.lattice() == Lattice::Hexagons
            && rule.base().is_some_and(|base| base.notation() == Notation::Counts);
        if counts_hexagons {
            let turns = std::iter::successors(Some(Self::SAME), |turn| Some(turn.then(Self::HEXAGON_TURN)));
            return turns.take(6).flat_map(|turn| [turn, turn.then(Self::DIAGONAL)]).collect();
        }
        let symmetry = if rule.family().is_isotropic() { Symmetry::Eightfold } else { Symmetry::None };
        symmetry.orientations().to_vec()
    }

    pub const fn of(self, place: Place) -> Place {
        let [row, column] = self.0;
        Place::new(
            row[0] * place.row + row[1] * place.column,
            column[0] * place.row + column[1] * place.column,
        )
    }

    fn then(self, next: Self) -> Self {
        let [down, right] = [Place::new(1, 0), Place::new(0, 1)].map(|unit| next.of(self.of(unit)));
        Self([[down.row, right.row], [down.column, right.column]])
    }

    const fn swaps_axes(self) -> bool {
        self.0[0][0] == 0
    }
}

/// The ways in which a drawing or a soup repeats about its center.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Symmetry {
    #[default]
    None,
    LeftRight,
    TopBottom,
    BothMirrors,
    Diagonal,
    BothDiagonals,
    HalfTurn,
    QuarterTurn,
    Eightfold,
}

impl Symmetry {
    pub const ALL: [Self; 9] = [
        Self::None,
        Self::LeftRight,
        Self::TopBottom,
        Self::BothMirrors,
        Self::Diagonal,
        Self::BothDiagonals,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::Eightfold,
    ];

    pub const fn label(self) -> &'static str {
        match self {
            Self::None => "No symmetry",
            Self::LeftRight => "Mirror left and right",
            Self::TopBottom => "Mirror top and bottom",
            Self::BothMirrors => "Mirror both ways",
            Self::Diagonal => "Mirror in a diagonal",
            Self::BothDiagonals => "Mirror in both diagonals",
            Self::HalfTurn => "Half turn",
            Self::QuarterTurn => "Quarter turn",
            Self::Eightfold => "Every mirror and turn",
        }
    }

    const fn orientations(self) -> &'static [Orientation] {
        use Orientation as O;
        match self {
            Self::None => &[O::SAME],
            Self::LeftRight => &[O::SAME, O::LEFT_RIGHT],
            Self::TopBottom => &[O::SAME, O::TOP_BOTTOM],
            Self::BothMirrors => &[O::SAME, O::LEFT_RIGHT, O::TOP_BOTTOM, O::HALF_TURN],
            Self::Diagonal => &[O::SAME, O::DIAGONAL],
            Self::BothDiagonals => &[O::SAME, O::DIAGONAL, O::OTHER_DIAGONAL, O::HALF_TURN],
            Self::HalfTurn => &[O::SAME, O::HALF_TURN],
            Self::QuarterTurn => &[O::SAME, O::CLOCKWISE, O::HALF_TURN, O::COUNTERCLOCKWISE],
            Self::Eightfold => &[
                O::SAME,
                O::CLOCKWISE,
                O::HALF_TURN,
                O::COUNTERCLOCKWISE,
                O::LEFT_RIGHT,
                O::TOP_BOTTOM,
                O::DIAGONAL,
                O::OTHER_DIAGONAL,
            ],
        }
    }

    /// The part of `region` that the symmetry maps onto itself: all of it, or the square in its middle where
    /// rows and columns trade places.
    pub fn fitted(self, region: Region) -> Region {
        if !self.orientations().iter().any(|orientation| orientation.swaps_axes()) {
            return region;
        }
        let side = region.rows().min(region.columns());
        let top = region.top.saturating_add_unsigned((region.rows() - side) / 2);
        let left = region.left.saturating_add_unsigned((region.columns() - side) / 2);
        Region {
            left,
            top,
            right: left.saturating_add_unsigned(side - 1),
            bottom: top.saturating_add_unsigned(side - 1),
        }
    }

    /// `place` and its images about the middle of `region`. One that lies on an axis comes more than once.
    pub fn images(self, place: Place, region: Region) -> impl Iterator<Item = Place> {
        let region = self.fitted(region);
        // The middle may lie between squares, so the arithmetic is in half squares.
        let middle = [(region.top, region.bottom), (region.left, region.right)]
            .map(|(first, last)| i128::from(first) + i128::from(last));
        let from = [2 * i128::from(place.row) - middle[0], 2 * i128::from(place.column) - middle[1]];
        self.orientations().iter().filter_map(move |orientation| {
            let along = |axis: usize| {
                let [by_row, by_column] = orientation.0[axis].map(i128::from);
                i64::try_from((by_row * from[0] + by_column * from[1] + middle[axis]) / 2).ok()
            };
            Some(Place::new(along(0)?, along(1)?))
        })
    }

    /// The way along each line that is a mirror, as rows and columns.
    pub fn mirrors(self) -> impl Iterator<Item = Place> {
        let ways = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(rows, columns)| Place::new(rows, columns));
        ways.into_iter().filter(move |&way| self.orientations()[1..].iter().any(|image| image.of(way) == way))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_images_of_a_square_stay_in_the_region_and_have_the_same_images() {
        for symmetry in Symmetry::ALL {
            for (right, bottom) in [(4, 9), (5, 9), (4, 10), (1, 12)] {
                let region = Region { left: -3, top: 2, right, bottom };
                let images = |place| symmetry.images(place, region).collect::<BTreeSet<_>>();
                let fitted = symmetry.fitted(region);
                for place in fitted.places() {
                    let all = images(place);
                    assert!(all.iter().all(|&image| fitted.contains(image) && images(image) == all));
                }
                let most = fitted.places().map(|place| images(place).len()).max();
                assert_eq!(most, Some(symmetry.orientations().len()), "{symmetry:?}");
            }
        }
    }
}
