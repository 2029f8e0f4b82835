use egui::{Event, Key, KeyboardShortcut, ModifierNames, Modifiers};

/// A way to ask for an action from the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum KeyShortcut {
    /// A key with exactly these modifiers.
    Chord(Modifiers, Key),
    /// Ctrl with a key that some layouts reach with Shift, and others without.
    CtrlWith(Key),
    /// A letter in either case.
    Letter(Key),
    /// A character, wherever the keyboard's layout has it.
    Symbol(char),
    /// Ctrl with X, C or V, which the system turns into events of their own.
    Clipboard(Key),
}

impl KeyShortcut {
    /// `typed` is the text that came with a key.
    pub fn matches(self, event: &Event, typed: &str) -> bool {
        match (self, event) {
            (Self::Chord(wanted, key), Event::Key { key: pressed, pressed: true, modifiers, .. }) => {
                *pressed == key && modifiers.matches_exact(wanted)
            }
            (Self::CtrlWith(key), Event::Key { key: pressed, pressed: true, modifiers, .. }) => {
                *pressed == key && modifiers.command && !modifiers.alt
            }
            (Self::Letter(key), Event::Key { key: pressed, physical_key, pressed: true, modifiers, .. }) => {
                // For a character that egui has no name for, it reports the key's place on a US keyboard.
                let may_be_place = *physical_key == Some(key);
                *pressed == key
                    && (modifiers.is_none() || modifiers.shift_only())
                    && (!may_be_place || stands_for(typed, key))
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
            Self::CtrlWith(key) | Self::Clipboard(key) => chord(Modifiers::COMMAND, key),
            Self::Letter(key) => key.name().to_owned(),
            // By themselves, these two look like specks in a menu.
            Self::Symbol('.') => "Period".to_owned(),
            Self::Symbol(',') => "Comma".to_owned(),
            Self::Symbol(symbol) => symbol.to_string(),
        }
    }
}

/// Whether `typed`, from the key where a US keyboard has `key`, counts as that letter.
///
/// AltGr's `@`, `€` and `ś` do not. A letter of another script does, since its layout has no Latin letters.
/// The exception is Q, which quits: on a German keyboard, AltGr+Shift+Q types the Greek `Ω`.
fn stands_for(typed: &str, key: Key) -> bool {
    let is_latin = |letter: char| letter < '\u{370}' || ('\u{1e00}'..='\u{1eff}').contains(&letter);
    typed.eq_ignore_ascii_case(key.name())
        || key != Key::Q && typed.starts_with(|letter: char| letter.is_alphabetic() && !is_latin(letter))
}
