//! What a search has found, as rows with pictures. A click opens the soup.

use std::collections::HashMap;

use egui::{Align, Button, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::summary;
use crate::app::canvas::Thumbnail;
use crate::app::command::{Commands, TabsCommand, WindowCommand};
use crate::app::theme::Palette;
use crate::engine::Biosphere;
use crate::files::{self, Notes, Pattern, ReadOptions};
use crate::life::{Progress, counted, grouped, sentence};
use crate::simulation::DocumentState;
use crate::study::{Find, Findings, Recipe};

const ROW_HEIGHT: f32 = 48.0;
const MAX_THUMBNAILS: usize = 500;

/// What a row's picture shows.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Apgcode(String),
    Soup(u64),
}

struct Row {
    subject: Subject,
    title: String,
    detail: String,
    soup: u64,
}

#[derive(Default)]
pub(super) struct Gallery {
    shows_lifespans: bool,
    thumbnails: HashMap<Subject, Thumbnail>,
    /// The findings as they were when the pointer came over the list, so that no row moves under it.
    held: Option<Findings>,
}

impl Gallery {
    pub fn show(&mut self, ui: &mut Ui, recipe: &Recipe, findings: &Findings, commands: &mut Commands) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_lifespans, false, "Rarest first");
            ui.selectable_value(&mut self.shows_lifespans, true, "Longest-lived");
        });
        let is_pointed_at = ui.rect_contains_pointer(ui.available_rect_before_wrap());
        let held = is_pointed_at
            .then(|| self.held.take().filter(|held| held.soups > 0).unwrap_or_else(|| findings.clone()));
        let findings = held.as_ref().unwrap_or(findings);
        let finds: Vec<&Find> = findings.objects().into_iter().chain(findings.growing()).rev().collect();
        let shows_lifespans = self.shows_lifespans;
        let count = if shows_lifespans { findings.longest_lived.len() } else { finds.len() };
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().id_salt(shows_lifespans).auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            count,
            |ui, indices| {
                for index in indices {
                    let row = if shows_lifespans {
                        let life = findings.longest_lived[index];
                        let title = format!("Lives {}", counted(life.generations, "generation"));
                        Row {
                            subject: Subject::Soup(life.soup),
                            title,
                            detail: format!("Soup {}", life.soup),
                            soup: life.soup,
                        }
                    } else {
                        let Find { apgcode, name, count, soup } = finds[index];
                        let detail =
                            format!("{} ×  {}", grouped(*count), apgcode.as_deref().unwrap_or_default());
                        Row {
                            subject: apgcode.clone().map_or(Subject::Soup(*soup), Subject::Apgcode),
                            title: name.clone(),
                            detail,
                            soup: *soup,
                        }
                    };
                    self.show_row(ui, row, recipe, commands);
                }
            },
        );
        self.held = held;
    }

    fn show_row(&mut self, ui: &mut Ui, row: Row, recipe: &Recipe, commands: &mut Commands) {
        let button =
            Button::new("").frame_when_inactive(false).min_size(vec2(ui.available_width(), ROW_HEIGHT));
        let response = ui.add(button).on_hover_text(format!("{}\nOpen soup {}", row.title, row.soup));
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{}, soup {}", row.title, row.soup))
        });
        if response.clicked() {
            let code =
                if let Subject::Apgcode(code) = &row.subject { format!(", {code}") } else { String::new() };
            open_soup(recipe, row.soup, &format!("{}{code}.", row.title), commands);
        }
        let frame = Rect::from_min_size(response.rect.min, Vec2::splat(ROW_HEIGHT)).shrink(2.0);
        ui.painter().rect_filled(frame, 3.0, Palette::of(ui).board);
        if self.thumbnails.len() > MAX_THUMBNAILS {
            self.thumbnails.clear();
        }
        let thumbnail = self.thumbnails.entry(row.subject).or_insert_with_key(|subject| {
            Thumbnail::new(&pictured(subject, recipe).unwrap_or_default(), ROW_HEIGHT as u64)
        });
        thumbnail.paint(ui, frame);
        let beside = response.rect.with_min_x(frame.right() + 8.0).shrink2(vec2(0.0, 6.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(beside).layout(Layout::top_down(Align::Min)));
        for text in [RichText::new(row.title), RichText::new(row.detail).size(12.0).weak()] {
            ui.add(Label::new(text).truncate().selectable(false).show_tooltip_when_elided(false));
        }
    }
}

fn pictured(subject: &Subject, recipe: &Recipe) -> Option<Biosphere> {
    match subject {
        Subject::Apgcode(code) => {
            let opened =
                files::read(code.as_bytes(), "apgcode", &ReadOptions::default(), &Progress::default());
            opened.ok().map(|opened| opened.pattern.biosphere)
        }
        Subject::Soup(number) => recipe.soup(*number).ok(),
    }
}

/// `remark` says what the soup is known for.
pub(super) fn open_soup(recipe: &Recipe, number: u64, remark: &str, commands: &mut Commands) {
    match recipe.soup(number) {
        Ok(biosphere) => {
            let comments = vec![remark.to_owned(), format!("From a soup search: {}.", summary(recipe))];
            let notes = Notes { name: Some(format!("Soup {number}")), author: None, comments };
            commands.push(TabsCommand::open(DocumentState::opened(Pattern { biosphere, notes }, None)));
        }
        Err(halt) => commands.push(WindowCommand::Say(sentence(halt))),
    }
}
