//! An entry of the Life Lexicon: `:name:`, a paragraph, and a diagram of `.` and `*` or `O`.

use super::errors::quoted;
use super::plaintext::paint_row;
use super::strip_writer::StripWriter;
use super::{Problem, ReadSummary};
use crate::life::Place;

/// The term and the words after it, if `line` opens an entry.
pub(super) fn heading(line: &str) -> Option<(&str, &str)> {
    let (term, rest) = line.strip_prefix(':')?.split_once(':')?;
    let is_term = term.len() < 100 && !term.starts_with(' ') && term.contains(char::is_alphanumeric);
    (is_term && (rest.is_empty() || rest.starts_with(char::is_whitespace))).then(|| (term, rest.trim()))
}

fn is_row(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| b".*O".contains(&byte))
}

/// Whether the text has a diagram. This tells an entry from a chat message that starts with `:smile:`.
pub(super) fn has_diagram(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| is_row(line) && line.contains(['*', 'O']))
}

/// Opens the first diagram on the open plane, and keeps all else as comments.
pub(super) fn read(text: &str, writer: &mut StripWriter<'_>) -> Result<ReadSummary, Problem> {
    let mut found = ReadSummary::new(None);
    let notes = &mut found.info.notes;
    let (mut rows, mut has_ended) = (0, false);
    for line in text.lines() {
        let bare = line.trim();
        if is_row(bare) && !has_ended {
            writer.report(text, bare)?;
            writer.move_to(Place::new(rows, 0))?;
            paint_row(bare, writer)?;
            rows += 1;
            continue;
        }
        if !has_ended && is_marked_row(bare) {
            // Some diagrams mark squares with letters, whose meaning only the words give.
            return Err(Problem::at(
                bare,
                format!("the row {} marks squares with more than dots and * or O", quoted(bare)),
            ));
        }
        has_ended |= rows > 0;
        match heading(bare).filter(|_| !has_ended) {
            Some((term, words)) => {
                notes.take_name(term);
                notes.take_comment(words);
            }
            None if bare.is_empty() => {}
            None => notes.take_comment(bare),
        }
        if is_row(bare) && found.notices.is_empty() {
            found.notices.push("The text holds several diagrams; only the first was opened.".to_owned());
        }
    }
    Ok(found)
}

fn is_marked_row(line: &str) -> bool {
    !line.contains(' ') && 2 * line.matches(['.', '*', 'O']).count() > line.len()
}
