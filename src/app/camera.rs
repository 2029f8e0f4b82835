//! Converts between squares and points on the screen. A position is a whole square plus a fraction of
//! one, so it is as exact at 2^60 as at the origin.

use egui::{Pos2, Rect, Vec2, pos2};

use crate::engine::Biosphere;
use crate::life::{Lattice, Place, Region};

/// The limits of a square's width in points. At the smallest, the whole plane is a few hundred wide.
const SMALLEST_SQUARE: f64 = 1.0 / (1u64 << 55) as f64;
const LARGEST_SQUARE: f64 = 240.0;
/// Fitting a tiny pattern does not make its squares wider than this.
const LARGEST_FITTED_SQUARE: f64 = 120.0;
/// The least number of empty squares shown around a pattern on the open plane.
const MIN_PLANE_MARGIN: u64 = 8;

/// How the rows of a lattice lie on the screen, in widths of a square.
#[derive(Clone, Copy, Debug, PartialEq)]
struct RowLayout {
    /// How far each row lies to the right of the one above.
    shift: f64,
    height: f64,
}

impl RowLayout {
    const SQUARES: Self = Self { shift: 0.0, height: 1.0 };
    const HEXAGONS: Self = Self { shift: -0.5, height: 0.866 };

    fn to_screen(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        [columns + self.shift * rows, rows * self.height]
    }

    fn to_squares(self, [across, down]: [f64; 2]) -> [f64; 2] {
        [across - self.shift * down / self.height, down / self.height]
    }

    /// The width and the height of `region`. The points of hexagons stick out of their rows.
    fn extent(self, region: Region) -> [f64; 2] {
        let overhang = if self == Self::HEXAGONS { 1.0 / 3.0 } else { 0.0 };
        let [columns, rows] = [region.columns(), region.rows()].map(|squares| squares as f64 + overhang);
        [columns + self.shift.abs() * rows, rows * self.height]
    }
}

/// The room on the screen for one board.
///
/// A panel that opens makes `rect` smaller, but leaves the rest as it is, so the board does not move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    /// Where squares are drawn.
    pub rect: Rect,
    /// The part of it that no panel can cover. A fitted region stays within this.
    pub frame: Rect,
    /// The point on which the camera is centered.
    pub middle: Pos2,
    pub lattice: Lattice,
}

impl From<Rect> for Viewport {
    fn from(rect: Rect) -> Self {
        Self { rect, frame: rect, middle: rect.center(), lattice: Lattice::Squares }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Camera {
    /// Shows this region as large as fits, whatever room there is.
    Fit(Region),
    /// Centers the view on the square `center`, at the fractions `within` of its width and height.
    /// A square is `zoom` points wide.
    Free { center: Place, within: [f64; 2], zoom: f64 },
}

impl Camera {
    /// The whole board, or the pattern with room to grow.
    pub fn fitting(biosphere: &Biosphere) -> Self {
        match biosphere.world().size() {
            Some(size) => Self::Fit(size.region()),
            None => {
                let bounds = biosphere.bounds().unwrap_or(Region::of(Place::default()));
                Self::around(biosphere.world().filled_by(bounds))
            }
        }
    }

    pub fn around(region: Region) -> Self {
        let margin = (region.columns().max(region.rows()) / 16).max(MIN_PLANE_MARGIN).cast_signed();
        Self::Fit(region.grown(margin).intersection(Region::PLANE).unwrap_or(Region::PLANE))
    }

    pub fn project(self, viewport: impl Into<Viewport>, pixels_per_point: f32) -> Projection {
        let Viewport { rect, frame, middle, lattice } = viewport.into();
        let layout = if lattice == Lattice::Hexagons { RowLayout::HEXAGONS } else { RowLayout::SQUARES };
        let [rect, frame] =
            [rect, frame].map(|rect| Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.0))));
        let zoom = match self {
            Self::Free { zoom, .. } => zoom,
            Self::Fit(region) => {
                let [width, height] = layout.extent(region);
                (f64::from(frame.width()) / width)
                    .min(f64::from(frame.height()) / height)
                    .min(LARGEST_FITTED_SQUARE)
            }
        };
        let zoom = zoom.clamp(SMALLEST_SQUARE, LARGEST_SQUARE);
        // All squares look the same size if each is a whole number of pixels, or a half or a quarter of one.
        // Farther out nobody can tell single squares apart, so the size is not rounded.
        let wanted = zoom * f64::from(pixels_per_point);
        let scale = (-wanted.log2()).ceil().max(0.0) as u32;
        let pixels = match scale {
            0 => wanted.floor(),
            1 | 2 => 0.5f64.powi(scale as i32),
            _ => wanted,
        };
        let square = pixels / f64::from(pixels_per_point);
        let (center, within) = match self {
            Self::Free { center, within, .. } => (center, within),
            Self::Fit(region) => {
                // The region is as near the middle as it can be without leaving the frame.
                let [columns, rows] = layout.to_squares([0, 1].map(|axis| {
                    let spare =
                        (f64::from(frame.size()[axis]) - layout.extent(region)[axis] * square).max(0.0) / 2.0;
                    let off_center = f64::from(middle[axis] - frame.center()[axis]);
                    (off_center - off_center.clamp(-spare, spare)) / square
                }));
                let (center, Region { left, top, right, bottom }) = (region.center(), region);
                let within = |first: i64, last: i64, center: i64| {
                    ((first - center) + (last - center) + 1) as f64 / 2.0
                };
                (
                    center,
                    [within(left, right, center.column) + columns, within(top, bottom, center.row) + rows],
                )
            }
        };
        Projection { rect, frame, middle, layout, center, within, zoom, square, scale, pixels_per_point }
    }
}

/// How a camera maps squares onto one rectangle of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    pub rect: Rect,
    frame: Rect,
    pub middle: Pos2,
    layout: RowLayout,
    center: Place,
    within: [f64; 2],
    zoom: f64,
    /// A square's width in points.
    pub square: f64,
    /// A dot of the picture covers `2^scale` squares a side, and at least one pixel.
    pub scale: u32,
    pub pixels_per_point: f32,
}

impl Projection {
    /// How another camera would show the same room.
    pub fn with_camera(&self, camera: Camera) -> Self {
        let lattice = if self.has_hexagons() { Lattice::Hexagons } else { Lattice::Squares };
        camera.project(
            Viewport { rect: self.rect, frame: self.frame, middle: self.middle, lattice },
            self.pixels_per_point,
        )
    }

    /// Whether the squares are drawn as hexagons, so that a region is a parallelogram.
    pub fn has_hexagons(&self) -> bool {
        self.layout == RowLayout::HEXAGONS
    }

    /// The top left corner of a square, on a whole pixel. A distant square is clamped to a point off the
    /// screen.
    pub fn screen_from_world(&self, place: Place) -> Pos2 {
        self.point_in(place, [0.0; 2])
    }

    /// The point that lies so many columns and rows from the top left corner of a square.
    pub fn point_in(&self, place: Place, [columns, rows]: [f64; 2]) -> Pos2 {
        let distance = |square: i64, center: i64| (i128::from(square) - i128::from(center)) as f64;
        let squares = [
            distance(place.column, self.center.column) + columns,
            distance(place.row, self.center.row) + rows,
        ];
        let [x, y] = [0, 1].map(|axis| {
            (self.anchor(axis) + self.layout.to_screen(squares)[axis] * self.square).clamp(-1e5, 1e5) as f32
        });
        pos2(x, y)
    }

    pub fn world_from_screen(&self, position: Pos2) -> Place {
        let [columns, rows] = self.squares_from_center(position);
        let place = self.center.offset(rows.floor() as i64, columns.floor() as i64);
        // A hexagon is what lies nearest to its center.
        let reach = i64::from(self.has_hexagons() && self.scale == 0);
        let distance = |place: &Place| self.point_in(*place, [0.5; 2]).distance_sq(position);
        let near = Region::of(place).grown(reach).places();
        Region::PLANE.clamp(near.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(place))
    }

    /// The smallest rectangle that holds `region`.
    pub fn rect_of(&self, region: Region) -> Rect {
        Rect::from_points(&self.corners_of(region))
    }

    /// The corners of `region`, clockwise from the top left.
    pub fn corners_of(&self, region: Region) -> [Pos2; 4] {
        self.corners_around(region, 0.0)
    }

    /// The corners of a frame around the part of `region` that is in view or just outside it.
    pub fn frame_of(&self, region: Region) -> Option<[Pos2; 4]> {
        let near = self.visible().grown((24.0 / self.square).ceil() as i64);
        Some(
            self.corners_around(
                region.intersection(near)?,
                if self.has_hexagons() { 1.0 / 6.0 } else { 0.0 },
            ),
        )
    }

    fn corners_around(&self, Region { left, top, right, bottom }: Region, margin: f64) -> [Pos2; 4] {
        let (before, after) = (-margin, 1.0 + margin);
        [
            (top, left, [before, before]),
            (top, right, [after, before]),
            (bottom, right, [after, after]),
            (bottom, left, [before, after]),
        ]
        .map(|(row, column, within)| self.point_in(Place::new(row, column), within))
    }

    /// For a hexagon, the square that has its center and its width.
    pub fn rect_of_square(&self, place: Place) -> Rect {
        let size = Vec2::splat(self.square as f32);
        match self.has_hexagons() {
            true => Rect::from_center_size(self.point_in(place, [0.5; 2]), size),
            false => Rect::from_min_size(self.screen_from_world(place), size),
        }
    }

    pub fn visible(&self) -> Region {
        let rect = Rect { max: self.rect.max - Vec2::splat(0.01), ..self.rect };
        let between = |a, b| Region::between(self.world_from_screen(a), self.world_from_screen(b));
        let visible = between(rect.min, rect.max).union(between(rect.right_top(), rect.left_bottom()));
        visible.grown(self.has_hexagons().into()).intersection(Region::PLANE).unwrap_or(visible)
    }

    /// The camera that moves the picture by `delta` points.
    pub fn panned(&self, delta: Vec2) -> Camera {
        let moved = |axis: usize| self.within[axis] - self.in_squares(delta, self.square)[axis];
        self.looking_at([moved(0), moved(1)], self.zoom)
    }

    /// The camera that zooms by `factor` and keeps the square at `fixed` in its place.
    pub fn zoomed(&self, factor: f64, fixed: Pos2) -> Camera {
        let zoom = (self.zoom * factor).clamp(SMALLEST_SQUARE, LARGEST_SQUARE);
        let square = self.with_camera(self.looking_at(self.within, zoom)).square;
        let (held, offset) = (self.squares_from_center(fixed), fixed - self.middle);
        self.looking_at([0, 1].map(|axis| held[axis] - self.in_squares(offset, square)[axis]), zoom)
    }

    pub fn centered_on(&self, center: Place) -> Camera {
        Camera::Free { center, within: [0.5; 2], zoom: self.zoom }
    }

    /// Where the center square's corner is on the screen along one axis.
    fn anchor(&self, axis: usize) -> f64 {
        let pixels_per_point = f64::from(self.pixels_per_point);
        let exact = f64::from(self.middle[axis]) - self.layout.to_screen(self.within)[axis] * self.square;
        (exact * pixels_per_point).round() / pixels_per_point
    }

    fn squares_from_center(&self, position: Pos2) -> [f64; 2] {
        self.layout
            .to_squares([0, 1].map(|axis| (f64::from(position[axis]) - self.anchor(axis)) / self.square))
    }

    /// The columns and rows that `points` cover, if a square is `square` points wide.
    fn in_squares(&self, points: Vec2, square: f64) -> [f64; 2] {
        self.layout.to_squares([points.x, points.y].map(|along| f64::from(along) / square))
    }

    fn looking_at(&self, [columns, rows]: [f64; 2], zoom: f64) -> Camera {
        let center = Region::PLANE.clamp(self.center.offset(rows.floor() as i64, columns.floor() as i64));
        Camera::Free { center, within: [columns - columns.floor(), rows - rows.floor()], zoom }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Rect = Rect { min: pos2(30.0, 50.0), max: pos2(931.0, 650.0) };

    #[test]
    fn squares_far_from_the_origin_are_hit_exactly() {
        let far = Place::new((1 << 61) + 3, -(1 << 61) - 7);
        let projection = Camera::around(Region::of(far)).project(SCREEN, 1.5);
        for place in Region::of(far).grown(5).places() {
            assert_eq!(projection.world_from_screen(projection.rect_of_square(place).center()), place);
        }
    }

    #[test]
    fn hexagons_are_hit_where_they_are_drawn_and_have_six_neighbors_equally_far() {
        let region = Region::between(Place::new(0, 0), Place::new(8, 11));
        let projection =
            Camera::Fit(region).project(Viewport { lattice: Lattice::Hexagons, ..SCREEN.into() }, 1.0);
        let center = |place| projection.rect_of_square(place).center();
        for place in region.places() {
            assert!(
                SCREEN.contains_rect(projection.rect_of_square(place))
                    && projection.visible().contains(place)
            );
            for way in crate::life::NeighborSet::HEXAGONAL.ways() {
                let neighbor = center(place.offset(way.rows, way.columns));
                assert!((center(place).distance(neighbor) - projection.square as f32).abs() < 0.1);
                assert_eq!(projection.world_from_screen(center(place).lerp(neighbor, 0.48)), place);
            }
        }
        let (pointer, delta) = (center(Place::new(2, 3)), Vec2::new(70.0, -90.0));
        assert_eq!(
            projection.with_camera(projection.panned(delta)).world_from_screen(pointer + delta),
            Place::new(2, 3)
        );
        assert_eq!(
            projection.with_camera(projection.zoomed(2.5, pointer)).world_from_screen(pointer),
            Place::new(2, 3)
        );
    }

    #[test]
    fn zooming_keeps_the_square_under_the_pointer() {
        let pointer = pos2(200.0, 300.0);
        let mut projection =
            Camera::Fit(Region::between(Place::new(0, 0), Place::new(99, 99))).project(SCREEN, 1.0);
        let held = projection.world_from_screen(pointer);
        for _ in 0..12 {
            projection = projection.zoomed(1.3, pointer).project(SCREEN, 1.0);
            assert_eq!(projection.world_from_screen(pointer), held);
        }
    }

    #[test]
    fn any_region_fits_up_to_the_whole_plane() {
        for side in [3, 9, 700, 1_000_000_000_000, 1 << 61] {
            let region = Region::between(Place::new(-side, -side), Place::new(side, side));
            let rect = Camera::Fit(region).project(SCREEN, 1.0).rect_of(region);
            assert!(SCREEN.expand(1.0).contains_rect(rect) && rect.height() > 340.0, "{side}: {rect:?}");
        }
        let farthest = Camera::Fit(Region::PLANE).project(SCREEN, 1.0).zoomed(1e-9, SCREEN.center());
        assert_eq!(farthest.project(SCREEN, 1.0).visible(), Region::PLANE);
    }
}
