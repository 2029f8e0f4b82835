use egui::{Event, Key, KeyboardShortcut, ModifierNames, Modifiers};

/// A way to ask for an action from the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shortcut {
    /// A key with exactly these modifiers.
    Chord(Modifiers, Key),
    /// A letter in either case.
    Letter(Key),
    /// A character, wherever the keyboard's layout has it.
    Symbol(char),
    /// Ctrl with X, C or V, which the system turns into events of their own.
    Clipboard(Key),
}

impl Shortcut {
    pub fn matches(self, event: &Event) -> bool {
        match (self, event) {
            (Self::Chord(wanted, key), Event::Key { key: pressed, pressed: true, modifiers, .. }) => {
                *pressed == key && modifiers.matches_exact(wanted)
            }
            (Self::Letter(key), Event::Key { key: pressed, pressed: true, modifiers, .. }) => {
                *pressed == key && (modifiers.is_none() || modifiers.shift_only())
            }
            (Self::Symbol(symbol), Event::Text(text)) => text.chars().eq([symbol]),
            (Self::Clipboard(Key::X), Event::Cut) | (Self::Clipboard(Key::C), Event::Copy) => true,
            _ => false,
        }
    }

    /// Whether a widget that was reached with Tab needs this key for itself.
    pub fn belongs_to_widgets(self) -> bool {
        matches!(self, Self::Chord(Modifiers::NONE, Key::Enter | Key::Space | Key::Escape))
    }

    pub fn name(self) -> String {
        let chord = |modifiers, key| {
            KeyboardShortcut::new(modifiers, key).format(&ModifierNames::NAMES, cfg!(target_os = "macos"))
        };
        match self {
            Self::Chord(modifiers, key) => chord(modifiers, key),
            Self::Clipboard(key) => chord(Modifiers::COMMAND, key),
            Self::Letter(key) => key.name().to_owned(),
            Self::Symbol(symbol) => symbol.to_string(),
        }
    }
}
