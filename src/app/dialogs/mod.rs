//! Modal dialogs. Each keeps its own draft, and pushes a command when the user confirms.

mod confirm;
mod controls;
mod export;
mod fill;
mod go_to;
mod help;
mod notes;
mod palette;
mod path;
mod quit;
mod reading;
mod recover;
mod set_generation;
mod settings;
mod worksheet;
mod world;

use std::collections::VecDeque;

pub(crate) use confirm::ConfirmDialog;
use egui::{Context, Frame, Id, Modal};
use export::{ExportChoices, ExportDialog};
use fill::FillDialog;
use go_to::GoToDialog;
use palette::PaletteDialog;
pub(crate) use path::PathDialog;
pub(crate) use reading::ReadingDialog;
use set_generation::SetGenerationDialog;
use world::WorldDialog;

use super::command::{AppCommand, Commands, DialogKind, WindowCommand};
use super::settings::Settings;
use super::state::AppState;
use super::store::WriteFailure;
use super::tab::Tab;
use super::tab_id::TabId;
use crate::life::Region;
use worksheet::WorksheetDialog;

/// The dialog on view and those that wait behind it.
///
/// Each dialog belongs to the tab that it was opened for: it shows that tab, and its commands name it.
#[derive(Default)]
pub(crate) struct Dialogs {
    /// The first is on view.
    queue: VecDeque<(TabId, Dialog)>,
    last_export: Option<ExportChoices>,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Shows a dialog that the user asked for, in place of the one on view. `visible` is the squares in view.
    pub fn open(&mut self, kind: DialogKind, tab: &Tab, settings: &Settings, visible: Option<Region>) {
        let dialog = match kind {
            DialogKind::Export => Dialog::Export(ExportDialog::new(tab, self.last_export)),
            DialogKind::Fill => Dialog::Fill(FillDialog::new(tab, settings.fill, visible)),
            DialogKind::GoTo => Dialog::GoTo(GoToDialog::default()),
            DialogKind::Help => Dialog::Help,
            DialogKind::Notes => Dialog::Notes,
            DialogKind::Palette => Dialog::Palette(PaletteDialog::default()),
            DialogKind::Recover => Dialog::Recover,
            DialogKind::SetGeneration => Dialog::SetGeneration(SetGenerationDialog::default()),
            DialogKind::Settings => Dialog::Settings,
            DialogKind::Worksheet => Dialog::Worksheet(Box::new(WorksheetDialog::new(tab))),
            DialogKind::World => Dialog::World(WorldDialog::new(tab.biosphere())),
        };
        self.close();
        self.queue.push_front((tab.id, dialog));
    }

    /// Adds a question that comes from finished work. It waits its turn, and never replaces the one on view.
    pub fn enqueue(&mut self, tab: TabId, dialog: Dialog) {
        self.queue.push_back((tab, dialog));
    }

    /// Puts the question before a quit in front of all other dialogs.
    pub fn ask_before_quitting(&mut self, tab: TabId, failure: WriteFailure) {
        self.queue.retain(|(_, dialog)| !matches!(dialog, Dialog::Quit(_)));
        self.queue.push_front((tab, Dialog::Quit(failure)));
    }

    /// Closes the dialog on view.
    pub fn close(&mut self) {
        if let Some((_, Dialog::Export(export))) = self.queue.pop_front() {
            self.last_export = Some(export.choices());
        }
    }

    /// Closes the dialogs that would change the board in `tab`, for when it holds another document.
    pub fn close_board_dialogs(&mut self, tab: TabId) {
        self.queue.retain(|(owner, dialog)| *owner != tab || !dialog.changes_the_board());
    }

    /// Shows the dialog on view, and returns its commands.
    pub fn show(&mut self, ctx: &Context, state: &AppState) -> Vec<AppCommand> {
        let Some((tab, dialog)) = self.queue.front_mut() else { return Vec::new() };
        let mut commands = Commands::new(*tab);
        dialog.show(ctx, state, &mut commands);
        commands.into_list()
    }
}

pub(crate) enum Dialog {
    CloseTab,
    Confirm(ConfirmDialog),
    Export(ExportDialog),
    Fill(FillDialog),
    GoTo(GoToDialog),
    Help,
    Notes,
    Palette(PaletteDialog),
    Path(PathDialog),
    Quit(WriteFailure),
    Reading(Box<ReadingDialog>),
    Recover,
    SetGeneration(SetGenerationDialog),
    Settings,
    Worksheet(Box<WorksheetDialog>),
    World(WorldDialog),
}

impl Dialog {
    /// Whether confirming it acts on whichever board its tab holds by then.
    const fn changes_the_board(&self) -> bool {
        matches!(self, Self::Fill(_) | Self::GoTo(_) | Self::SetGeneration(_) | Self::World(_))
            || matches!(self, Self::Confirm(confirm) if confirm.changes_the_board())
    }

    fn show(&mut self, ctx: &Context, state: &AppState, commands: &mut Commands) {
        let (title, width) = match self {
            Self::CloseTab => ("Your work cannot be kept", 420.0),
            Self::Confirm(confirm) => (confirm.title(), 420.0),
            Self::Export(_) => ("Export", 420.0),
            Self::Worksheet(_) => ("Printable worksheet", 660.0),
            Self::Fill(_) => ("Random fill", 380.0),
            Self::GoTo(_) => ("Go to generation", 380.0),
            Self::Help => ("Rules and keys", 680.0),
            Self::Notes => ("About this pattern", 560.0),
            Self::Palette(_) => ("Find a command", 520.0),
            Self::Path(path) => (path.title(), 520.0),
            Self::Quit(_) => ("Your work cannot be kept for next time", 460.0),
            Self::Reading(reading) => (reading.title(), 600.0),
            Self::Recover => ("Unsaved work", 560.0),
            Self::SetGeneration(_) => ("Set the generation", 380.0),
            Self::Settings => ("Settings", 470.0),
            Self::World(_) => ("Size, edges and rule", 430.0),
        };
        let frame = Frame::popup(&ctx.global_style()).inner_margin(16).corner_radius(8);
        let modal = Modal::new(Id::unique("dialog").with(title)).frame(frame).show(ctx, |ui| {
            ui.set_width(f32::min(width, ctx.content_rect().width() - 64.0));
            ui.spacing_mut().item_spacing = egui::vec2(10.0, 8.0);
            ui.heading(title);
            match (self, state.tabs.get(commands.tab())) {
                (Self::Confirm(dialog), _) => dialog.show(ui, commands),
                (Self::Export(dialog), _) => dialog.show(ui, commands),
                (Self::Worksheet(dialog), _) => dialog.show(ui, commands),
                (Self::Help, _) => help::show(ui, state, commands),
                (Self::Palette(dialog), _) => dialog.show(ui, state, commands),
                (Self::Path(dialog), _) => dialog.show(ui, commands),
                (Self::Quit(failure), tab) => quit::show(ui, failure, tab, commands),
                (Self::Recover, _) => recover::show(ui, state, commands),
                (Self::Settings, _) => settings::show(ui, state, commands),
                // The remaining dialogs have no use without their tab.
                (_, None) => commands.push(WindowCommand::CloseDialog),
                (Self::CloseTab, Some(tab)) => quit::before_closing(ui, tab, commands),
                (Self::Fill(dialog), Some(_)) => dialog.show(ui, &state.settings, commands),
                (Self::GoTo(dialog), Some(tab)) => dialog.show(ui, tab, commands),
                (Self::SetGeneration(dialog), Some(tab)) => dialog.show(ui, tab, commands),
                (Self::Notes, Some(tab)) => notes::show(ui, tab, commands),
                (Self::Reading(dialog), Some(_)) => dialog.show(ui, state, commands),
                (Self::World(dialog), Some(tab)) => dialog.show(ui, tab, commands),
            }
        });
        if modal.should_close() {
            commands.push(WindowCommand::CloseDialog);
        }
    }
}
