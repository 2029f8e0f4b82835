//! Draws a worksheet's page.

use super::shapes::{Anchor, BLACK, Gray, PAGE, Point, Shape, Text, WHITE};
use super::{GRIDS_TOP, GUTTER, LABEL_WIDTH, MARGIN, Page, TITLE_HEIGHT, Worksheet, grid_size};
use crate::life::{Critter, Edges, Forecast, LifeLike, counted, listed};

const GRID_LINE: Gray = 0x55;
const REGULAR_FILL: Gray = 0xd4;

impl Worksheet {
    pub fn draw(&self, page: Page) -> Vec<Shape> {
        let mut shapes = self.heading(page);
        let (grid_width, grid_height) = grid_size(self.region, self.square);
        let pitch = (LABEL_WIDTH + grid_width + GUTTER, TITLE_HEIGHT + grid_height + GUTTER);
        let used = self.across.min(self.boards.len()) as f32 * pitch.0 - GUTTER;
        for index in 0..self.boards.len() {
            let left = (PAGE.0 - used) / 2.0 + LABEL_WIDTH + (index % self.across) as f32 * pitch.0;
            let top = GRIDS_TOP + TITLE_HEIGHT + (index / self.across) as f32 * pitch.1;
            self.grid(&mut shapes, (left, top), page, index);
        }
        shapes
    }

    fn heading(&self, page: Page) -> Vec<Shape> {
        let first = &self.boards[0];
        let corner = match (page, &self.student) {
            (Page::Questions, None) => "Name: ______________________________".to_owned(),
            (Page::Questions, Some(student)) => format!("For {student}"),
            (Page::Answers, None) => "Answer key".to_owned(),
            (Page::Answers, Some(student)) => format!("Answer key for {student}"),
        };
        let task = match page {
            Page::Questions => {
                "Draw each generation from the one before. All births and deaths happen at once."
            }
            Page::Answers => "Each number is the count that decides its square in the next generation.",
        };
        let edges = match first.world().edges() {
            Edges::Dead => "Nothing lives outside the grid.",
            Edges::Wrap => {
                "Opposite edges touch: the top row is next to the bottom row, and left is next to right."
            }
            // A worksheet is refused for all other edges.
            _ => "The grid is part of a plane that goes on in every direction.",
        };
        let survival = match counts(self.rule, LifeLike::lets_survive) {
            Some(counts) => {
                format!("A critter with {counts} of its 8 neighbors alive survives. Any other dies.")
            }
            None => "Every critter dies.".to_owned(),
        };
        let birth = match counts(self.rule, LifeLike::gives_birth) {
            Some(counts) => {
                format!("On an empty square with exactly {counts} live neighbors, a critter is born.")
            }
            None => "No critter is ever born.".to_owned(),
        };
        let mut lines = vec![task, &survival, &birth, edges];
        if first.population().fertile() > 0 {
            let fertile = "A fertile critter (!) counts as two for a birth, but as one for survival. Newborns are regular (*).";
            lines.insert(3, fertile);
        }

        let top = [
            Text::new(&self.title, (MARGIN, 20.0), 6.0).bold(),
            Text::new(corner, (MARGIN, 28.0), 4.0),
            Text::new(format!("{}, {}", first.rule(), first.world()), (PAGE.0 - MARGIN, 28.0), 3.4)
                .anchored(Anchor::End),
        ];
        let rules = (0_u8..)
            .zip(lines)
            .map(|(index, line)| Text::new(line, (MARGIN, 37.0 + 5.0 * f32::from(index)), 3.5));
        top.into_iter().chain(rules).map(Shape::from).collect()
    }

    fn grid(&self, shapes: &mut Vec<Shape>, (left, top): Point, page: Page, index: usize) {
        let (board, size, region) = (&self.boards[index], self.square, self.region);
        let (width, height) = grid_size(region, size);
        let (right, bottom) = (left + width, top + height);
        let (x, y) = (|columns: f32| left + columns * size, |rows: f32| top + rows * size);
        let mut title = format!("Generation {}", board.generation());
        if page == Page::Answers {
            title = format!("{title}: {}", counted(board.population().total(), "critter"));
        }
        shapes.push(
            Text::new(&title, (left, top - 6.0), (1.7 * width / title.len() as f32).clamp(2.0, 3.8))
                .bold()
                .into(),
        );

        let number_size = (size * 0.5).min(2.8);
        for column in 0..region.columns() {
            shapes.push(
                Text::new(column, (x(column as f32 + 0.5), top - 1.3), number_size)
                    .anchored(Anchor::Middle)
                    .into(),
            );
        }
        for row in 0..region.rows() {
            let at = (left - 1.3, y(row as f32 + 0.5) + number_size * 0.35);
            shapes.push(Text::new(row, at, number_size).anchored(Anchor::End).into());
        }
        for forecast in board.patch(region).forecasts().filter(|_| page == Page::Answers || index == 0) {
            let corner = (
                x((forecast.place.column - region.left) as f32),
                y((forecast.place.row - region.top) as f32),
            );
            square(shapes, corner, size, forecast, page == Page::Answers && index + 1 < self.boards.len());
        }

        let down = |x: f32| [(x, top), (x, bottom)];
        let along = |y: f32| [(left, y), (right, y)];
        let inner = (1..region.columns())
            .map(|column| down(x(column as f32)))
            .chain((1..region.rows()).map(|row| along(y(row as f32))));
        shapes.push(Shape::Lines { ends: inner.collect(), width: 0.15, gray: GRID_LINE });
        shapes.push(Shape::Lines {
            ends: vec![down(left), down(right), along(top), along(bottom)],
            width: 0.45,
            gray: BLACK,
        });
    }
}

/// A regular critter is gray with a star and a fertile one black with a white mark, so a photocopy keeps them apart.
fn square(shapes: &mut Vec<Shape>, (left, top): Point, size: f32, forecast: Forecast, with_count: bool) {
    let ink = if forecast.state.critter() == Some(Critter::Fertile) { WHITE } else { BLACK };
    if let Some(critter) = forecast.state.critter() {
        let (fill, strokes): (Gray, &[[Point; 2]]) = match critter {
            Critter::Fertile => (BLACK, &[[(0.0, -1.0), (0.0, 0.35)], [(0.0, 0.95), (0.0, 1.0)]]),
            _ => (
                REGULAR_FILL,
                &[[(0.0, -1.0), (0.0, 1.0)], [(-0.87, -0.5), (0.87, 0.5)], [(-0.87, 0.5), (0.87, -0.5)]],
            ),
        };
        let (center, scale) = if with_count { (0.33 * size, 0.18 * size) } else { (0.5 * size, 0.27 * size) };
        let placed = |(x, y): Point| (left + center + x * scale, top + center + y * scale);
        shapes.push(Shape::Square { corner: (left, top), side: size, gray: fill });
        shapes.push(Shape::Lines {
            ends: strokes.iter().map(|ends| ends.map(placed)).collect(),
            width: 0.38 * scale,
            gray: ink,
        });
    }
    if let Some(count) = forecast.deciding_count().filter(|_| with_count && !forecast.is_blank()) {
        let text =
            Text::new(count, (left + size * 0.92, top + size * 0.9), size * 0.46).anchored(Anchor::End);
        shapes.push(Text { is_bold: !forecast.next().is_empty(), gray: ink, ..text }.into());
    }
}

/// The neighbor counts for which `holds` is true, such as `2 or 3`.
fn counts(rule: LifeLike, holds: fn(LifeLike, u8) -> bool) -> Option<String> {
    Some(listed((0..=8).filter(|&count| holds(rule, count)), "or")).filter(|counts| !counts.is_empty())
}
