use std::io::{self, Cursor, Write};

use super::*;
use crate::engine::{Biosphere, StepOptions};
use crate::files::WriteError;
use crate::files::library::named;
use crate::life::{Critter, Place, Progress, Region, Rule, State, World, plain};

fn generations(start: Biosphere, steps: u64) -> GenerationRange {
    GenerationRange { start, steps, options: StepOptions::default() }
}

fn written(write: impl FnOnce(&mut dyn Write, &Progress) -> Result<(), WriteError>) -> Vec<u8> {
    let (mut bytes, progress) = (Vec::new(), Progress::default());
    write(&mut bytes, &progress).unwrap();
    assert_eq!(progress.fraction(), Some(1.0));
    bytes
}

/// A decoded picture.
struct Pixels {
    width: usize,
    colors: Vec<[u8; 3]>,
}

impl Pixels {
    fn of_png(biosphere: &Biosphere, region: Option<Region>, style: PictureStyle) -> Self {
        let bytes = written(|out, progress| write_png(biosphere, region, style, out, progress));
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut buffer).unwrap();
        let layout = png_size(biosphere, region, style).unwrap();
        assert_eq!((frame.width, frame.height), (layout.width, layout.height));
        Self { width: frame.width as usize, colors: buffer.as_chunks().0.to_vec() }
    }

    fn of_gif(generations: &GenerationRange, style: PictureStyle) -> Vec<Self> {
        let bytes = written(|out, progress| write_gif(generations, None, style, 10, out, progress));
        let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
        let (mut frames, width) = (Vec::new(), usize::from(decoder.width()));
        // No picture has this color, so a pixel that no frame covers shows.
        let mut colors = vec![[1, 2, 3]; width * usize::from(decoder.height())];
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert_eq!((frame.delay, frame.dispose), (10, gif::DisposalMethod::Keep));
            assert_eq!(frame.buffer.len(), colors.len());
            for (color, &index) in
                colors.iter_mut().zip(&*frame.buffer).filter(|&(_, &index)| Some(index) != frame.transparent)
            {
                *color = palette[usize::from(index)];
            }
            frames.push(Self { width, colors: colors.clone() });
        }
        frames
    }

    /// The pixels of one square.
    fn square(&self, row: usize, column: usize, side: usize) -> Vec<[u8; 3]> {
        let lines = self.colors.chunks(self.width).skip(row * side).take(side);
        lines.flat_map(|line| &line[column * side..][..side]).copied().collect()
    }

    /// The critters by the color of each square's last pixel.
    fn critters(&self, region: Region, side: usize) -> plain::Critters {
        let critter = |place: Place| {
            let (row, column) = ((place.row - region.top) as usize, (place.column - region.left) as usize);
            match self.square(row, column, side)[side * side - 1] {
                [0x00, 0x72, 0xB2] => Some((place, Critter::Regular.into())),
                [0xE6, 0x9F, 0x00] => Some((place, Critter::Fertile.into())),
                _ => None,
            }
        };
        region.places().filter_map(critter).collect()
    }
}

#[test]
fn a_png_shows_each_critter_of_its_region() {
    let soup = plain::soup(Region { left: -40, top: -70, right: 40, bottom: 70 }, 0.4, 0.3, 1);
    let biosphere = Biosphere::from_critters(World::OPEN, Rule::LIFE, soup).unwrap();
    let region = Region { left: -9, top: -66, right: 45, bottom: 68 };
    for (side, grid, counts) in [(1, true, false), (5, true, false), (5, false, false), (16, true, true)] {
        let pixels = Pixels::of_png(
            &biosphere,
            Some(region),
            PictureStyle { cell_size: Some(side), grid, counts, ..PictureStyle::default() },
        );
        assert_eq!(pixels.width as u32, 55 * side + u32::from(grid && side > 1));
        assert_eq!(pixels.critters(region, side as usize), biosphere.cropped(region).critters());
    }
}

#[test]
fn squares_look_alike_exactly_when_their_kind_and_count_agree() {
    let world = World::board(14, 14, crate::life::Edges::Wrap).unwrap();
    let biosphere =
        Biosphere::from_critters(world, Rule::LIFE, plain::soup(world.region(), 0.5, 0.5, 2)).unwrap();
    let pixels = Pixels::of_png(
        &biosphere,
        None,
        PictureStyle { cell_size: Some(16), counts: true, ..PictureStyle::default() },
    );
    let square = |place: Place| {
        let forecast = biosphere.forecast(place);
        (
            (forecast.state, forecast.deciding_count()),
            pixels.square(place.row as usize, place.column as usize, 16),
        )
    };
    let squares: Vec<_> = world.region().places().map(square).collect();
    for (meaning, style) in &squares {
        assert!(squares.iter().all(|other| (other.0 == *meaning) == (other.1 == *style)), "{meaning:?}");
    }
}

#[test]
fn the_stages_of_dying_look_unlike_each_other_and_every_other_square() {
    let world = World::board(8, 1, crate::life::Edges::Dead).unwrap();
    let squares = (1..8).map(|state| (Place::new(0, state.into()), State(state)));
    let biosphere = Biosphere::from_critters(world, "345/2/8".parse().unwrap(), squares).unwrap();
    for (side, counts) in [(1, false), (16, false), (16, true)] {
        let pixels = Pixels::of_png(
            &biosphere,
            None,
            PictureStyle { cell_size: Some(side), grid: false, counts, ..PictureStyle::default() },
        );
        let looks: std::collections::HashSet<_> =
            (0..8).map(|column| pixels.square(0, column, side as usize)).collect();
        assert_eq!(looks.len(), 8);
    }
}

#[test]
fn the_automatic_size_is_readable() {
    let size =
        |biosphere: &Biosphere| png_size(biosphere, None, PictureStyle::default()).unwrap().to_string();
    assert_eq!(size(&named("Glider")), "241x241 pixels");
    assert_eq!(size(&named("Empty")), "481x481 pixels");
    assert_eq!(size(&Biosphere::new(World::OPEN, Rule::LIFE)), "481x481 pixels");
    let board =
        |side| Biosphere::new(World::board(side, side, crate::life::Edges::Dead).unwrap(), Rule::LIFE);
    assert_eq!(size(&board(500)), "2001x2001 pixels");
    assert_eq!(size(&board(5000)), "5000x5000 pixels");
}

/// A lone fertile critter, a lone regular one and a crowd, far apart.
fn far_apart(distance: i64) -> Biosphere {
    let mut critters = plain::soup(Region { left: 0, top: 0, right: 99, bottom: 99 }, 0.5, 0.0, 3);
    critters.extend([(Place::new(-distance, 7), State::TWO), (Place::new(5, -distance), State::ONE)]);
    Biosphere::from_critters(World::OPEN, Rule::LIFE, critters).unwrap()
}

#[test]
fn a_huge_pattern_is_scaled_down_and_keeps_its_lone_critters() {
    let (biosphere, style) = (far_apart(40_000), PictureStyle::default());
    assert_eq!(
        png_size(&biosphere, None, style).unwrap().to_string(),
        "2508x2508 pixels, each covering 16 by 16 squares"
    );
    let frames = Pixels::of_gif(&generations(biosphere.clone(), 1), style);
    assert_eq!((frames.len(), frames[1].width), (2, 1255));
    for pixels in [&Pixels::of_png(&biosphere, None, style), &frames[0]] {
        let drawn: Vec<_> =
            pixels.colors.iter().enumerate().filter(|(_, color)| **color != [0xFF; 3]).collect();
        let (first, &[red, _, blue]) = drawn[0];
        assert!(first < 2 * pixels.width && red > blue + 50, "the fertile critter is orange and at the top");
        let lone: Vec<_> = drawn.iter().filter(|(index, _)| index % pixels.width < 2).collect();
        assert!(matches!(lone[..], [&(_, &[red, _, blue])] if blue > red + 50 && red > 100), "{lone:?}");
        assert!(
            drawn.iter().any(|(_, color)| **color == [0x00, 0x72, 0xB2]),
            "the crowd is at full strength"
        );
    }
}

#[test]
fn a_scaled_picture_holds_any_region_and_nothing_outside_it() {
    let drawn = |biosphere: &Biosphere, region| {
        let pixels = Pixels::of_png(biosphere, Some(region), PictureStyle::default());
        pixels.colors.iter().filter(|&&color| color != [0xFF; 3]).count()
    };
    assert_eq!(drawn(&far_apart(1 << 61), Region::PLANE), 3);
    assert_eq!(drawn(&far_apart(1000), Region { left: 100, top: 0, right: 99_999, bottom: 99 }), 0);
}

#[test]
fn a_gif_has_a_frame_for_each_generation_and_holds_the_whole_run() {
    let glider = named("Glider");
    let frames = Pixels::of_gif(&generations(glider.clone(), 8), PictureStyle::default());
    assert_eq!(frames.len(), 9);
    let region = glider.bounds().unwrap().union(glider.advanced(8).unwrap().bounds().unwrap()).grown(1);
    for (generation, frame) in (0..).zip(frames) {
        assert_eq!(frame.width, 7 * 48 + 1);
        assert_eq!(frame.critters(region, 48), glider.advanced(generation).unwrap().critters());
    }
}

#[test]
fn a_table_counts_kinds_births_and_deaths() {
    let generations = generations(named("Fertile birth").with_generation(7), 3);
    assert_eq!(csv_size(&generations).unwrap(), 4);
    assert_eq!(
        String::from_utf8(written(|out, progress| write_csv(&generations, out, progress))).unwrap(),
        "generation,population,regular,fertile,births,deaths\n7,3,1,2,,\n8,2,2,0,2,3\n9,0,0,0,0,2\n10,0,0,0,0,0\n"
    );
}

#[test]
fn absurd_sizes_are_refused_before_anything_is_written() {
    let (glider, style, progress) = (named("Glider"), PictureStyle::default(), &Progress::default());
    let tiny_counts = PictureStyle { cell_size: Some(8), counts: true, ..style };
    let large = PictureStyle { cell_size: Some(200), ..style };
    let out = &mut Vec::new();
    for (outcome, reason) in [
        (write_png(&glider, Some(Region::PLANE), large, out, progress), "too large"),
        (
            write_png(&glider, None, PictureStyle { cell_size: Some(0), ..style }, out, progress),
            "1 to 256 pixels",
        ),
        (
            write_png(&far_apart(40_000), None, PictureStyle { counts: true, ..style }, out, progress),
            "Without counts",
        ),
        (write_png(&glider, None, tiny_counts, out, progress), "16 to 256 pixels"),
        (
            write_gif(&generations(glider.clone(), u64::MAX), None, style, 8, out, progress),
            "up to 10,000 steps",
        ),
        (
            write_gif(&generations(glider.clone(), 400), None, large, 8, out, progress),
            "401 frames would be too large",
        ),
        (write_csv(&generations(glider.clone(), 1 << 40), out, progress), "up to 1,048,574 steps"),
        (write_csv(&generations(glider.with_generation(1 << 62), 1), out, progress), "2^62"),
    ] {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
    assert!(out.is_empty());
}

#[test]
fn every_export_reports_a_cancel_and_a_full_disk() {
    let (generations, style) = (generations(named("Glider"), 3), PictureStyle::default());
    let export = |which, out: &mut dyn Write, progress: &Progress| match which {
        0 => write_png(&generations.start, None, style, out, progress),
        1 => write_gif(&generations, None, style, 8, out, progress),
        _ => write_csv(&generations, out, progress),
    };
    let canceled = Progress::default();
    canceled.cancel();
    for which in 0..3 {
        assert!(export(which, &mut io::sink(), &canceled).unwrap_err().to_string().contains("canceled"));
        let mut disk = written(|out, progress| export(which, out, progress));
        for limits in [0, disk.len() / 2, disk.len() - 1] {
            assert!(
                export(which, &mut &mut disk[..limits], &Progress::default()).is_err(),
                "{which}, {limits}"
            );
        }
    }
}
