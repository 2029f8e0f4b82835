//! The neighborhoods of Larger than Life.

use crate::life::{Direction, Lattice};

/// Which squares around one are its neighbors, and how much each counts.
#[derive(Clone)]
pub(crate) struct Area {
    pub(super) range: i64,
    pub(super) outline: Outline,
    pub(super) lattice: Lattice,
    /// Whether a square counts as its own neighbor. Weights have their own say on that.
    pub(super) has_middle: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Outline {
    /// One of [`LETTERS`].
    Named(char),
    /// A weight for each square of the range, in reading order.
    Weighted(Vec<i8>),
    /// The same with weights of 0 and 1, and none for the middle.
    Custom(Vec<i8>),
}

/// The letter after N for each outline that follows from the range alone, and what it is called.
pub(super) const LETTERS: [(char, &str); 15] = [
    ('m', "square"),
    ('n', "diamond"),
    ('c', "disc"),
    ('2', "disc"),
    ('b', "checkerboard"),
    ('d', "checkerboard"),
    ('+', "cross"),
    ('x', "saltire"),
    ('*', "star"),
    ('#', "hash"),
    ('h', "hexagon"),
    ('a', "asterisk"),
    ('3', "tripod"),
    ('l', "patch of triangles"),
    ('g', "Gaussian square"),
];

impl Area {
    /// How many rows or columns away a neighbor can be.
    pub fn reach(&self) -> i64 {
        if self.outline == Outline::Named('l') { 2 * self.range } else { self.range }
    }

    /// Every way within reach, in reading order.
    pub fn ways(&self) -> impl Iterator<Item = Direction> + use<> {
        Direction::within(self.reach())
    }

    /// How much the square that lies this `way` counts. Odd triangles see everything upside down.
    pub fn weight(&self, way: Direction, is_odd: bool) -> i32 {
        let (x, range) = (way.columns, self.range);
        let y = if is_odd && self.lattice == Lattice::Triangles { -way.rows } else { way.rows };
        if x.abs() > self.reach() || y.abs() > range {
            return 0;
        }
        let index = ((y + range) * (2 * range + 1) + x + range) as usize;
        match &self.outline {
            Outline::Weighted(weights) => weights[index].into(),
            Outline::Named('g') => {
                ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32
                    + i32::from(self.has_middle && (x, y) == (0, 0))
            }
            _ if (x, y) == (0, 0) => self.has_middle.into(),
            Outline::Custom(weights) => weights[index].into(),
            &Outline::Named(letter) => is_inside(letter, range, x, y).into(),
        }
    }

    /// Such as `range-5 disc`.
    pub(super) fn name(&self) -> String {
        let named = LETTERS.iter().find(|(letter, _)| self.outline == Outline::Named(*letter));
        format!("range-{} {}", self.range, named.map_or("neighborhood", |(_, name)| name))
    }
}

fn is_inside(letter: char, range: i64, x: i64, y: i64) -> bool {
    match letter {
        'n' => x.abs() + y.abs() <= range,
        'c' => x * x + y * y <= range * range + range,
        '2' => x * x + y * y <= range * range,
        'b' => (x + y) % 2 != 0,
        'd' => (x + y) % 2 == 0,
        '+' => x == 0 || y == 0,
        'x' => x.abs() == y.abs(),
        '*' => x == 0 || y == 0 || x.abs() == y.abs(),
        '#' => x.abs() == 1 || y.abs() == 1,
        'h' => (x - y).abs() <= range,
        'a' => x == 0 || y == 0 || x == y,
        '3' => x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0,
        'l' => x.abs() <= 2 * range - y.abs() + i64::from(y < 0),
        _ => true,
    }
}
