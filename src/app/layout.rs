//! Lays out the window: which panels are shown, and where.

use egui::{CentralPanel, Frame, Margin, Panel, Rangef, Ui};

use super::canvas::{self, Canvas, Surroundings};
use super::command::Commands;
use super::lesson::TabScreen;
use super::panels::{
    self, CensusPanel, InfoPanel, InspectorPanel, PatternsPanel, RulePanel, SearchPanel, SlowMotionPanel,
    TabStrip, TimelinePanel,
};
use super::state::AppState;
use super::tab_id::TabId;
use super::theme::Palette;
use super::window_mode::SidePanel;
use crate::life::Place;

const SIDE_WIDTH: f32 = 252.0;
const LESSON_WIDTH: f32 = 304.0;
const CLASS_WIDTH: f32 = 220.0;
/// In a narrower window a side panel takes the library's place, to leave room for the board.
const WIDTH_FOR_BOTH_SIDES: f32 = 1040.0;
const MARGIN: Margin = Margin { left: 10, right: 10, top: 4, bottom: 2 };

/// The widgets that remember something from frame to frame, such as a texture or a search.
#[derive(Default)]
pub(super) struct WindowLayout {
    patterns: PatternsPanel,
    search: SearchPanel,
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
    info: InfoPanel,
    timeline: TimelinePanel,
    rule: RulePanel,
    slow_motion: SlowMotionPanel,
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
        self.end_hidden_work(state.mode.side_panel.filter(|_| on_board));
        let is_full_screen = state.mode.full_screen.is_some();
        if !is_full_screen {
            Panel::top("bars").show(ui, |ui| {
                panels::menu_bar(ui, &mut self.tab_strip, state, commands);
                if on_board {
                    panels::toolbar(ui, state, commands);
                }
            });
        }
        let mut surroundings = Surroundings { free: Rangef::EVERYTHING, lit: None };
        match &state.tab().screen {
            TabScreen::Board if is_full_screen => {
                if state.mode.side_panel.is_some() {
                    let panel = Panel::right("side").resizable(false).exact_size(SIDE_WIDTH);
                    panel.show(ui, |ui| self.show_side_panel(ui, state, commands));
                }
            }
            TabScreen::Board => surroundings = self.show_board_panels(ui, state, commands),
            TabScreen::SlowMotion(screen) => {
                let panel = Panel::bottom("slow motion").resizable(false);
                panel.show(ui, |ui| self.tab_widgets.slow_motion.show(ui, screen, state, commands));
            }
            TabScreen::Checker(_) | TabScreen::Prediction(_) => {
                let panel = Panel::right("lesson").resizable(false).exact_size(LESSON_WIDTH);
                let class = state.tab().screen.class();
                let is_wide = ui.available_width() >= WIDTH_FOR_BOTH_SIDES;
                if let Some(list) = class.filter(|_| is_wide) {
                    Panel::left("class")
                        .resizable(false)
                        .exact_size(CLASS_WIDTH)
                        .show(ui, |ui| panels::class_list(ui, list, commands));
                }
                let contents = |ui: &mut Ui| {
                    if let Some(list) = class.filter(|_| !is_wide) {
                        let above = Panel::top("class above")
                            .resizable(false)
                            .frame(Frame::NONE)
                            .exact_size(0.4 * ui.available_height());
                        above.show(ui, |ui| panels::class_list(ui, list, commands));
                    }
                    panels::lesson_panel(ui, state, commands)
                };
                surroundings.lit = panel.show(ui, contents).inner;
            }
        }
        let frame = Frame::new().fill(Palette::of(ui).backdrop).inner_margin(MARGIN);
        let center = CentralPanel::default().frame(frame).show(ui, |ui| {
            if on_board {
                canvas::board_heading(ui, state, commands);
            } else {
                panels::lesson_heading(ui, state, commands);
            }
            self.tab_widgets.canvas.show(ui, surroundings, state, commands);
        });
        panels::messages(ui, center.response.rect, state, commands);
    }

    /// The side panel's room is kept free of a fitted board even while it is closed, so that opening it
    /// moves nothing.
    fn show_board_panels(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) -> Surroundings {
        Panel::bottom("status").show(ui, |ui| panels::status_bar(ui, state, commands));
        if state.settings.timeline {
            Panel::bottom("timeline")
                .resizable(false)
                .show(ui, |ui| self.tab_widgets.timeline.show(ui, state, commands));
        }
        let mut free = ui.available_rect_before_wrap().x_range().shrink(MARGIN.left.into());
        let mut has_side_panel = state.settings.mode.is_debug() || state.mode.side_panel.is_some();
        let mut has_patterns = state.settings.library;
        let (patterns, side) = if ui.available_width() >= WIDTH_FOR_BOTH_SIDES {
            free.max -= SIDE_WIDTH;
            (Panel::left("patterns").default_size(232.0).size_range(200.0..=360.0), Panel::right("side"))
        } else {
            free.min += SIDE_WIDTH;
            has_side_panel &= !(has_patterns && PatternsPanel::is_in_use(ui.ctx()));
            has_patterns &= !has_side_panel;
            (Panel::left("narrow patterns").resizable(false).exact_size(SIDE_WIDTH), Panel::left("side"))
        };
        if has_patterns {
            patterns.show(ui, |ui| self.patterns.show(ui, state, commands));
        }
        let side = side.resizable(false).exact_size(SIDE_WIDTH);
        let lit = has_side_panel.then(|| side.show(ui, |ui| self.show_side_panel(ui, state, commands)).inner);
        Surroundings { free, lit: lit.flatten() }
    }

    /// Returns the square whose line in a list the user points at.
    fn show_side_panel(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) -> Option<Place> {
        let widgets = &mut self.tab_widgets;
        match state.mode.side_panel {
            Some(SidePanel::Census) => widgets.census.show(ui, state, commands),
            Some(SidePanel::Info) => widgets.info.show(ui, state, commands),
            Some(SidePanel::Rule) => widgets.rule.show(ui, state, commands),
            Some(SidePanel::Search) => self.search.show(ui, state, commands),
            None => return widgets.inspector.show(ui, state, widgets.canvas.visible(), commands),
        }
        None
    }

    /// Closing a panel cancels its work.
    fn end_hidden_work(&mut self, shown: Option<SidePanel>) {
        if shown != Some(SidePanel::Census) {
            self.tab_widgets.census = CensusPanel::default();
        }
        if shown != Some(SidePanel::Info) {
            self.tab_widgets.info = InfoPanel::default();
        }
        if shown != Some(SidePanel::Search) {
            self.search.pause();
        }
    }
}
