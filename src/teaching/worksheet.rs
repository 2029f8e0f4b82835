//! A page to work out the next generations by hand, and its answer key. Both print in black and white.

use std::fmt::Write;

use crate::engine::Biosphere;
use crate::life::{Critter, Edges, Forecast, Halt, LifeLike, NeedsLifeLike, Place, Region, counted};

/// The page in millimeters: as wide as A4 and as tall as US Letter, so that it fits on both.
const PAGE: (f64, f64) = (210.0, 279.0);
const MARGIN: f64 = 15.0;
/// Where the grids begin, below the title and the rules.
const GRIDS_TOP: f64 = 62.0;
/// The room above each grid for its title and column numbers.
const TITLE_HEIGHT: f64 = 12.0;
/// The room to the left of each grid for its row numbers.
const LABEL_WIDTH: f64 = 6.0;
/// The room between two grids.
const GUTTER: f64 = 5.0;
/// A square smaller than this cannot be written in.
const MIN_SQUARE: f64 = 3.5;
const MAX_SQUARE: f64 = 12.0;
const MAX_TITLE: usize = 44;

/// The blank grids on a worksheet, unless the user asks for another number.
pub(crate) const DEFAULT_GENERATIONS: u32 = 3;
pub(crate) const MAX_GENERATIONS: u32 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    /// The current board and blank grids.
    Questions,
    /// Every board, with the counts that decide the next.
    Answers,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WorksheetError {
    #[error("a worksheet has 1 to {MAX_GENERATIONS} generations to work out")]
    Generations,
    #[error(
        "{grids} grids of {columns}x{rows} would have squares too small to write in; \
         a smaller board or fewer generations would do"
    )]
    TooLarge { grids: u32, columns: u64, rows: u64 },
    #[error(transparent)]
    Rule(#[from] NeedsLifeLike),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// A biosphere and its next few generations, laid out on a page.
pub(crate) struct Worksheet {
    title: String,
    rule: LifeLike,
    boards: Vec<Biosphere>,
    /// The squares that each grid shows.
    region: Region,
    /// How many grids stand side by side.
    across: usize,
    /// The side of a square in millimeters.
    square: f64,
}

impl Worksheet {
    /// `name` is the pattern's, if it has one.
    pub fn new(biosphere: &Biosphere, name: Option<&str>, generations: u32) -> Result<Self, WorksheetError> {
        if !(1..=MAX_GENERATIONS).contains(&generations) {
            return Err(WorksheetError::Generations);
        }
        let rule = biosphere.rule().life_like_for("a worksheet")?;
        let grids = generations + 1;
        let first = biosphere.extent().unwrap_or(Region::between(Place::default(), Place::new(7, 7)));
        // Refuses a huge pattern before stepping it.
        arrange(first, grids)?;
        let mut boards = vec![biosphere.clone()];
        for index in 0..generations as usize {
            boards.push(boards[index].advanced(1)?);
        }
        let mut region = boards.iter().filter_map(Biosphere::extent).fold(first, Region::union);
        if biosphere.world().edges() == Edges::Open {
            region = region.grown(1);
        }
        let (across, square) = arrange(region, grids)?;
        let name = name.map(str::trim).filter(|name| !name.is_empty()).unwrap_or("Game of Life");
        let mut title: String = name.chars().take(MAX_TITLE).collect();
        if title.len() < name.len() {
            title.push('…');
        }
        Ok(Self { title, rule, boards, region, across, square })
    }

    /// One page as an SVG document.
    pub fn svg(&self, page: Page) -> String {
        let mut svg = Svg::default();
        let (width, height) = PAGE;
        svg.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">"#
        ));
        svg.add(format_args!(r#"<rect width="{width}" height="{height}" fill="white"/>"#));
        self.heading(&mut svg, page);
        let (grid_width, grid_height) = grid_size(self.region, self.square);
        let used = self.across.min(self.boards.len()) as f64 * (LABEL_WIDTH + grid_width + GUTTER) - GUTTER;
        for (index, board) in self.boards.iter().enumerate() {
            let left = (width - used) / 2.0
                + LABEL_WIDTH
                + (index % self.across) as f64 * (LABEL_WIDTH + grid_width + GUTTER);
            let top = GRIDS_TOP
                + TITLE_HEIGHT
                + (index / self.across) as f64 * (TITLE_HEIGHT + grid_height + GUTTER);
            svg.add(format_args!(r#"<g transform="translate({left:.2} {top:.2})">"#));
            self.grid(&mut svg, board, page, index);
            svg.add(format_args!("</g>"));
        }
        svg.add(format_args!("</svg>"));
        svg.0
    }

    fn heading(&self, svg: &mut Svg, page: Page) {
        let first = &self.boards[0];
        svg.text((MARGIN, 20.0), 6.0, BOLD, &self.title);
        let (corner, task) = match page {
            Page::Questions => (
                "Name: ______________________________",
                "Draw each generation from the one before. All births and deaths happen at once.",
            ),
            Page::Answers => {
                ("Answer key", "Each number is the count that decides its square in the next generation.")
            }
        };
        svg.text((MARGIN, 28.0), 4.0, "", corner);
        svg.text((PAGE.0 - MARGIN, 28.0), 3.4, END, &format!("{}, {}", first.rule(), first.world()));
        let edges = match first.world().edges() {
            Edges::Dead => "Nothing lives outside the grid.",
            Edges::Wrap => {
                "Opposite edges touch: the top row is next to the bottom row, and left is next to right."
            }
            Edges::Open => "The grid is part of a plane that goes on in every direction.",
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
        for (index, line) in lines.into_iter().enumerate() {
            svg.text((MARGIN, 37.0 + 5.0 * index as f64), 3.5, "", line);
        }
    }

    fn grid(&self, svg: &mut Svg, board: &Biosphere, page: Page, index: usize) {
        let (size, region) = (self.square, self.region);
        let (width, height) = grid_size(region, size);
        let is_shown = page == Page::Answers || index == 0;
        let mut title = format!("Generation {}", board.generation());
        if page == Page::Answers {
            title = format!("{title}: {}", counted(board.population().total(), "critter"));
        }
        svg.text((0.0, -6.0), (1.7 * width / title.len() as f64).clamp(2.0, 3.8), BOLD, &title);
        let number_size = (size * 0.5).min(2.8);
        for column in 0..region.columns() {
            svg.text(((column as f64 + 0.5) * size, -1.3), number_size, MIDDLE, &column.to_string());
        }
        for row in 0..region.rows() {
            svg.text(
                (-1.3, (row as f64 + 0.5) * size + number_size * 0.35),
                number_size,
                END,
                &row.to_string(),
            );
        }
        for forecast in board.patch(region).forecasts().filter(|_| is_shown) {
            let left = (forecast.place.column - region.left) as f64 * size;
            let top = (forecast.place.row - region.top) as f64 * size;
            square(svg, (left, top), size, forecast, page == Page::Answers && index + 1 < self.boards.len());
        }
        let down = (1..region.columns()).map(|column| format!("M{:.2} 0v{height:.2}", column as f64 * size));
        let along = (1..region.rows()).map(|row| format!("M0 {:.2}h{width:.2}", row as f64 * size));
        let lines: String = down.chain(along).collect();
        svg.add(format_args!(r##"<path d="{lines}" stroke="#555" stroke-width="0.15"/>"##));
        svg.add(format_args!(
            r#"<rect width="{width:.2}" height="{height:.2}" fill="none" stroke="black" stroke-width="0.45"/>"#
        ));
    }
}

/// A regular critter is gray with a star and a fertile one black with a white mark, so a photocopy keeps them apart.
fn square(svg: &mut Svg, (left, top): (f64, f64), size: f64, forecast: Forecast, with_count: bool) {
    let ink = if forecast.state.critter() == Some(Critter::Fertile) { "white" } else { "black" };
    if let Some(critter) = forecast.state.critter() {
        let (fill, shape) = match critter {
            Critter::Fertile => ("black", "M0 -1V.35M0 .95V1"),
            _ => ("#d4d4d4", "M0 -1V1M-.87 -.5L.87 .5M-.87 .5L.87 -.5"),
        };
        let (center, scale) = if with_count { (0.33, size * 0.18) } else { (0.5, size * 0.27) };
        let (x, y) = (left + center * size, top + center * size);
        svg.add(format_args!(
            r#"<rect x="{left:.2}" y="{top:.2}" width="{size:.2}" height="{size:.2}" fill="{fill}"/>"#
        ));
        svg.add(format_args!(
            r#"<path class="{}" transform="translate({x:.2} {y:.2}) scale({scale:.2})" d="{shape}" stroke="{ink}" stroke-width=".38" stroke-linecap="round"/>"#,
            critter.name()
        ));
    }
    if let Some(count) = forecast.deciding_count().filter(|_| with_count && !forecast.is_blank()) {
        let weight = if forecast.next().is_empty() { "" } else { BOLD };
        let style = format!(r#" class="count" fill="{ink}"{END}{weight}"#);
        svg.text((left + size * 0.92, top + size * 0.9), size * 0.46, &style, &count.to_string());
    }
}

/// The neighbor counts for which `holds` is true, such as `2 or 3`.
fn counts(rule: LifeLike, holds: fn(LifeLike, u8) -> bool) -> Option<String> {
    let counts: Vec<String> =
        (0..=8).filter(|&count| holds(rule, count)).map(|count| count.to_string()).collect();
    let (last, most) = counts.split_last()?;
    Some(if most.is_empty() { last.clone() } else { format!("{} or {last}", most.join(", ")) })
}

fn grid_size(region: Region, square: f64) -> (f64, f64) {
    (region.columns() as f64 * square, region.rows() as f64 * square)
}

/// How many grids go side by side for the largest squares, and the size of those.
fn arrange(region: Region, grids: u32) -> Result<(usize, f64), WorksheetError> {
    let (columns, rows) = grid_size(region, 1.0);
    let square = |across: u32| {
        let width = (PAGE.0 - 2.0 * MARGIN + GUTTER) / f64::from(across) - LABEL_WIDTH - GUTTER;
        let height = (PAGE.1 - MARGIN - GRIDS_TOP + GUTTER) / f64::from(grids.div_ceil(across))
            - TITLE_HEIGHT
            - GUTTER;
        (across as usize, (width / columns).min(height / rows).min(MAX_SQUARE))
    };
    let best = (1..=grids.min(4)).map(square).max_by(|a, b| a.1.total_cmp(&b.1));
    let too_large = WorksheetError::TooLarge { grids, columns: region.columns(), rows: region.rows() };
    best.filter(|&(_, square)| square >= MIN_SQUARE).ok_or(too_large)
}

const BOLD: &str = r#" font-weight="bold""#;
const MIDDLE: &str = r#" text-anchor="middle""#;
const END: &str = r#" text-anchor="end""#;

#[derive(Default)]
struct Svg(String);

impl Svg {
    fn add(&mut self, element: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
    }

    fn text(&mut self, (x, y): (f64, f64), size: f64, style: &str, text: &str) {
        let is_forbidden = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
        let text =
            text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_forbidden, " ");
        self.add(format_args!(r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}"{style}>{text}</text>"#));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Rule, World, plain};

    fn sheet(world: World, picture: &str, name: &str, generations: u32) -> Result<Worksheet, WorksheetError> {
        let biosphere = Biosphere::from_critters(world, Rule::LIFE, plain::picture(picture)).unwrap();
        Worksheet::new(&biosphere, Some(name), generations)
    }

    #[test]
    fn the_questions_show_only_the_first_board_and_the_key_shows_all() {
        let sheet = sheet(World::default(), "/.*/.!/.*", "", 3).unwrap();
        let critters =
            |svg: &str| ["regular", "fertile"].map(|kind| svg.matches(&format!("class=\"{kind}\"")).count());
        let (questions, answers) = (sheet.svg(Page::Questions), sheet.svg(Page::Answers));
        assert_eq!(critters(&questions), [2, 1]);
        assert!(questions.contains("Generation 3") && !questions.contains("class=\"count\""));
        let mut expected = [0, 0];
        let mut board = plain::picture("/.*/.!/.*");
        for _ in 0..=3 {
            board
                .values()
                .for_each(|&critter| expected[usize::from(critter == Critter::Fertile.into())] += 1);
            board = plain::step(&board, World::default(), Rule::LIFE);
        }
        assert_eq!(critters(&answers), expected);
    }

    #[test]
    fn the_key_weighs_fertile_neighbors_for_empty_squares_only() {
        let svg = sheet(World::board(3, 1, Edges::Dead).unwrap(), "*!.", "", 1).unwrap().svg(Page::Answers);
        let counts = svg.lines().filter(|line| line.contains("class=\"count\""));
        assert_eq!(
            counts.filter_map(|line| line.strip_suffix("</text>")?.chars().last()).collect::<String>(),
            "112"
        );
    }

    #[test]
    fn the_open_plane_gets_room_for_every_generation() {
        let sheet = sheet(World::OPEN, "***", "", 1).unwrap();
        assert_eq!((sheet.region.columns(), sheet.region.rows()), (5, 5));
    }

    #[test]
    fn a_name_stays_text() {
        let svg = sheet(World::default(), "*", "<b>R&D</b>\u{1}", 1).unwrap().svg(Page::Questions);
        assert!(svg.contains(">&lt;b&gt;R&amp;D&lt;/b&gt; </text>"));
    }

    #[test]
    fn what_cannot_be_legible_is_refused() {
        let error = |side, generations| {
            sheet(World::board(side, side, Edges::Dead).unwrap(), "*", "", generations).err()
        };
        assert_eq!(error(20, 3), None);
        assert_eq!(error(10, MAX_GENERATIONS), None);
        assert_eq!(error(40, 3), Some(WorksheetError::TooLarge { grids: 4, columns: 40, rows: 40 }));
        assert_eq!(error(10, 0), Some(WorksheetError::Generations));
    }
}
