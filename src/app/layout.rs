//! Lays out the window: which panels are shown, and where.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::canvas::{self, Canvas};
use super::command::Commands;
use super::panels::{self, CensusPanel, InspectorPanel, LibraryPanel, TabStrip, TimelinePanel};
use super::state::AppState;
use super::tab_id::TabId;
use super::theme::Palette;

const INSPECTOR_WIDTH: f32 = 262.0;
const LESSON_WIDTH: f32 = 304.0;
/// In a narrower window the library gives way to the inspector or the census, to leave room for the board.
const WIDTH_FOR_BOTH_SIDES: f32 = 900.0;

/// The widgets that remember something from frame to frame, such as a texture or a search.
#[derive(Default)]
pub(super) struct WindowLayout {
    library: LibraryPanel,
    tab_strip: TabStrip,
    tab_widgets: TabWidgets,
}

/// The widgets whose memory is about one tab. They start afresh when another tab comes into view.
#[derive(Default)]
struct TabWidgets {
    tab: Option<TabId>,
    canvas: Canvas,
    inspector: InspectorPanel,
    census: CensusPanel,
    timeline: TimelinePanel,
}

impl WindowLayout {
    pub fn canvas(&self) -> &Canvas {
        &self.tab_widgets.canvas
    }

    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        let (tab, on_board) = (Some(state.tab().id), state.tab().screen.is_board());
        if self.tab_widgets.tab != tab {
            self.tab_widgets = TabWidgets { tab, ..TabWidgets::default() };
        }
        Panel::top("bars").show(ui, |ui| {
            panels::menu_bar(ui, &mut self.tab_strip, state, commands);
            if on_board {
                panels::toolbar(ui, state, commands);
            }
        });
        if on_board {
            self.show_board_panels(ui, state, commands);
        } else {
            let panel = Panel::right("lesson").resizable(false).exact_size(LESSON_WIDTH);
            panel.show(ui, |ui| panels::lesson_panel(ui, state, commands));
        }
        let frame = Frame::new().fill(Palette::of(ui).backdrop).inner_margin(Margin::symmetric(10, 6));
        let center = CentralPanel::default().frame(frame).show(ui, |ui| {
            if on_board {
                canvas::board_heading(ui, state, commands);
            } else {
                panels::lesson_heading(ui, state, commands);
            }
            self.tab_widgets.canvas.show(ui, state, commands);
        });
        panels::messages(ui, center.response.rect, state, commands);
    }

    fn show_board_panels(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        let TabWidgets { canvas, inspector, census, timeline, .. } = &mut self.tab_widgets;
        Panel::bottom("status").show(ui, |ui| panels::status_bar(ui, state));
        if state.settings.timeline {
            Panel::bottom("timeline").resizable(false).show(ui, |ui| timeline.show(ui, state, commands));
        }
        let has_right_panel = state.settings.mode.is_debug() || state.shows_census;
        if state.settings.library && (!has_right_panel || ui.available_width() >= WIDTH_FOR_BOTH_SIDES) {
            let panel = Panel::left("library").default_size(228.0).size_range(190.0..=360.0);
            panel.show(ui, |ui| self.library.show(ui, state, commands));
        }
        if has_right_panel {
            Panel::right("inspector").resizable(false).exact_size(INSPECTOR_WIDTH).show(ui, |ui| {
                if state.shows_census {
                    census.show(ui, state, commands);
                } else {
                    inspector.show(ui, state, canvas.visible(), commands);
                }
            });
        }
    }
}
