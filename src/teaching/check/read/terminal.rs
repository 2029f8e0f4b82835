//! Turns terminal output into plain lines. Nothing is ever erased: each new screen follows the last.

use std::iter::Peekable;
use std::str::Chars;

use super::symbol::{BREAK, FIRST_PAINTED, is_punctuation};
use super::{Line, MAX_LINES};
use crate::formats::is_invisible;

/// How far one escape code may move the cursor.
const MAX_MOVE: usize = 256;
const MAX_PAINTED: usize = 256;

/// Which colored characters become symbols of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paint {
    /// Spaces on a colored background.
    Backgrounds,
    /// Whatever could be a square.
    Everything,
}

/// Colors as their codes, folded into one number each; 0 is the default.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Ink {
    foreground: usize,
    background: usize,
    inverse: bool,
    faint: bool,
}

impl Ink {
    fn apply(&mut self, codes: &[usize]) {
        let mut codes = codes.iter().copied();
        while let Some(code) = codes.next() {
            let mut extended = || {
                let parts = if codes.next() == Some(2) { 3 } else { 1 };
                codes.by_ref().take(parts).fold(1, |color, part| color << 8 | part & 255)
            };
            match code {
                0 => *self = Self::default(),
                2 | 22 => self.faint = code == 2,
                7 | 27 => self.inverse = code == 7,
                30..=37 | 90..=97 => self.foreground = code,
                40..=47 | 100..=107 => self.background = code,
                38 => self.foreground = extended(),
                48 => self.background = extended(),
                39 => self.foreground = 0,
                49 => self.background = 0,
                _ => {}
            }
        }
    }
}

#[derive(Default)]
struct Screen {
    lines: Vec<Line>,
    text: Vec<char>,
    /// The line of the file, from 0.
    number: usize,
    /// The cursor's row on this screen, from 0.
    row: usize,
    ink: Ink,
    palette: Vec<(char, Ink)>,
    /// How many more lines and spaces cursor moves may add, so that a small file stays small.
    slack: usize,
}

/// The lines, and the character behind each painted symbol from [`FIRST_PAINTED`] on.
/// It stops just past [`MAX_LINES`].
pub(super) fn lines(text: &str, paint: Paint) -> (Vec<Line>, Vec<char>) {
    let mut screen = Screen { slack: text.len() * 4, ..Screen::default() };
    let mut symbols = text.chars().peekable();
    while let Some(symbol) = symbols.next().filter(|_| screen.lines.len() <= MAX_LINES) {
        match symbol {
            '\r' if symbols.peek() == Some(&'\n') => {}
            '\n' | '\r' => {
                screen.end_line();
                screen.number += 1;
            }
            '\x1b' => screen.escape(&mut symbols),
            BREAK => screen.start_over(),
            '\x08' => drop(screen.text.pop()),
            '\t' => screen.text.push(symbol),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{2800}' | '\u{3000}' => screen.put(' ', paint),
            _ if symbol.is_control() || is_invisible(symbol) => {}
            _ => screen.put(symbol, paint),
        }
    }
    if !screen.text.is_empty() {
        screen.end_line();
    }
    (screen.lines, screen.palette.iter().map(|&(symbol, _)| symbol).collect())
}

impl Screen {
    fn put(&mut self, symbol: char, paint: Paint) {
        let ink = self.ink;
        let painted = match symbol {
            _ if ink == Ink::default() => None,
            ' ' if ink.inverse => Some(ink),
            ' ' => (ink.background != 0).then_some(Ink { background: ink.background, ..Ink::default() }),
            _ if paint == Paint::Backgrounds || is_punctuation(symbol) => None,
            _ => (!symbol.is_ascii_alphanumeric() || "XOxo".contains(symbol)).then_some(ink),
        };
        let symbol = painted.and_then(|ink| self.painted(symbol, ink)).unwrap_or(symbol);
        self.text.push(symbol);
    }

    fn painted(&mut self, symbol: char, ink: Ink) -> Option<char> {
        let known = self.palette.iter().position(|&entry| entry == (symbol, ink));
        if known.is_none() && self.palette.len() < MAX_PAINTED {
            self.palette.push((symbol, ink));
        }
        char::from_u32(FIRST_PAINTED + known.unwrap_or(self.palette.len() - 1) as u32)
    }

    fn end_line(&mut self) {
        self.lines.push(Line { number: self.number + 1, text: self.text.clone(), label: None });
        self.text.clear();
        self.row += 1;
    }

    fn start_over(&mut self) {
        if !self.text.is_empty() {
            self.end_line();
        }
        self.text.push(BREAK);
        self.end_line();
        self.row = 0;
    }

    fn escape(&mut self, symbols: &mut Peekable<Chars>) {
        match symbols.next_if(|&symbol| symbol != '\n') {
            Some('[') => {
                let mut codes = vec![0_usize];
                while let Some(symbol) = symbols.next_if(|symbol| (' '..='?').contains(symbol)) {
                    match (symbol.to_digit(10), codes.last_mut()) {
                        (Some(digit), Some(code)) => *code = (*code * 10 + digit as usize).min(1 << 16),
                        _ if matches!(symbol, ';' | ':') => codes.push(0),
                        _ => {}
                    }
                }
                if let Some(command) = symbols.next_if(|symbol| ('@'..='~').contains(symbol)) {
                    self.command(command, &codes);
                }
            }
            // A window title, which ends with a bell or another escape.
            Some(']') => while symbols.next_if(|symbol| !symbol.is_control()).is_some() {},
            Some('(' | ')') => drop(symbols.next()),
            Some('c') => self.start_over(),
            _ => {}
        }
    }

    fn command(&mut self, command: char, codes: &[usize]) {
        let code = |index: usize| codes.get(index).map_or(1, |&code| code.clamp(1, MAX_MOVE));
        match command {
            'm' => self.ink.apply(codes),
            'H' | 'f' => self.move_to(code(0) - 1, code(1) - 1),
            'C' => self.move_to(self.row, self.text.len() + code(0)),
            'B' | 'E' => self.move_to(self.row + code(0), 0),
            'A' | 'F' => self.start_over(),
            'J' if codes[0] >= 2 => self.start_over(),
            _ => {}
        }
    }

    fn move_to(&mut self, row: usize, column: usize) {
        if (row, column) < (self.row, self.text.len()) {
            self.start_over();
        }
        let Some(slack) = self.slack.checked_sub(row - self.row + column.min(MAX_MOVE)) else { return };
        self.slack = slack;
        while self.row < row {
            self.end_line();
        }
        self.text.resize(column.max(self.text.len()), ' ');
    }
}
