//! Pictures and tables made from a biosphere.

mod animation;
mod generations;
mod glyphs;
mod image;
mod lzw;
mod picture;
mod sprite;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use animation::{DEFAULT_FRAMES_PER_SECOND, gif_size, write_gif};
pub(crate) use generations::GenerationRange;
pub(crate) use image::{png_size, write_png};
pub(crate) use picture::PictureStyle;
pub(crate) use table::{csv_size, write_csv};
