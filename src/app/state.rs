use super::action::Action;
use super::camera::Camera;
use super::editor::{Editor, Tool};
use super::lesson::TabScreen;
use super::notices::Notices;
use super::settings::Settings;
use super::store::UnsavedBoard;
use super::tasks::Tasks;
use crate::engine::Biosphere;
use crate::life::Critter;
use crate::simulation::Simulation;

/// What widgets read. Only `App` changes it.
pub(crate) struct AppState {
    pub simulation: Simulation,
    pub settings: Settings,
    pub camera: Camera,
    pub editor: Editor,
    pub screen: TabScreen,
    pub shows_census: bool,
    pub tasks: Tasks,
    pub notices: Notices,
    /// Unsaved work that is not on view, the latest first.
    pub unsaved_boards: Vec<UnsavedBoard>,
    pub announces_unsaved_boards: bool,
    pub accepts_dropped_files: bool,
}

impl AppState {
    pub fn biosphere(&self) -> &Biosphere {
        self.simulation.current()
    }

    pub fn is_enabled(&self, action: Action) -> bool {
        use Action::*;
        let on_board = matches!(self.screen, TabScreen::Board);
        let selected = on_board && self.editor.selection.is_some();
        let checking = matches!(self.screen, TabScreen::Checker(_));
        match action {
            Open | Settings | Quit | Cancel | Help | Checker | Debug | Grid | Fit | ZoomIn | ZoomOut => true,
            RegularBrush | FertileBrush | Eraser | ApplyBrush => !checking,
            Paste => on_board || checking,
            Step | Back if !on_board => true,
            Recover => on_board && !self.unsaved_boards.is_empty(),
            Undo => on_board && self.simulation.undo_label().is_some(),
            Redo => on_board && self.simulation.redo_label().is_some(),
            Cut | Delete | MakeRegular | MakeFertile => selected,
            RotateRight | RotateLeft | FlipLeftRight | FlipTopBottom => {
                selected || on_board && self.editor.pending_stamp.is_some()
            }
            Back => self.simulation.can_go_back(),
            Reset => on_board && self.simulation.can_reset(),
            _ => on_board,
        }
    }

    /// For an action that is a switch or one of a set, whether it is on.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        let settings = &self.settings;
        Some(match action {
            Action::RegularBrush => self.editor.tool == Tool::Brush(Critter::Regular),
            Action::FertileBrush => self.editor.tool == Tool::Brush(Critter::Fertile),
            Action::Eraser => self.editor.tool == Tool::Eraser,
            Action::Selector => self.editor.tool == Tool::Selector,
            Action::Debug => settings.mode.is_debug(),
            Action::Follow => settings.follow,
            Action::SideBySide => settings.side_by_side,
            Action::Grid => settings.grid,
            Action::Ages => settings.ages,
            Action::Trails => settings.trails,
            Action::Library => settings.library,
            Action::Timeline => settings.timeline,
            Action::StopWhenSettled => settings.stop_when_settled,
            Action::StopWhenCycling => settings.stop_when_cycling,
            Action::Census => self.shows_census,
            _ => return None,
        })
    }

    /// The action's label as things stand, such as Pause for Run.
    pub fn label(&self, action: Action) -> String {
        let named = |change: Option<&str>| change.map(|change| format!("{} {change}", action.label()));
        match action {
            Action::Run if self.simulation.is_running() => Some("Pause".to_owned()),
            Action::Undo => named(self.simulation.undo_label()),
            Action::Redo => named(self.simulation.redo_label()),
            _ => None,
        }
        .unwrap_or_else(|| action.label().to_owned())
    }

    pub fn shortcut(&self, action: Action) -> Option<String> {
        action.shortcuts(self.settings.swap_enter_and_space).first().map(|shortcut| shortcut.name())
    }

    pub fn window_title(&self) -> String {
        let unsaved = if self.simulation.state().is_unsaved() { " (unsaved)" } else { "" };
        format!("{}{unsaved} - Biosphere", self.simulation.document().title())
    }
}
