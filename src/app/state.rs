use std::path::PathBuf;

use super::action::Action;
use super::command::AppCommand;
use super::editor::Tool;
use super::lesson::TabScreen;
use super::notices::{Notice, Notices};
use super::paste::PasteMode;
use super::settings::{MEMORY_RANGE, Settings};
use super::store::UnsavedBoard;
use super::tab::Tab;
use super::tabs::Tabs;
use super::tasks::{TaskProgress, Tasks};
use super::window_mode::{SidePanel, WindowMode};
use crate::engine::Biosphere;
use crate::life::{MEBIBYTE, State};
use crate::simulation::MemoryBudget;

/// What widgets read. They never change it, but push commands.
pub(crate) struct AppState {
    pub tabs: Tabs,
    pub settings: Settings,
    /// The tasks that must outlast a tab: the file dialog, saves, exports and quitting.
    pub tasks: Tasks<AppCommand>,
    /// The notices that are not about one pattern, such as how a save ended.
    pub notices: Notices,
    pub mode: WindowMode,
    /// The latest is first.
    pub unsaved_boards: Vec<UnsavedBoard>,
    pub accepts_dropped_files: bool,
    /// The patterns of an installed Golly.
    pub golly_folder: Option<PathBuf>,
}

impl AppState {
    /// The tab on view.
    pub fn tab(&self) -> &Tab {
        self.tabs.current()
    }

    /// The current generation of the tab on view.
    pub fn biosphere(&self) -> &Biosphere {
        self.tab().biosphere()
    }

    /// The tab with which the one on view is being compared.
    pub fn compared_tab(&self) -> Option<&Tab> {
        self.tab().editor.compared.and_then(|id| self.tabs.get(id))
    }

    /// The budget of the tab on view: what the other tabs leave of the whole, but never less than the
    /// smallest that the settings allow.
    pub fn memory(&self) -> MemoryBudget {
        let hidden: usize = self.tabs.iter().map(|tab| tab.simulation.hidden_bytes()).sum();
        MemoryBudget(self.settings.memory().saturating_sub(hidden).max(MEMORY_RANGE.start() * MEBIBYTE))
    }

    /// Whether the boards on view show their neighbor counts.
    pub fn shows_counts(&self) -> bool {
        let is_wanted = self.mode.full_screen.map_or(self.settings.mode.is_debug(), |view| view.shows_counts);
        is_wanted && self.tab().screen.allows_counts()
    }

    /// The lists of patterns in their order: `None` for the library, and then each folder.
    pub fn pattern_lists(&self) -> impl Iterator<Item = Option<&PathBuf>> {
        let added = self.settings.folders.iter().filter(|&folder| Some(folder) != self.golly_folder.as_ref());
        [None].into_iter().chain(self.golly_folder.iter().chain(added).map(Some))
    }

    /// The window's notices, and then those of the tab on view.
    pub fn shown_notices(&self) -> impl Iterator<Item = &Notice> {
        self.notices.all().iter().chain(self.tab().notices.all())
    }

    /// The progress of the latest task, among the window's and those of the tab on view.
    pub fn task_progress(&self) -> Option<TaskProgress> {
        self.tasks.progress().into_iter().chain(self.tab().tasks.progress()).max_by_key(|task| task.started)
    }

    /// Whether the action can be used in the tab on view.
    pub fn is_enabled(&self, action: Action) -> bool {
        self.is_enabled_in(self.tab(), action)
    }

    pub fn is_enabled_in(&self, tab: &Tab, action: Action) -> bool {
        use Action::*;
        let on_board = tab.screen.is_board();
        let selected = on_board && tab.editor.selection.is_some();
        let checking = matches!(tab.screen, TabScreen::Checker(_));
        let is_slow_motion = tab.screen.slow_motion().is_some();
        let has_library = on_board && self.mode.full_screen.is_none();
        match action {
            Open | Settings | Quit | Cancel | Help | Checker | GradeClass | Grid | Fit | ZoomIn | ZoomOut => {
                true
            }
            NewTab | FindCommand | FullScreen | LargerText | SmallerText | UsualText => true,
            Debug => tab.screen.allows_counts(),
            InPlace => is_slow_motion,
            Run | Reset | Faster | Slower | SlowMotion if is_slow_motion => true,
            AddFolder => has_library,
            NextFolder => has_library && self.pattern_lists().count() > 1,
            RemoveFolder => {
                has_library && self.mode.folder.is_some() && self.mode.folder != self.golly_folder
            }
            Library | Timeline | TallTimeline => has_library,
            CloseTab | NextTab | PreviousTab => self.tabs.has_several(),
            Compare => on_board && self.tabs.has_several(),
            Invert => selected || on_board && tab.biosphere().world().size().is_some(),
            SecondBrush | MakeSecondState if tab.biosphere().rule().last_state() == State::ONE => false,
            FirstBrush | SecondBrush | Eraser | ApplyBrush => !checking && !is_slow_motion,
            Paste => on_board || checking,
            Step | Back if !on_board => true,
            Recover => on_board && !self.unsaved_boards.is_empty(),
            Undo => on_board && tab.simulation.undo_label().is_some(),
            Redo => on_board && tab.simulation.redo_label().is_some(),
            Cut | Delete | ClearOutside | ShrinkSelection | MakeFirstState | MakeSecondState => selected,
            RotateRight | RotateLeft | FlipLeftRight | FlipTopBottom | AdvanceAlone | RewindAlone => {
                selected || on_board && tab.editor.pending_stamp.is_some()
            }
            Back => tab.simulation.can_go_back(),
            Reset => on_board && tab.simulation.can_reset(),
            _ => on_board,
        }
    }

    /// For an action that is a switch or one of a set, whether it is on.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        let settings = &self.settings;
        let paint = self.tab().editor.tool.paint_under(self.tab().drawing_rule());
        Some(match action {
            Action::FirstBrush => paint == State::ONE,
            Action::SecondBrush => paint > State::ONE,
            Action::History => self.biosphere().rule().has_marks(),
            Action::Eraser => self.tab().editor.tool == Tool::Eraser,
            Action::Selector => self.tab().editor.tool == Tool::Selector,
            Action::Hand => self.tab().editor.tool == Tool::Hand,
            Action::Debug => self.shows_counts(),
            Action::Follow => settings.follow,
            Action::SideBySide => settings.side_by_side,
            Action::Grid => settings.grid,
            Action::Ages => settings.ages,
            Action::Trails => settings.trails,
            Action::Library => settings.library,
            Action::Timeline => settings.timeline,
            Action::StopWhenSettled => settings.stop_when_settled,
            Action::StopWhenCycling => settings.stop_when_cycling,
            Action::PasteOr => self.tab().editor.paste_mode == PasteMode::Or,
            Action::PasteCopy => self.tab().editor.paste_mode == PasteMode::Copy,
            Action::PasteXor => self.tab().editor.paste_mode == PasteMode::Xor,
            Action::LiveVerdict => settings.live_verdict,
            Action::DrawSymmetric => self.tab().editor.symmetry.is_some(),
            Action::Compare => self.compared_tab().is_some(),
            Action::SoupSearch => self.mode.side_panel == Some(SidePanel::Search),
            Action::Info => self.mode.side_panel == Some(SidePanel::Info),
            Action::Census => self.mode.side_panel == Some(SidePanel::Census),
            Action::Rule => self.mode.side_panel == Some(SidePanel::Rule),
            Action::Animate => settings.animate,
            Action::TallTimeline => settings.timeline && settings.timeline_open,
            Action::FullScreen => self.mode.full_screen.is_some(),
            Action::InPlace => {
                self.tab().screen.slow_motion().is_some_and(|slow_motion| slow_motion.is_in_place())
            }
            _ => return None,
        })
    }

    /// The action's label as things stand, such as Pause for Run.
    pub fn label(&self, action: Action) -> String {
        let named = |change: Option<&str>| change.map(|change| format!("{} {change}", action.label()));
        match action {
            Action::Run if self.tab().is_running() => Some("Pause".to_owned()),
            Action::Undo => named(self.tab().simulation.undo_label()),
            Action::Redo => named(self.tab().simulation.redo_label()),
            _ => action.words_under(self.tab().drawing_rule()).map(|(label, _)| label),
        }
        .unwrap_or_else(|| action.label().to_owned())
    }

    /// The action's tooltip under the rule on view.
    pub fn tooltip(&self, action: Action) -> String {
        let words = action.words_under(self.tab().drawing_rule());
        words.map_or_else(|| action.tooltip().to_owned(), |(_, tooltip)| tooltip)
    }

    pub fn shortcut(&self, action: Action) -> Option<String> {
        action.shortcuts(self.settings.swap_enter_and_space).first().map(|shortcut| shortcut.name())
    }

    pub fn window_title(&self) -> String {
        format!("{} - Biosphere", self.tab().marked_title())
    }
}
