//! Pictures and tables made from a biosphere.

mod animation;
mod generations;
mod glyphs;
mod image;
mod lzw;
mod palette;
mod picture;
mod sprite;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use animation::{
    DEFAULT_FRAMES_PER_SECOND, MAX_FRAMES_PER_SECOND, MAX_GIF_STEPS, gif_size, rate_rounding, write_gif,
};
pub(crate) use generations::GenerationRange;
pub(crate) use glyphs::{FONT, FONT_FILE};
pub(crate) use image::{png_size, write_png};
pub(crate) use palette::PictureTheme;
pub(crate) use picture::PictureStyle;
pub(crate) use table::{csv_size, write_csv};
