//! What single characters are to the reader.

/// Stands where a row number or the end of a list was. Like a bar, it ends a row.
pub(super) const MARK: char = '\u{1}';
/// A line of its own where the screen was cleared or a nested list began.
pub(super) const BREAK: char = '\u{c}';
/// The words `true` and `false` and their like, as one symbol each.
pub(super) const TRUE: char = '\u{e001}';
pub(super) const FALSE: char = '\u{e002}';
/// From here on, each symbol stands for one character in one color.
pub(super) const FIRST_PAINTED: u32 = 0xf_0000;

pub(super) const fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊')
}

/// Whether a symbol is part of a frame or a list, and so never a square.
pub(super) const fn is_punctuation(symbol: char) -> bool {
    is_bar(symbol)
        || matches!(
            symbol,
            MARK | BREAK | '\t' | '[' | ']' | '{' | '}' | '(' | ')' | ',' | ';' | ':' | '\'' | '"'
        )
        || matches!(symbol, '\u{2500}'..='\u{257f}')
}

/// Whether a terminal gives the symbol two columns.
pub(super) const fn is_wide(symbol: char) -> bool {
    matches!(symbol,
        '⬛' | '⬜' | '⭐' | '⭕' | '⚪' | '⚫' | '✅' | '❌' | '❎' | '❗' | '✨' | '◽' | '◾'
        | '\u{2e80}'..='\u{a4cf}' | '\u{ff01}'..='\u{ff60}' | '\u{1f000}'..='\u{1faff}')
}

/// How surely a symbol means an empty square; 0 if it may as well be a critter.
pub(super) const fn emptiness(symbol: char) -> u8 {
    match symbol {
        ' ' | FALSE => 4,
        '.' | '·' | '⋅' | '∙' | '・' => 3,
        '-' | '_' | '–' | '—' | '~' => 2,
        '0' | '░' => 1,
        _ => 0,
    }
}

/// The one symbol that `token` stands for, if it can be a square: `*`, `██`, `True`, `1.0`.
pub(super) fn square(token: &[char]) -> Option<char> {
    const WORDS: [(&str, char); 7] = [
        ("true", TRUE),
        ("false", FALSE),
        ("alive", TRUE),
        ("live", TRUE),
        ("dead", FALSE),
        ("none", ' '),
        ("null", ' '),
    ];
    match *token {
        [symbol] => (!is_punctuation(symbol)).then_some(symbol),
        [digit @ '0'..='9', '.'] | [digit @ '0'..='9', '.', '0'] => Some(digit),
        [first, second] if first == second => {
            (!is_punctuation(first) && !matches!(first, '0'..='9' | 'a'..='n')).then_some(first)
        }
        _ => WORDS.iter().find(|(word, _)| spells(token, word)).map(|&(_, symbol)| symbol),
    }
}

/// Whether `text` is the lowercase `word` in any letter case.
pub(super) fn spells(text: &[char], word: &str) -> bool {
    text.len() == word.len() && text.iter().map(char::to_ascii_lowercase).eq(word.chars())
}

pub(super) fn trimmed(text: &[char]) -> &[char] {
    let start = text.iter().position(|&symbol| symbol != ' ').unwrap_or(text.len());
    trimmed_end(&text[start..])
}

pub(super) fn trimmed_end(text: &[char]) -> &[char] {
    &text[..text.iter().rposition(|&symbol| symbol != ' ').map_or(0, |last| last + 1)]
}

pub(super) fn is_uniform(symbols: &[char]) -> bool {
    symbols.iter().all(|&symbol| symbol == symbols[0])
}

/// The symbol as a sentence names it.
pub(super) fn name(symbol: char) -> String {
    match symbol {
        ' ' => "a space".into(),
        TRUE => "true".into(),
        FALSE => "false".into(),
        _ if symbol as u32 >= FIRST_PAINTED => "one color".into(),
        _ => format!("\"{symbol}\""),
    }
}
