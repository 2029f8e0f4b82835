//! Turns key presses into commands, unless a widget has the keyboard.

use egui::{Context, Event, Key, Modifiers, Popup};

use super::action::Action;
use super::canvas::board_id;
use super::command::{Command, Commands};
use super::state::State;

/// Who the keys went to when the last frame ended. egui drops the focus on Esc before a frame
/// starts, so asking then would hand the same Esc to the board too.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Owner {
    #[default]
    Board,
    /// A control that was reached with Tab.
    Widget,
    /// A text field, a menu or a dialog.
    Exclusive,
}

impl Owner {
    pub fn of(ctx: &Context, dialog_is_open: bool) -> Self {
        if dialog_is_open || ctx.text_edit_focused() || Popup::is_any_open(ctx) {
            Self::Exclusive
        } else if ctx.memory(|memory| memory.focused()).is_some_and(|id| id != board_id()) {
            Self::Widget
        } else {
            Self::Board
        }
    }
}

/// Takes the events that it uses out of the input, so that no key does two things.
pub(crate) fn read(ctx: &Context, owner: Owner, state: &State, commands: &mut Commands) {
    if owner != Owner::Exclusive {
        ctx.input_mut(|input| {
            let mut events = std::mem::take(&mut input.events).into_iter().peekable();
            while let Some(event) = events.next() {
                // The text of a key comes right after it.
                let typed = if let Some(Event::Text(text)) = events.peek() { text.as_str() } else { "" };
                match command_for(&event, typed, owner, state) {
                    Some(command) => commands.push(command),
                    None => input.events.push(event),
                }
            }
        });
    }
}

fn command_for(event: &Event, typed: &str, owner: Owner, state: &State) -> Option<Command> {
    match event {
        Event::Paste(text) => return Some(Command::Pasted(text.clone())),
        Event::Text(text) => {
            if let Ok(number @ 1..=9) = text.parse::<usize>() {
                return Some(Command::OpenEntry(number - 1));
            }
        }
        Event::Key { key, pressed: true, modifiers, .. } if owner == Owner::Board => {
            if let Some(command) = arrow(*key, *modifiers) {
                return Some(command);
            }
        }
        _ => {}
    }
    let is_repeat = matches!(event, Event::Key { repeat: true, .. });
    let asked_for = |action: &Action| {
        let mut shortcuts = action.shortcuts(state.settings.swap_enter_and_space).iter();
        shortcuts.any(|shortcut| {
            shortcut.matches(event, typed) && (owner == Owner::Board || !shortcut.belongs_to_widgets())
        })
    };
    Action::ALL
        .iter()
        .copied()
        .find(asked_for)
        .filter(|action| !is_repeat || action.repeats())
        .map(Command::Do)
}

fn arrow(key: Key, modifiers: Modifiers) -> Option<Command> {
    let (rows, columns) = match key {
        Key::ArrowUp => (-1, 0),
        Key::ArrowDown => (1, 0),
        Key::ArrowLeft => (0, -1),
        Key::ArrowRight => (0, 1),
        _ => return None,
    };
    Some(if modifiers.shift {
        Command::MoveCursor { rows, columns, selecting: modifiers.command }
    } else if modifiers.alt {
        Command::MoveSelection { rows, columns }
    } else {
        Command::Pan { rows, columns }
    })
}
