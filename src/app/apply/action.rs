//! Turns an action into the commands that it stands for. Nothing here changes any state.

use crate::app::action::Action;
use crate::app::command::SlowMotionCommand;
use crate::app::command::{
    ClipboardCommand, Commands, DialogKind, DocumentCommand, DrawCommand, EditCommand, LessonCommand,
    PickCommand, QuitCommand, TabCommand, TabsCommand, TimeCommand, ToolCommand, ViewCommand, WindowCommand,
};
use crate::app::copy_request::CopyFormat;
use crate::app::editor::Tool;
use crate::app::file_purpose::FilePurpose;
use crate::app::lesson::SlowMotion;
use crate::app::paste::PasteMode;
use crate::app::phase::Way;
use crate::app::save_request::SaveRequest;
use crate::app::settings::Settings;
use crate::app::state::AppState;
use crate::app::tab::Tab;
use crate::app::tab_id::TabId;
use crate::app::window_mode::{FullScreen, SidePanel};
use crate::engine::{Biosphere, Turn};
use crate::files::{Format, NamedLayout};
use crate::life::{Region, Rule, State, Symmetry, World};
use crate::simulation::{DocumentState, Simulation, Speed};

/// Full screen starts with the counts on for a board or pattern of at most this many squares.
const LECTURE_BOARD: u128 = 40 * 40;

/// Pushes the commands for `action`, if it is enabled in that tab.
pub(crate) fn expand(action: Action, tab: TabId, state: &AppState, next: &mut Commands) {
    let Some(tab) = state.tabs.get(tab).filter(|tab| state.is_enabled_in(tab, action)) else { return };
    let (simulation, settings) = (&tab.simulation, &state.settings);
    if !matches!(action, Action::Fit | Action::ZoomIn | Action::ZoomOut | Action::Debug | Action::Cancel) {
        // A drag belongs to the board as it was when the button went down.
        next.push(ToolCommand::CancelDrag);
    }
    if matches!(action, Action::Step | Action::Run) {
        next.push(changed(settings, |settings| settings.hint = false));
    }
    if let Some(command) = tab.screen.slow_motion().and_then(|screen| in_slow_motion(action, screen)) {
        return next.push(command);
    }
    let higher_state = tab.editor.tool.higher_state_under(tab.drawing_rule());
    match action {
        Action::NewTab => next.push(TabsCommand::New),
        Action::CloseTab => next.push(TabsCommand::Close(tab.id)),
        Action::NextTab => next.push(TabsCommand::Select(state.tabs.neighbor(1))),
        Action::PreviousTab => next.push(TabsCommand::Select(state.tabs.neighbor(-1))),
        Action::NewPlane => {
            let plane = DocumentState::untitled(Biosphere::new(World::OPEN, Rule::LIFE));
            next.push(TabsCommand::open(plane));
        }
        Action::Open => next.push(PickCommand::Ask(tab.screen.file_purpose())),
        Action::OpenClipboard => next.push(ClipboardCommand::RequestText { opens: true }),
        Action::AddFolder => next.push(PickCommand::Ask(FilePurpose::Folder)),
        Action::RemoveFolder => next.push(WindowCommand::RemoveShownFolder),
        Action::Recover => next.push(DialogKind::Recover),
        Action::Save => next.push(save(simulation)),
        Action::SaveAs => next.push(save_as(simulation)),
        Action::Export => next.push(DialogKind::Export),
        Action::Notes => next.push(DialogKind::Notes),
        Action::Settings => next.push(DialogKind::Settings),
        Action::Quit => next.push(QuitCommand::Request),

        Action::Undo => next.push(DocumentCommand::Undo),
        Action::Redo => next.push(DocumentCommand::Redo),
        Action::Cut => {
            next.push(ClipboardCommand::Copy { format: CopyFormat::Pattern(Format::Rle), cuts: true })
        }
        Action::Copy => next.push(copy(CopyFormat::Pattern(Format::Rle))),
        Action::CopyGrid => next.push(copy(CopyFormat::Pattern(Format::Dashes))),
        Action::CopyApgcode => next.push(copy(CopyFormat::Apgcode)),
        Action::CopyDigits => next.push(copy(CopyFormat::Grid(NamedLayout::Digits))),
        Action::CopyCsv => next.push(copy(CopyFormat::Grid(NamedLayout::Csv))),
        Action::CopyJson => next.push(copy(CopyFormat::Grid(NamedLayout::Json))),
        Action::CopyPython => next.push(copy(CopyFormat::Grid(NamedLayout::Python))),
        Action::CopyJava => next.push(copy(CopyFormat::Grid(NamedLayout::Java))),
        Action::CopyC => next.push(copy(CopyFormat::Grid(NamedLayout::C))),
        Action::CopyLike => next.push(PickCommand::Ask(FilePurpose::LayoutSample(None))),
        Action::Paste => next.push(ClipboardCommand::RequestText { opens: false }),
        Action::Delete => {
            if let Some(region) = tab.editor.selection {
                next.push(EditCommand::Delete("Delete", region));
            }
        }
        Action::SelectAll => next.push(ToolCommand::SelectAll),
        Action::Cancel => cancel(tab, state, next),
        Action::RotateRight => turn(tab, Turn::Clockwise, next),
        Action::RotateLeft => turn(tab, Turn::Counterclockwise, next),
        Action::FlipLeftRight => turn(tab, Turn::LeftRight, next),
        Action::FlipTopBottom => turn(tab, Turn::TopBottom, next),
        Action::MakeFirstState => next.push(change_state(tab, action, State::ONE)),
        Action::MakeSecondState => next.push(change_state(tab, action, higher_state)),
        Action::Clear => next.push(DocumentCommand::Clear),
        Action::RandomFill => next.push(DialogKind::Fill),
        Action::World => {
            next.push(TimeCommand::Pause);
            next.push(DialogKind::World);
        }

        Action::AdvanceAlone => step_alone(tab, Way::Forward, next),
        Action::RewindAlone => step_alone(tab, Way::Back, next),
        Action::PasteOr => next.push(ToolCommand::SetPasteMode(PasteMode::Or)),
        Action::PasteCopy => next.push(ToolCommand::SetPasteMode(PasteMode::Copy)),
        Action::PasteXor => next.push(ToolCommand::SetPasteMode(PasteMode::Xor)),
        Action::LiveVerdict => next.push(changed(settings, |settings| settings.live_verdict ^= true)),
        Action::ClearOutside => {
            tab.editor.selection.into_iter().for_each(|region| next.push(EditCommand::ClearOutside(region)))
        }
        Action::ShrinkSelection => next.push(ToolCommand::ShrinkSelection),
        Action::Invert => next.push(EditCommand::Invert(tab.editor.selection.unwrap_or(Region::PLANE))),
        Action::DrawSymmetric => next.push(ToolCommand::SetSymmetry(
            tab.editor.symmetry.map_or(Symmetry::LeftRight, |_| Symmetry::None),
        )),
        Action::Compare => {
            next.push(ToolCommand::Compare(state.compared_tab().is_none().then(|| state.tabs.neighbor(-1))))
        }
        Action::SoupSearch => next.push(toggled(SidePanel::Search, state)),
        Action::Info => next.push(toggled(SidePanel::Info, state)),

        Action::Rule => next.push(toggled(SidePanel::Rule, state)),
        Action::History => toggle_history(tab.biosphere().rule(), next),
        Action::FirstBrush => next.push(ToolCommand::Choose(Tool::Brush(State::ONE))),
        Action::SecondBrush => next.push(ToolCommand::Choose(Tool::Brush(higher_state))),
        Action::Eraser => next.push(ToolCommand::Choose(Tool::Eraser)),
        Action::Selector => next.push(ToolCommand::Choose(Tool::Selector)),
        Action::Hand => next.push(ToolCommand::Choose(Tool::Hand)),
        Action::ApplyBrush => next.push(DrawCommand::ApplyBrush),

        Action::Fit => next.push(ViewCommand::Fit),
        Action::ZoomIn => next.push(ViewCommand::Zoom(2.0)),
        Action::ZoomOut => next.push(ViewCommand::Zoom(0.5)),
        Action::Follow => {
            next.push(changed(settings, |settings| settings.follow ^= true));
            if !settings.follow {
                next.push(ViewCommand::KeepPatternInView);
            }
        }
        Action::Debug => toggle_counts(state, next),
        Action::SideBySide => next.push(changed(settings, |settings| settings.side_by_side ^= true)),
        Action::Grid => next.push(changed(settings, |settings| settings.grid ^= true)),
        Action::Ages => next.push(changed(settings, |settings| settings.ages ^= true)),
        Action::Trails => next.push(changed(settings, |settings| settings.trails ^= true)),
        Action::NextAgeTheme => {
            let theme = settings.age_theme.next();
            next.push(changed(settings, |settings| settings.choose_age_theme(theme)));
            next.push(WindowCommand::Say(format!("Color theme: {}.", theme.name())));
        }
        Action::Animate => next.push(changed(settings, |settings| settings.animate ^= true)),
        Action::SearchPatterns => {
            if state.mode.full_screen.is_some() {
                next.push(WindowCommand::SetFullScreen(None));
            }
            next.push(WindowCommand::SearchPatterns);
        }
        Action::NextFolder => {
            let mut lists = state.pattern_lists();
            lists.find(|&list| list == state.mode.folder.as_ref());
            next.push(WindowCommand::ShowFolder(lists.next().flatten().cloned()));
        }
        Action::TallTimeline => next.push(changed(settings, |settings| {
            (settings.timeline, settings.timeline_open) =
                (true, !(settings.timeline && settings.timeline_open));
        })),
        Action::FullScreen => {
            let is_small = tab.biosphere().extent().is_some_and(|region| region.area() <= LECTURE_BOARD);
            let view = FullScreen { shows_counts: is_small || settings.mode.is_debug() };
            next.push(WindowCommand::SetFullScreen(state.mode.full_screen.is_none().then_some(view)));
        }
        Action::LargerText => set_text_size(settings.next_text_size(true), state, next),
        Action::SmallerText => set_text_size(settings.next_text_size(false), state, next),
        Action::UsualText => set_text_size(Settings::default().text_size, state, next),
        Action::Library => next.push(changed(settings, |settings| settings.library ^= true)),
        Action::Timeline => next.push(changed(settings, |settings| settings.timeline ^= true)),

        Action::Step if !tab.screen.is_board() => next.push(LessonCommand::Forward),
        Action::Back if !tab.screen.is_board() => next.push(LessonCommand::Backward),
        Action::Step => next.push(TimeCommand::Step),
        Action::Back => next.push(TimeCommand::Back),
        Action::Run if simulation.is_running() => next.push(TimeCommand::Pause),
        Action::Run => next.push(TimeCommand::Run),
        Action::Reset => next.push(DocumentCommand::Reset),
        Action::GoTo => next.push(DialogKind::GoTo),
        Action::SetGeneration => {
            next.push(TimeCommand::Pause);
            next.push(DialogKind::SetGeneration);
        }
        Action::MakeStart => {
            // Under B0, an odd generation has another background than generation 0.
            let first =
                if tab.biosphere().rule().alternates() { tab.biosphere().generation() % 2 } else { 0 };
            next.push(DocumentCommand::StartHere("New start", first));
        }
        Action::Faster => next.push(WindowCommand::SetSpeed(Speed::at_level(settings.speed.level() + 1))),
        Action::Slower => {
            next.push(WindowCommand::SetSpeed(Speed::at_level(settings.speed.level().saturating_sub(1))));
        }
        Action::StopWhenSettled => {
            next.push(changed(settings, |settings| settings.stop_when_settled ^= true))
        }
        Action::StopWhenCycling => {
            next.push(changed(settings, |settings| settings.stop_when_cycling ^= true))
        }

        Action::Checker => next.push(LessonCommand::StartChecker),
        Action::Predict => next.push(LessonCommand::StartPrediction),
        Action::GradeClass => next.push(PickCommand::Ask(FilePurpose::Class)),
        Action::Worksheet => next.push(DialogKind::Worksheet),
        Action::Census => next.push(toggled(SidePanel::Census, state)),
        Action::SlowMotion if tab.screen.is_board() => next.push(LessonCommand::StartSlowMotion),
        Action::SlowMotion => next.push(LessonCommand::Leave),
        // It is enabled only in slow motion.
        Action::InPlace => {}
        Action::FindCommand => next.push(DialogKind::Palette),
        Action::Help => next.push(DialogKind::Help),
    }
}

/// In slow motion, the controls of time move from square to square.
fn in_slow_motion(action: Action, screen: &SlowMotion) -> Option<SlowMotionCommand> {
    Some(match action {
        Action::Step => SlowMotionCommand::Forward,
        Action::Back => SlowMotionCommand::Backward,
        Action::Run => SlowMotionCommand::Play(!screen.is_playing),
        Action::Reset => SlowMotionCommand::GoTo(0),
        Action::Faster => SlowMotionCommand::SetPace(screen.pace * 2),
        Action::Slower => SlowMotionCommand::SetPace(screen.pace / 2),
        Action::InPlace => SlowMotionCommand::SetInPlace(!screen.is_in_place()),
        _ => return None,
    })
}

fn toggled(panel: SidePanel, state: &AppState) -> WindowCommand {
    WindowCommand::ShowSidePanel(Some(panel).filter(|&panel| state.mode.side_panel != Some(panel)))
}

fn toggle_counts(state: &AppState, next: &mut Commands) {
    if let Some(FullScreen { shows_counts }) = state.mode.full_screen {
        return next.push(WindowCommand::SetFullScreen(Some(FullScreen { shows_counts: !shows_counts })));
    }
    next.push(changed(&state.settings, |settings| settings.mode.toggle_debug()));
    if !state.settings.mode.is_debug() {
        // The inspector needs the side panel's place.
        next.push(WindowCommand::ShowSidePanel(None));
    }
}

fn set_text_size(size: u16, state: &AppState, next: &mut Commands) {
    next.push(changed(&state.settings, |settings| settings.text_size = size));
    next.push(WindowCommand::Say(match state.mode.largest_text {
        largest if largest < size => {
            format!("Text size: {size}%, but this window has room for only {largest}%.")
        }
        _ => format!("Text size: {size}%."),
    }));
}

fn changed(settings: &Settings, change: impl FnOnce(&mut Settings)) -> WindowCommand {
    let mut settings = settings.clone();
    change(&mut settings);
    WindowCommand::ChangeSettings(settings)
}

fn save(simulation: &Simulation) -> PickCommand {
    let document = simulation.document();
    match document.file.clone().zip(document.format()) {
        Some((file, format)) => PickCommand::SaveAgain(file, SaveRequest::of(simulation, format)),
        None => save_as(simulation),
    }
}

fn save_as(simulation: &Simulation) -> PickCommand {
    let format = simulation.document().format().unwrap_or(Format::Rle);
    PickCommand::Ask(FilePurpose::Save(SaveRequest::of(simulation, format)))
}

fn change_state(tab: &Tab, action: Action, state: State) -> EditCommand {
    let label = if tab.biosphere().rule().is_life_like() { action.label() } else { "Change state" };
    EditCommand::ChangeState(label, state)
}

/// Turns the pending stamp if there is one, and otherwise the selection.
fn turn(tab: &Tab, turn: Turn, next: &mut Commands) {
    match tab.editor.pending_stamp {
        Some(_) => next.push(ToolCommand::TurnStamp(turn)),
        None => next.push(EditCommand::TurnSelection(turn)),
    }
    if !tab.biosphere().rule().family().is_isotropic() {
        let caution = "This rule tells directions apart, so the pattern may behave differently now.";
        next.push(WindowCommand::Say(caution.to_owned()));
    }
}

fn step_alone(tab: &Tab, way: Way, next: &mut Commands) {
    if tab.editor.pending_stamp.is_none() {
        // A run would put the selection down after each press.
        next.push(TimeCommand::Pause);
    }
    next.push(EditCommand::StepAlone(way));
}

fn toggle_history(rule: Rule, next: &mut Commands) {
    match if rule.has_marks() { Some(rule.unmarked()) } else { rule.with_history() } {
        Some(other) => next.push(EditCommand::AskForRule(other.into())),
        None => {
            let refusal = "History needs a rule of two states and range 1. Wolfram's have none, and B0 has one only with S8.";
            next.push(WindowCommand::Say(refusal.to_owned()));
        }
    }
}

/// Each press of Escape cancels one thing, the most pressing first.
fn cancel(tab: &Tab, state: &AppState, next: &mut Commands) {
    let tab_task = tab.tasks.cancelable_since();
    if state.tasks.cancelable_since() > tab_task {
        next.push(WindowCommand::CancelTask);
    } else if tab_task.is_some() {
        next.push(TabCommand::CancelTask);
    } else if tab.simulation.can_cancel_request() {
        next.push(TimeCommand::CancelRequest);
    } else if tab.editor.drag.is_some() {
        next.push(ToolCommand::CancelDrag);
    } else if tab.editor.pending_stamp.is_some() {
        next.push(ToolCommand::PutStampAway);
    } else if state.shown_notices().next().is_some() && tab.editor.selection.is_none() {
        next.push(WindowCommand::ClearNotices);
    } else if !tab.screen.is_board() {
        next.push(LessonCommand::Leave);
    } else if tab.editor.selection.is_some() || tab.editor.cursor.is_some() {
        next.push(ToolCommand::Deselect);
    } else if state.mode.side_panel.is_some() {
        next.push(WindowCommand::ShowSidePanel(None));
    } else if state.mode.full_screen.is_some() {
        next.push(WindowCommand::SetFullScreen(None));
    }
}

const fn copy(format: CopyFormat) -> ClipboardCommand {
    ClipboardCommand::Copy { format, cuts: false }
}
