//! A page to work out the next generations by hand, and its answer key. Both print in black and white.

mod drawing;
mod pdf;
pub(crate) mod shapes;
mod svg;
#[cfg(test)]
mod tests;
mod variants;

pub(crate) use pdf::{font_notice, pdf};
use shapes::{PAGE, Shape};
pub(crate) use svg::svg;
pub(crate) use variants::{MAX_VARIANTS, Variants};

use crate::engine::Biosphere;
use crate::life::{Edges, Halt, LifeLike, NeedsLifeLike, Place, Region};

const MARGIN: f32 = 15.0;
/// Where the grids begin, below the title and the rules.
const GRIDS_TOP: f32 = 62.0;
/// The room above each grid for its title and column numbers.
const TITLE_HEIGHT: f32 = 12.0;
/// The room to the left of each grid for its row numbers.
const LABEL_WIDTH: f32 = 6.0;
/// The room between two grids.
const GUTTER: f32 = 5.0;
/// A square smaller than this cannot be written in.
const MIN_SQUARE: f32 = 3.5;
const MAX_SQUARE: f32 = 12.0;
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
    #[error("variants need a list of 1 to {MAX_VARIANTS} students, with a name on each line")]
    Students,
    #[error("the board has too few critters to give each student a different start")]
    TooFewVariants,
    #[error("{0}")]
    World(String),
    #[error(transparent)]
    Rule(#[from] NeedsLifeLike),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// A biosphere and its next few generations, laid out on a page.
pub(crate) struct Worksheet {
    title: String,
    /// Whose variant it is, if it is one.
    student: Option<String>,
    rule: LifeLike,
    boards: Vec<Biosphere>,
    /// The squares that each grid shows.
    region: Region,
    /// How many grids stand side by side.
    across: usize,
    /// The side of a square in millimeters.
    square: f32,
}

impl Worksheet {
    /// `name` is the pattern's, if it has one.
    pub fn new(biosphere: &Biosphere, name: Option<&str>, generations: u32) -> Result<Self, WorksheetError> {
        if !(1..=MAX_GENERATIONS).contains(&generations) {
            return Err(WorksheetError::Generations);
        }
        let rule = biosphere.rule().life_like_for("a worksheet")?;
        biosphere.world().check_plain_for("a worksheet").map_err(WorksheetError::World)?;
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
        let title = shortened(name.map(str::trim).filter(|name| !name.is_empty()).unwrap_or("Game of Life"));
        Ok(Self { title, student: None, rule, boards, region, across, square })
    }

    /// The `page` of the worksheet for `biosphere` itself, or else of one for each of the `variants`. There is at least one.
    pub fn pages(
        biosphere: &Biosphere,
        name: Option<&str>,
        generations: u32,
        variants: Option<&Variants>,
        page: Page,
    ) -> Result<Vec<Vec<Shape>>, WorksheetError> {
        let biosphere = &biosphere.unmarked_unless_walled();
        let model = Self::new(biosphere, name, generations)?;
        let Some(variants) = variants else { return Ok(vec![model.draw(page)]) };
        let sheet = |(start, student): (Biosphere, &String)| {
            Ok(Self { student: Some(shortened(student)), ..Self::new(&start, name, generations)? }.draw(page))
        };
        variants.starts(biosphere, generations)?.into_iter().zip(&variants.names).map(sheet).collect()
    }
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(MAX_TITLE).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn grid_size(region: Region, square: f32) -> (f32, f32) {
    (region.columns() as f32 * square, region.rows() as f32 * square)
}

/// How many grids go side by side for the largest squares, and the size of those.
fn arrange(region: Region, grids: u32) -> Result<(usize, f32), WorksheetError> {
    let (columns, rows) = grid_size(region, 1.0);
    let square = |across: u32| {
        let width = (PAGE.0 - 2.0 * MARGIN + GUTTER) / across as f32 - LABEL_WIDTH - GUTTER;
        let height =
            (PAGE.1 - MARGIN - GRIDS_TOP + GUTTER) / grids.div_ceil(across) as f32 - TITLE_HEIGHT - GUTTER;
        (across as usize, (width / columns).min(height / rows).min(MAX_SQUARE))
    };
    let best = (1..=grids.min(4)).map(square).max_by(|a, b| a.1.total_cmp(&b.1));
    let too_large = WorksheetError::TooLarge { grids, columns: region.columns(), rows: region.rows() };
    best.filter(|&(_, square)| square >= MIN_SQUARE).ok_or(too_large)
}
