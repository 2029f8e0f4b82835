//! Turns key presses into commands, unless a widget has the keyboard.

use egui::{Context, Event, Key, Modifiers, Popup};

use super::action::Action;
use super::canvas::board_id;
use super::command::{ClipboardCommand, Commands, OpenCommand, TabCommand, ToolCommand, ViewCommand};
use super::panels::pattern_list_id;
use super::shortcut::KeyShortcut;
use super::state::AppState;

/// What had the keyboard when the last frame ended. It is not looked up when a frame starts, because egui
/// has dropped the focus for an Esc by then, and the board would get the same Esc too.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum KeyboardOwner {
    #[default]
    Board,
    /// The list of patterns, which takes only Up and Down from the board.
    PatternList,
    /// A control that was reached with Tab.
    Widget,
    /// A text field outside a dialog. It leaves the board the commands that have nothing to do with text.
    TextField,
    /// A menu or a dialog.
    Exclusive,
}

impl KeyboardOwner {
    pub fn of(ctx: &Context, dialog_is_open: bool) -> Self {
        match ctx.memory(|memory| memory.focused()) {
            _ if dialog_is_open || Popup::is_any_open(ctx) => Self::Exclusive,
            _ if ctx.text_edit_focused() => Self::TextField,
            Some(id) if id == pattern_list_id() => Self::PatternList,
            Some(id) if id != board_id() => Self::Widget,
            _ => Self::Board,
        }
    }

    /// Whether `shortcut` asks for `action` while this has the keyboard.
    fn allows(self, action: Action, shortcut: KeyShortcut) -> bool {
        match self {
            Self::Board | Self::PatternList => true,
            Self::Widget => !shortcut.belongs_to_widgets(),
            Self::TextField => {
                action.works_anywhere()
                    || matches!(action, Action::FindCommand | Action::Rule | Action::NextFolder)
            }
            Self::Exclusive => action.works_anywhere(),
        }
    }
}

/// Takes the events that it uses out of the input, so that no key does two things. `held` has the
/// modifier keys as of the last event that was read.
pub(crate) fn read(
    ctx: &Context,
    owner: KeyboardOwner,
    held: &mut Modifiers,
    state: &AppState,
    commands: &mut Commands,
) {
    ctx.input_mut(|input| {
        let mut events = std::mem::take(&mut input.events).into_iter().peekable();
        while let Some(event) = events.next() {
            // The text of a key comes right after it.
            let typed = if let Some(Event::Text(text)) = events.peek() { text.as_str() } else { "" };
            if let Event::ModifiersChanged(modifiers) = event {
                *held = modifiers;
            }
            // On Windows, Shift+Delete arrives as a cut. Shift may be up again by the end of the frame.
            let is_shift_delete = event == Event::Cut && held.shift_only();
            match command_for(&event, typed, owner, state) {
                Some(_) if is_shift_delete => commands.push(Action::ClearOutside),
                Some(command) => commands.push(command),
                None => input.events.push(event),
            }
        }
        *held = input.modifiers;
    });
}

fn command_for(event: &Event, typed: &str, owner: KeyboardOwner, state: &AppState) -> Option<TabCommand> {
    match event {
        _ if matches!(owner, KeyboardOwner::TextField | KeyboardOwner::Exclusive) => {}
        Event::Paste(text) => return Some(ClipboardCommand::Pasted(text.clone()).into()),
        Event::Text(text) => {
            if let Ok(number @ 1..=9) = text.parse::<usize>() {
                return Some(OpenCommand::OpenEntry(number - 1).into());
            }
        }
        Event::Key { key: Key::ArrowUp | Key::ArrowDown, modifiers: Modifiers::NONE, .. }
            if owner == KeyboardOwner::PatternList || shows_class(state) => {}
        Event::Key { key, pressed: true, modifiers, .. } if owner != KeyboardOwner::Widget => {
            if let Some(command) = arrow(*key, *modifiers) {
                return Some(command);
            }
        }
        _ => {}
    }
    let is_repeat = matches!(event, Event::Key { repeat: true, .. });
    let asked_for = |action: &Action| {
        let mut shortcuts = action.shortcuts(state.settings.swap_enter_and_space).iter();
        shortcuts.any(|&shortcut| shortcut.matches(event, typed) && owner.allows(*action, shortcut))
    };
    Action::ALL
        .iter()
        .copied()
        .find(asked_for)
        .filter(|action| !is_repeat || action.repeats())
        .map(TabCommand::Do)
}

/// The list of a class takes Up and Down too.
fn shows_class(state: &AppState) -> bool {
    state.tab().screen.class().is_some()
}

fn arrow(key: Key, modifiers: Modifiers) -> Option<TabCommand> {
    let (rows, columns) = match key {
        Key::ArrowUp => (-1, 0),
        Key::ArrowDown => (1, 0),
        Key::ArrowLeft => (0, -1),
        Key::ArrowRight => (0, 1),
        _ => return None,
    };
    Some(if modifiers.shift {
        ToolCommand::MoveCursor { rows, columns, selecting: modifiers.command }.into()
    } else if modifiers.alt {
        ToolCommand::Nudge { rows, columns }.into()
    } else {
        ViewCommand::Pan { rows, columns }.into()
    })
}
