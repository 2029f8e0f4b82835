//! The formats that can be written, and what each of them cannot hold.

use std::fmt;
use std::path::Path;

use super::{Notes, PatternOutput};
use crate::life::{Edges, Place, Rule, Size, State, World, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    Rle,
    Critters,
    Dashes,
    Cells,
    Life106,
    Macrocell,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Rle, Self::Critters, Self::Dashes, Self::Cells, Self::Life106, Self::Macrocell];

    pub const fn label(self) -> &'static str {
        match self {
            Self::Rle => "RLE",
            Self::Critters => "Grid of * and !",
            Self::Dashes => "Grid of X and -",
            Self::Cells => "Plaintext",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "Macrocell",
        }
    }

    /// Whether it holds every state, the rule and the world.
    pub const fn keeps_everything(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// Without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Critters | Self::Dashes => "txt",
            Self::Cells => "cells",
            Self::Life106 => "lif",
            Self::Macrocell => "mc",
        }
    }

    /// By the extension, in any letter case and before any `.gz`. For `.txt` it is [`Self::Critters`].
    pub fn for_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "life" => Some(Self::Life106),
            extension => Self::ALL.into_iter().find(|format| format.extension() == extension),
        }
    }
}

/// Something about a pattern that would not come back from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    /// So many critters in the higher states of this rule, which are all written as state 1.
    HigherStates(u128, Rule),
    /// So many squares in the higher states of History or Super, of which only the critters are written.
    Marks(u128),
    Rule(Rule),
    World(World),
    Position,
    Generation(u64),
    Notes,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::HigherStates(count, rule) => {
                let critters = counted(count, rule.higher_states().noun());
                write!(f, "{critters} (written as {})", rule.style(State::ONE).name)
            }
            Self::Marks(count) => write!(f, "the trails and marks on {}", counted(count, "square")),
            Self::Rule(rule) => write!(f, "the rule {rule}"),
            Self::World(World::OPEN) => f.write_str("the open plane (it opens as a board)"),
            Self::World(world) => write!(f, "the board ({world})"),
            Self::Position => f.write_str("the position on the plane"),
            Self::Generation(generation) => write!(f, "the generation number ({generation})"),
            Self::Notes => f.write_str("the name, author and comments"),
        }
    }
}

impl PatternOutput<'_> {
    pub fn losses(self, format: Format) -> Vec<Loss> {
        let info = self.info;
        let is_grid = match format {
            Format::Rle | Format::Macrocell => return Vec::new(),
            Format::Critters | Format::Dashes => true,
            Format::Cells | Format::Life106 => false,
        };
        let (higher, fertile) = (self.critters.counts().higher, self.fertile_count());
        // A grid of nothing but `!` reads as one of `*` and `!`, whichever it was written as.
        let is_all_fertile = self.extent().is_some_and(|extent| extent.area() == fertile);
        let is_open_ended = format == Format::Critters || format == Format::Dashes && is_all_fertile;
        let is_padded =
            |size: Size| size.columns() < Size::DEFAULT.columns() || size.rows() < Size::DEFAULT.rows();
        let keeps_world = info.world.edges() == if is_grid { Edges::Dead } else { Edges::Open }
            && !(is_open_ended && info.world.size().is_some_and(is_padded));
        let is_moved = self.extent().is_some_and(|extent| extent.top_left() != Place::default());

        [
            (higher > if is_grid { fertile } else { 0 }, Loss::HigherStates(higher, info.rule)),
            (info.rule != Rule::LIFE, Loss::Rule(info.rule)),
            (!keeps_world, Loss::World(info.world)),
            (format != Format::Life106 && is_moved, Loss::Position),
            (info.generation > 0, Loss::Generation(info.generation)),
            (format != Format::Cells && info.notes != Notes::default(), Loss::Notes),
        ]
        .into_iter()
        .filter_map(|(is_lost, loss)| is_lost.then_some(loss))
        .collect()
    }
}
