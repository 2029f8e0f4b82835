use std::collections::HashMap;

use egui::{
    Align2, FontId, Image, Rect, Role, ScrollArea, Sense, StrokeKind, TextEdit, TextureHandle, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};

use crate::app::canvas::thumbnail;
use crate::app::command::{Commands, OpenCommand};
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::section;
use crate::files::library::{self, Entry};

const THUMBNAIL: f32 = 36.0;
const STAMP_WIDTH: f32 = 52.0;

/// The built-in patterns, to open or to stamp.
#[derive(Default)]
pub(crate) struct LibraryPanel {
    search: String,
    /// The key is the entry's index and whether the theme is dark.
    thumbnails: HashMap<(usize, bool), TextureHandle>,
}

impl LibraryPanel {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        ui.add_space(6.0);
        let search =
            TextEdit::singleline(&mut self.search).hint_text("Search patterns").desired_width(f32::INFINITY);
        let field = ui.add(search.margin(vec2(6.0, 4.0))).accessible_name("Search patterns");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let search = self.search.to_lowercase();
        let matches = |entry: &Entry| {
            let text = || {
                format!(
                    "{} {} {} {}",
                    entry.name,
                    entry.category,
                    entry.description,
                    entry.discoverer.as_deref().unwrap_or_default()
                )
            };
            search.split_whitespace().all(|word| text().to_lowercase().contains(word))
        };
        if is_entered && !search.trim().is_empty() {
            let entries = library::entries();
            let by_name =
                entries.iter().position(|entry| entry.name.to_lowercase().starts_with(search.trim()));
            if let Some(index) = by_name.or_else(|| entries.iter().position(matches)) {
                commands.push(OpenCommand::OpenEntry(index));
            }
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut category = None;
            for (index, entry) in library::entries().iter().enumerate().filter(|(_, entry)| matches(entry)) {
                if category.replace(entry.category) != Some(entry.category) {
                    section(ui, entry.category.label());
                }
                self.row(ui, index, entry, state, commands);
            }
            if category.is_none() {
                ui.weak("No pattern matches.");
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, index: usize, entry: &Entry, state: &AppState, commands: &mut Commands) {
        let (rect, open) =
            ui.allocate_exact_size(vec2(ui.available_width(), THUMBNAIL + 6.0), Sense::click());
        let document = state.tab().simulation.document();
        let is_open = document.file.is_none() && *document.notes == entry.pattern.notes;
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
            return;
        }

        let is_highlighted = open.contains_pointer() || open.has_focus() || stamp.has_focus();
        let (palette, painter) = (Palette::of(ui), ui.painter());
        if is_open || is_highlighted {
            painter.rect_filled(rect, 5.0, if is_open { palette.selected } else { palette.button });
        }
        if open.has_focus() {
            painter.rect_stroke(rect, 5.0, (1.0, palette.accent), StrokeKind::Inside);
        }
        self.picture(
            ui,
            Rect::from_min_size(rect.min + Vec2::splat(3.0), Vec2::splat(THUMBNAIL)),
            index,
            entry,
        );
        let key = (index < library::starters().len()).then_some(index + 1);
        let left = rect.left() + THUMBNAIL + 11.0;
        let right = if is_highlighted { stamp_rect.left() } else { rect.right() - key.map_or(4.0, |_| 22.0) };
        let name = painter.layout(entry.name.clone(), FontId::proportional(13.5), palette.text, right - left);
        let corner = pos2(left, rect.center().y - name.size().y.min(rect.height()) / 2.0);
        painter.with_clip_rect(rect).galley(corner, name, palette.text);
        let small = FontId::proportional(12.0);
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
    }

    fn picture(&mut self, ui: &Ui, frame: Rect, index: usize, entry: &Entry) {
        let palette = Palette::of(ui);
        ui.painter().rect(frame, 3.0, palette.board, (1.0, palette.line), StrokeKind::Inside);
        let texture = self
            .thumbnails
            .entry((index, ui.visuals().dark_mode))
            .or_insert_with(|| thumbnail(ui.ctx(), &entry.pattern.biosphere, 64, palette));
        let zoom = ((frame.width() - 6.0) / texture.resolution_vec2().max_elem()).min(6.0);
        let size = texture.resolution_vec2() * if zoom > 1.0 { zoom.floor() } else { zoom };
        Image::new(&*texture).paint_at(ui, Rect::from_center_size(frame.center(), size));
    }
}
