use egui::Color32;

use crate::app::camera::Projection;
use crate::app::settings::Settings;
use crate::app::theme::Palette;
use crate::engine::Biosphere;
use crate::life::{Critter, Place, Region};

/// The number of shown steps after which a critter counts as old, and a trail is gone.
/// It is also the mask for the age in a square's byte.
const MAX_AGE: u8 = 15;
const ALIVE: u8 = 0x80;
const FERTILE: u8 = 0x40;

/// How long each visible square has been alive or dead, counted in the steps that were shown.
///
/// Age is tracked here and not in the engines, so it does not slow them, and it is the same for both.
#[derive(Default)]
pub(super) struct AgeTracker {
    seen: Option<(Biosphere, Region)>,
    /// A byte for each square: the flags `ALIVE` and `FERTILE`, and a critter's age or a trail's
    /// remaining steps.
    marks: Vec<u8>,
}

/// Colors the tracked squares by age, with trails, or both, as the user has chosen.
#[derive(Clone, Copy)]
pub(super) struct AgeColors<'a> {
    marks: &'a [u8],
    region: Region,
    pub ages: bool,
    pub trails: bool,
}

impl AgeTracker {
    pub fn colors_for(
        &mut self,
        biosphere: &Biosphere,
        projection: &Projection,
        settings: &Settings,
    ) -> Option<AgeColors<'_>> {
        let region = projection
            .visible()
            .intersection(biosphere.world().region())
            .filter(|_| projection.scale == 0)?;
        if !self.seen.as_ref().is_some_and(|(seen, before)| seen.is_clone_of(biosphere) && *before == region)
        {
            self.update(biosphere, region);
        }
        Some(AgeColors { marks: &self.marks, region, ages: settings.ages, trails: settings.trails })
    }

    fn update(&mut self, biosphere: &Biosphere, region: Region) {
        let before = self.seen.replace((biosphere.clone(), region));
        // After a jump back, or in another world, nothing is known: every critter counts as old.
        let before = before.filter(|(seen, _)| {
            seen.generation() <= biosphere.generation() && seen.world() == biosphere.world()
        });
        let has_stepped = before.as_ref().is_some_and(|(seen, _)| seen.generation() < biosphere.generation());
        let mut marks = vec![0; region.area() as usize];
        if let Some((before, common)) =
            before.and_then(|(_, before)| Some((before, before.intersection(region)?)))
        {
            for row in common.top..=common.bottom {
                let (first, length) = (Place::new(row, common.left), common.columns() as usize);
                marks[index_in(region, first)..][..length]
                    .copy_from_slice(&self.marks[index_in(before, first)..][..length]);
            }
        }
        let next = [None, Some(Critter::Regular), Some(Critter::Fertile)].map(|critter| {
            std::array::from_fn::<u8, 256, _>(|mark| next_mark(mark as u8, critter, has_stepped))
        });
        for (mark, shade) in marks.iter_mut().zip(biosphere.raster(region, 0).shades) {
            *mark = next[shade.critter().map_or(0, |critter| 1 + usize::from(critter == Critter::Fertile))]
                [usize::from(*mark)];
        }
        self.marks = marks;
    }
}

fn index_in(region: Region, place: Place) -> usize {
    (place.row.abs_diff(region.top) * region.columns() + place.column.abs_diff(region.left)) as usize
}

fn next_mark(mark: u8, critter: Option<Critter>, has_stepped: bool) -> u8 {
    let (was_alive, count, steps) = (mark & ALIVE != 0, mark & MAX_AGE, u8::from(has_stepped));
    match critter {
        Some(critter) => {
            let age = if was_alive {
                count + steps
            } else if has_stepped {
                0
            } else {
                MAX_AGE
            };
            ALIVE | if critter == Critter::Fertile { FERTILE } else { 0 } | age.min(MAX_AGE)
        }
        None if was_alive && has_stepped => MAX_AGE,
        None if was_alive => 0,
        None => count.saturating_sub(steps),
    }
}

impl AgeColors<'_> {
    pub fn color_at(&self, place: Place, palette: &Palette) -> Color32 {
        self.color(self.marks[index_in(self.region, place)], palette)
    }

    /// The colors of the visible squares, in reading order.
    pub fn colors(&self, palette: &Palette) -> Vec<Color32> {
        let table: [Color32; 256] = std::array::from_fn(|mark| self.color(mark as u8, palette));
        self.marks.iter().map(|&mark| table[usize::from(mark)]).collect()
    }

    fn color(&self, mark: u8, palette: &Palette) -> Color32 {
        let share = f32::from(mark & MAX_AGE) / f32::from(MAX_AGE);
        let kind = if mark & FERTILE == 0 { Critter::Regular } else { Critter::Fertile };
        match mark & ALIVE != 0 {
            true if self.ages => palette.aged(kind, share.sqrt()),
            true => palette.critter(kind),
            false if self.trails => palette.trail(share * share),
            false => Color32::TRANSPARENT,
        }
    }
}
