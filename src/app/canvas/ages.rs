use egui::Color32;

use crate::app::age_theme::AgeTheme;
use crate::app::camera::Projection;
use crate::app::settings::Settings;
use crate::app::theme::Palette;
use crate::engine::Biosphere;
use crate::life::{Place, Region, StateColor};

/// The number of shown steps after which a critter counts as old, and a trail is gone.
/// It is also the mask for the age in a square's byte.
const MAX_AGE: u8 = 15;
const OCCUPIED: u8 = MAX_AGE + 1;

/// How long each visible square has been occupied or empty, counted in the steps that were shown.
///
/// Age is tracked here and not in the engines, so it does not slow them, and it is the same for both.
#[derive(Default)]
pub(super) struct AgeTracker {
    seen: Option<(Biosphere, Region)>,
    /// A byte for each square: the flag `OCCUPIED`, and a critter's age or a trail's remaining steps.
    marks: Vec<u8>,
    /// Each square's state.
    states: Vec<u8>,
}

/// Colors the tracked squares by age, with trails, or both, as the user has chosen.
pub(super) struct AgeColors<'a> {
    tracker: &'a AgeTracker,
    region: Region,
    /// For each state, the color at each age.
    table: Vec<[Color32; MAX_AGE as usize + 1]>,
    pub choice: AgeChoice,
}

/// The settings that the colors follow from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct AgeChoice {
    ages: bool,
    trails: bool,
    theme: AgeTheme,
}

impl AgeTracker {
    pub fn colors_for(
        &mut self,
        biosphere: &Biosphere,
        projection: &Projection,
        settings: &Settings,
        palette: &Palette,
    ) -> Option<AgeColors<'_>> {
        let region = projection
            .visible()
            .intersection(biosphere.world().region())
            .filter(|_| projection.scale == 0)?;
        if !self.seen.as_ref().is_some_and(|(seen, before)| seen.is_clone_of(biosphere) && *before == region)
        {
            self.update(biosphere, region);
        }
        let (rule, &Settings { ages, trails, age_theme: theme, .. }) = (biosphere.rule(), settings);
        let by_age = |color: Option<StateColor>| {
            std::array::from_fn(|age| {
                let share = age as f32 / f32::from(MAX_AGE);
                match color {
                    Some(color) if ages => theme.critter(palette, color, share.sqrt()),
                    Some(color) => palette.fill(color),
                    None if trails => theme.trail(palette, share * share),
                    None => Color32::TRANSPARENT,
                }
            })
        };
        let colors = [None].into_iter().chain(rule.states().map(|state| Some(rule.style(state).color)));
        Some(AgeColors {
            tracker: self,
            region,
            table: colors.map(by_age).collect(),
            choice: AgeChoice { ages, trails, theme },
        })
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
        let next = [false, true].map(|is_occupied| {
            std::array::from_fn::<u8, 256, _>(|mark| next_mark(mark as u8, is_occupied, has_stepped))
        });
        self.states = biosphere.raster(region, 0).pixels;
        for (mark, &state) in marks.iter_mut().zip(&self.states) {
            *mark = next[usize::from(state > 0)][usize::from(*mark)];
        }
        self.marks = marks;
    }
}

fn index_in(region: Region, place: Place) -> usize {
    (place.row.abs_diff(region.top) * region.columns() + place.column.abs_diff(region.left)) as usize
}

fn next_mark(mark: u8, is_occupied: bool, has_stepped: bool) -> u8 {
    let (was_occupied, count, steps) = (mark & OCCUPIED != 0, mark & MAX_AGE, u8::from(has_stepped));
    match (was_occupied, is_occupied) {
        (true, true) => OCCUPIED | (count + steps).min(MAX_AGE),
        (false, true) if has_stepped => OCCUPIED,
        // A critter that the user drew counts as old, and one that was erased leaves no trail.
        (false, true) => OCCUPIED | MAX_AGE,
        (true, false) if has_stepped => MAX_AGE,
        (true, false) => 0,
        (false, false) => count.saturating_sub(steps),
    }
}

impl AgeColors<'_> {
    pub fn color_at(&self, place: Place) -> Color32 {
        let index = index_in(self.region, place);
        self.color(self.tracker.states[index], self.tracker.marks[index])
    }

    /// The colors of the visible squares, in reading order.
    pub fn colors(&self) -> Vec<Color32> {
        let AgeTracker { states, marks, .. } = self.tracker;
        states.iter().zip(marks).map(|(&state, &mark)| self.color(state, mark)).collect()
    }

    fn color(&self, state: u8, mark: u8) -> Color32 {
        self.table[usize::from(state)][usize::from(mark & MAX_AGE)]
    }
}
