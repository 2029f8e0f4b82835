use std::fmt;

use super::{Direction, Place, Region, Size, SizeError};

/// What lies past a board's last row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Nothing lives outside the board.
    #[default]
    Dead,
    /// Opposite sides touch, as on a torus.
    Wrap,
    /// There is no board: the plane goes on.
    Open,
    /// Two opposite sides are dead, and in the other direction the world has no end.
    Strip,
    /// Two opposite sides touch, and in the other direction the world has no end.
    Tube,
    /// Opposite sides touch, and one pair is shifted along itself.
    Shifted,
    /// Opposite sides touch, and one pair is reversed: a Klein bottle.
    Klein,
    /// Opposite sides touch, and both pairs are reversed: a cross-surface.
    Cross,
    /// The top touches the left side, and the bottom the right side.
    Sphere,
}

impl Edges {
    /// Whether opposite sides touch square to square, as on a torus or a tube.
    pub(crate) const fn wraps(self) -> bool {
        matches!(self, Self::Wrap | Self::Tube)
    }

    /// Whether sides touch in any other way than that.
    pub(crate) const fn is_twisted(self) -> bool {
        match self {
            Self::Shifted | Self::Klein | Self::Cross | Self::Sphere => true,
            Self::Dead | Self::Wrap | Self::Open | Self::Strip | Self::Tube => false,
        }
    }

    /// Whether they are among the three that coursework has.
    pub(crate) const fn is_plain(self) -> bool {
        matches!(self, Self::Dead | Self::Wrap | Self::Open)
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Open => "open",
            Self::Strip => "strip",
            Self::Tube => "tube",
            Self::Shifted => "shifted",
            Self::Klein => "klein",
            Self::Cross => "cross",
            Self::Sphere => "sphere",
        })
    }
}

/// Two opposite sides of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum SidePair {
    #[default]
    TopAndBottom,
    LeftAndRight,
}

/// The pair of sides that [`Edges`] singles out: those that a strip or a tube has, or that are shifted or reversed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seam {
    pub sides: SidePair,
    /// How far a critter moves along the sides as it leaves by the bottom or the right.
    pub shift: i32,
}

impl Seam {
    const PLAIN: Self = Self { sides: SidePair::TopAndBottom, shift: 0 };
}

/// Where critters live: a board with its edges, or the open plane.
///
/// The default is a 10x10 board with dead edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct World {
    edges: Edges,
    /// `None` in a direction in which the world has no end.
    columns: Option<u32>,
    rows: Option<u32>,
    seam: Seam,
}

impl World {
    /// The unbounded plane.
    pub const OPEN: Self = Self { edges: Edges::Open, columns: None, rows: None, seam: Seam::PLAIN };

    /// A board whose rows and columns count from 0 at the top left.
    /// With [`Edges::Open`] this is [`World::OPEN`].
    ///
    /// Edges that single out two sides take the top and the bottom, and a shift is one square. A sphere is as
    /// wide and as high as the longer side.
    ///
    /// # Errors
    /// If a side is 0 or more than 32,768.
    pub fn board(columns: u32, rows: u32, edges: Edges) -> Result<Self, SizeError> {
        Ok(Self::new(Size::new(columns.into(), rows.into())?, edges))
    }

    pub(crate) fn new(size: Size, edges: Edges) -> Self {
        Self::with_seam(size, edges, Seam { shift: (edges == Edges::Shifted).into(), ..Seam::PLAIN })
    }

    /// What the edges have no use for is dropped, so that equal worlds compare equal. As in Golly, a Klein bottle
    /// has a shift only along an even side, and only of one square.
    pub(crate) fn with_seam(size: Size, edges: Edges, Seam { sides, shift }: Seam) -> Self {
        let size = if edges == Edges::Sphere { size.squared() } else { size };
        let board = Self { edges, columns: Some(size.columns()), rows: Some(size.rows()), seam: Seam::PLAIN };
        let length = if sides == SidePair::TopAndBottom { size.columns() } else { size.rows() }.cast_signed();
        let seam = |shift| Seam { sides, shift };
        match (edges, sides) {
            (Edges::Open, _) => Self::OPEN,
            (Edges::Dead | Edges::Wrap | Edges::Cross | Edges::Sphere, _) => board,
            (Edges::Strip | Edges::Tube, SidePair::TopAndBottom) => {
                Self { columns: None, seam: seam(0), ..board }
            }
            (Edges::Strip | Edges::Tube, SidePair::LeftAndRight) => {
                Self { rows: None, seam: seam(0), ..board }
            }
            (Edges::Shifted, _) if shift % length == 0 => Self { edges: Edges::Wrap, ..board },
            (Edges::Shifted, _) => Self { seam: seam(shift % length), ..board },
            (Edges::Klein, _) => Self { seam: seam((shift != 0 && length % 2 == 0).into()), ..board },
        }
    }

    /// The kind of edge.
    pub const fn edges(self) -> Edges {
        self.edges
    }

    /// The board's width, or `None` if the world has no end to the left and the right.
    pub fn columns(self) -> Option<u32> {
        self.columns
    }

    /// The board's height, or `None` if the world has no end upward and downward.
    pub fn rows(self) -> Option<u32> {
        self.rows
    }

    pub(crate) const fn seam(self) -> Seam {
        self.seam
    }

    /// `None` if the world has no end in some direction.
    pub(crate) fn size(self) -> Option<Size> {
        Size::new(self.columns?.into(), self.rows?.into()).ok()
    }

    /// Its size, with that of `other` in each direction in which it has no end.
    pub(crate) fn size_or(self, other: Size) -> Size {
        Size::new(self.columns.unwrap_or(other.columns()).into(), self.rows.unwrap_or(other.rows()).into())
            .unwrap_or(other)
    }

    /// The squares on which a critter can live.
    pub(crate) fn region(self) -> Region {
        self.filled_by(Region::PLANE)
    }

    /// `region` stretched or cut to the world's sides, in each direction in which it has any.
    pub(crate) fn filled_by(self, region: Region) -> Region {
        let ends = |length: Option<u32>, own| length.map_or(own, |length| (0, i64::from(length) - 1));
        let (left, right) = ends(self.columns, (region.left, region.right));
        let (top, bottom) = ends(self.rows, (region.top, region.bottom));
        Region { left, top, right, bottom }
    }

    /// Where a file's (0, 0) lies: files center a board on it.
    pub(crate) fn origin(self) -> Place {
        Place::new((self.rows.unwrap_or(0) / 2).into(), (self.columns.unwrap_or(0) / 2).into())
    }

    /// The square that `place` stands for: itself, its image past a joined edge, or none past a dead one.
    #[inline]
    pub(crate) fn locate(self, place: Place) -> Option<Place> {
        if self.region().contains(place) { Some(place) } else { self.image_of(place) }
    }

    fn image_of(self, Place { row, column }: Place) -> Option<Place> {
        // How many times the place is past the board, and where it is on the board.
        let laps = |along: i64, length: Option<u32>| {
            length.map_or((0, along), |length| {
                (along.div_euclid(length.into()), along.rem_euclid(length.into()))
            })
        };
        let ((laps_down, y), (laps_across, x)) = (laps(row, self.rows), laps(column, self.columns));
        let (Region { right, bottom, .. }, shift) = (self.region(), i64::from(self.seam.shift));
        // The diagrams in Golly's help shift a Klein bottle the other way. This is what Golly does.
        let reversed =
            |along: i64, last: i64, laps: i64| if laps & 1 == 1 { last - shift - along } else { along };
        let (y, x) = match (self.edges, self.seam.sides) {
            (Edges::Dead | Edges::Open | Edges::Strip, _) => return None,
            (Edges::Wrap | Edges::Tube, _) => {
                return Some(Place::new(y, x)).filter(|&image| Region::PLANE.contains(image));
            }
            (Edges::Shifted, SidePair::TopAndBottom) => (y, x + laps_down % (right + 1) * shift),
            (Edges::Shifted, SidePair::LeftAndRight) => (y + laps_across % (bottom + 1) * shift, x),
            (Edges::Klein, SidePair::TopAndBottom) => (y, reversed(x, right, laps_down)),
            (Edges::Klein, SidePair::LeftAndRight) => (reversed(y, bottom, laps_across), x),
            (Edges::Cross, _) => (reversed(y, bottom, laps_across), reversed(x, right, laps_down)),
            (Edges::Sphere, _) if laps_down == 0 => (bottom - x, y),
            (Edges::Sphere, _) if laps_across == 0 => (x, right - y),
            (Edges::Sphere, _) => (row.clamp(0, bottom), column.clamp(0, right)),
        };
        Some(Place::new(laps(y, self.rows).1, laps(x, self.columns).1))
    }

    /// The squares that lie these `ways` from `place`. On a tiny torus one may come more than once.
    pub(crate) fn neighbors(
        self,
        place: Place,
        ways: impl IntoIterator<Item = Direction>,
    ) -> impl Iterator<Item = Place> {
        ways.into_iter().filter_map(move |way| self.locate(place.offset(way.rows, way.columns)))
    }

    /// Refuses a `task`, such as "a worksheet", in a world that coursework does not have.
    pub(crate) fn check_plain_for(self, task: &str) -> Result<(), String> {
        match self.edges.is_plain() {
            true => Ok(()),
            false => Err(format!("{task} needs dead, wrapping or open edges, and this world is a {self}")),
        }
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new(Size::DEFAULT, Edges::Dead)
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, rows) = (self.columns.unwrap_or(0), self.rows.unwrap_or(0));
        match (self.edges, self.seam.sides) {
            (Edges::Open, _) => f.write_str("open plane"),
            (Edges::Wrap, _) => write!(f, "{columns}x{rows}, wrapping edges"),
            (Edges::Dead, _) => write!(f, "{columns}x{rows}, dead edges"),
            (Edges::Strip | Edges::Tube, SidePair::TopAndBottom) => write!(f, "{} {rows} high", self.edges),
            (Edges::Strip | Edges::Tube, SidePair::LeftAndRight) => {
                write!(f, "{} {columns} wide", self.edges)
            }
            (Edges::Shifted, _) => write!(f, "{columns}x{rows} torus, shifted by {}", self.seam.shift),
            (Edges::Klein, _) => write!(f, "{columns}x{rows} Klein bottle"),
            (Edges::Cross, _) => write!(f, "{columns}x{rows} cross-surface"),
            (Edges::Sphere, _) => write!(f, "{columns}x{rows} sphere"),
        }
    }
}
