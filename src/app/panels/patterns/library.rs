use std::collections::HashMap;

use egui::{Align2, FontId, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::{ListInput, row};
use crate::app::canvas::Thumbnail;
use crate::app::command::{Commands, OpenCommand};
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::{has_words, name_rank, section};
use crate::files::library::{self, Entry};

const STAMP_WIDTH: f32 = 52.0;

/// The built-in patterns, to open or to stamp.
#[derive(Default)]
pub(super) struct LibraryList {
    /// The key is the entry's index.
    thumbnails: HashMap<usize, Thumbnail>,
    /// The search in whose results Up or Down last chose a pattern. Enter then keeps that one.
    browsed: Option<String>,
}

impl LibraryList {
    pub fn show(&mut self, ui: &mut Ui, input: ListInput<'_>, state: &AppState, commands: &mut Commands) {
        let matches = |(_, Entry { name, category, description, discoverer, .. }): &(usize, &Entry)| {
            let discoverer = discoverer.as_deref().unwrap_or_default();
            input.search.is_empty()
                || has_words(&format!("{name} {category} {description} {discoverer}"), input.search)
        };
        let mut found: Vec<_> = library::entries().iter().enumerate().filter(matches).collect();
        let search = input.search.to_lowercase();
        if !search.is_empty() {
            found.sort_by_cached_key(|(_, entry)| name_rank(&entry.name, &search));
        }
        let document = state.tab().simulation.document();
        let open = found
            .iter()
            .position(|(_, entry)| document.file.is_none() && *document.notes == entry.pattern.notes);
        let mut chosen = input.line_after(open, found.len());
        if chosen.is_some() {
            self.browsed = Some(search.clone());
        } else if input.is_entered && !search.is_empty() && self.browsed.take().as_ref() != Some(&search) {
            chosen = Some(0);
        }
        if let Some(&(index, _)) = chosen.and_then(|line| found.get(line)) {
            commands.push(OpenCommand::OpenEntry(index));
        }
        ScrollArea::vertical().id_salt("library").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = row::GAP;
            let mut category = None;
            for (line, &(index, entry)) in found.iter().enumerate() {
                if search.is_empty() && category.replace(entry.category) != Some(entry.category) {
                    section(ui, entry.category.label());
                }
                let rect = self.row(ui, index, entry, open == Some(line), commands);
                if chosen == Some(line) {
                    ui.scroll_to_rect(rect, None);
                }
            }
            if found.is_empty() {
                ui.weak("No pattern matches.");
            }
        });
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        index: usize,
        entry: &Entry,
        is_open: bool,
        commands: &mut Commands,
    ) -> Rect {
        let (rect, open) = ui.allocate_exact_size(vec2(ui.available_width(), row::HEIGHT), Sense::click());
        open.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, &entry.name));
        // The Stamp button is drawn only on the highlighted row, but is always there for Tab and screen
        // readers.
        let stamp_rect = Rect::from_center_size(
            rect.right_center() - vec2(STAMP_WIDTH / 2.0 + 10.0, 0.0),
            vec2(STAMP_WIDTH, 24.0),
        );
        let stamp = ui.interact(stamp_rect, open.id.with("stamp"), Sense::click());
        stamp.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Stamp {}", entry.name)));
        if open.gained_focus() || stamp.gained_focus() {
            open.scroll_to_me(None);
        }
        if stamp.clicked() {
            commands.push(OpenCommand::StampEntry(index));
        } else if open.clicked() {
            commands.push(OpenCommand::OpenEntry(index));
        }
        if !ui.is_rect_visible(rect) {
            return rect;
        }

        let is_highlighted = open.contains_pointer() || open.has_focus() || stamp.has_focus();
        let thumbnail = self
            .thumbnails
            .entry(index)
            .or_insert_with(|| Thumbnail::new(&entry.pattern.biosphere, row::THUMBNAIL_PIXELS));
        row::ground(ui, &open, is_open, is_highlighted, Some(thumbnail));
        let key = (index < library::starters().len()).then_some(index + 1);
        let right = if is_highlighted { stamp_rect.left() } else { rect.right() - key.map_or(4.0, |_| 22.0) };
        row::words(ui, rect.with_max_x(right), &entry.name, None);
        let (palette, painter, small) = (Palette::of(ui), ui.painter(), FontId::proportional(12.0));
        if is_highlighted {
            painter.rect(
                stamp_rect,
                5.0,
                palette.panel,
                ui.style().interact(&stamp).bg_stroke,
                StrokeKind::Inside,
            );
            painter.text(stamp_rect.center(), Align2::CENTER_CENTER, "Stamp", small, palette.text);
        } else if let Some(key) = key {
            let color = if is_open { palette.text } else { palette.weak_text };
            painter.text(rect.right_center() - vec2(12.0, 0.0), Align2::RIGHT_CENTER, key, small, color);
        }
        stamp.on_hover_text("Add it to the current board");
        open.on_hover_ui(|ui| {
            ui.set_max_width(300.0);
            ui.label(&entry.description);
            if let Some(discoverer) = &entry.discoverer {
                ui.weak(discoverer);
            }
        });
        rect
    }
}
