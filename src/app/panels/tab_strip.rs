use egui::{
    Align2, FontId, Rect, Role, ScrollArea, Sense, StrokeKind, TextWrapMode, Ui, WidgetInfo, WidgetText, vec2,
};

use crate::app::command::{Commands, TabsCommand};
use crate::app::state::AppState;
use crate::app::tab::Tab;
use crate::app::tab_id::TabId;
use crate::app::theme::Palette;

const WIDTHS: std::ops::RangeInclusive<f32> = 104.0..=180.0;
const HEIGHT: f32 = 24.0;
const GAP: f32 = 3.0;

/// The tabs, if there are several. They share the row of the menus, so that the board keeps its place.
#[derive(Default)]
pub(crate) struct TabStrip {
    /// The tab that was last scrolled into view, and the room that there was.
    revealed: Option<(TabId, f32)>,
}

impl TabStrip {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        if !state.tabs.has_several() {
            return;
        }
        ui.add_space(8.0);
        let (room, count) = (ui.available_width(), state.tabs.iter().len());
        let width = (room / count as f32 - GAP).min(*WIDTHS.end());
        if width < *WIDTHS.start() {
            // Not all of them fit, so the strip scrolls.
            ui.label(egui::RichText::new(format!("{count} tabs")).small().weak());
        }
        let width = width.max(*WIDTHS.start());
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.spacing_mut().scroll.bar_width = 4.0;
        ScrollArea::horizontal().show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for tab in state.tabs.iter() {
                let (rect, is_on_view) = (ui.allocate_space(vec2(width, HEIGHT)).1, tab.id == state.tab().id);
                if is_on_view && self.revealed.replace((tab.id, room)) != Some((tab.id, room)) {
                    ui.scroll_to_rect(rect, None);
                }
                tab_button(ui, rect, tab, is_on_view, commands);
            }
        });
    }
}

fn tab_button(ui: &Ui, rect: Rect, tab: &Tab, is_on_view: bool, commands: &mut Commands) {
    let (title, is_unsaved) = (tab.simulation.document().title(), tab.simulation.state().is_unsaved());
    let name = tab.marked_title();
    let select = ui.interact(rect, ui.scope_id().with(tab.id), Sense::click());
    select.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_on_view, format!("Tab {name}")));
    let (label, corner) = rect.split_left_right_at_x(rect.right() - HEIGHT);
    let close = ui.interact(corner.shrink(2.0), select.id.with("close"), Sense::click());
    close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {title}")));
    if close.clicked() || select.middle_clicked() {
        commands.push(TabsCommand::Close(tab.id));
    } else if select.clicked() {
        commands.push(TabsCommand::Select(tab.id));
    }
    if select.gained_focus() || close.gained_focus() {
        select.scroll_to_me(None);
    }

    let (palette, painter) = (Palette::of(ui), ui.painter());
    let fill = match (is_on_view, select.contains_pointer()) {
        (true, _) => palette.selected,
        (false, true) => palette.hovered_button,
        (false, false) => palette.button,
    };
    let outline = if is_on_view || select.has_focus() { palette.accent } else { palette.line };
    painter.rect(rect, 5.0, fill, (if select.has_focus() { 2.0 } else { 1.0 }, outline), StrokeKind::Inside);
    if close.hovered() || close.has_focus() {
        painter.rect_filled(close.rect, 4.0, palette.panel);
    }
    painter.text(corner.center(), Align2::CENTER_CENTER, "×", FontId::proportional(16.0), palette.weak_text);
    let mut label = label.with_min_x(label.left() + 8.0);
    if is_unsaved {
        painter.circle_filled(label.left_center() + vec2(3.0, 0.0), 3.0, palette.text);
        label.min.x += 11.0;
    }
    let text = WidgetText::from(title).into_galley(
        ui,
        Some(TextWrapMode::Truncate),
        label.width(),
        FontId::proportional(13.0),
    );
    painter.galley(label.left_center() - vec2(0.0, text.size().y / 2.0), text, palette.text);
    select.on_hover_text(name);
}
