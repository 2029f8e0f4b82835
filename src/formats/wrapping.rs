//! Finds a pattern inside a chat message, a mail or a forum post: between backticks or `[code]` tags,
//! behind `> `, or after a greeting.

use std::borrow::Cow;

use super::detect::{MAX_TITLES, is_signature, is_title};
use super::errors::offset_of;
use super::{GridQuestion, LineRange, grid, rle};

/// A text split into a pattern and the words around it.
pub(super) struct WrappedText<'a> {
    pub before: &'a str,
    pub inside: Cow<'a, str>,
    pub after: &'a str,
    /// How many characters were taken off the start of each line inside.
    pub indent: usize,
}

impl<'a> WrappedText<'a> {
    /// The first wrapped part that holds a pattern, unless a pattern stands in the open before it.
    pub fn find(text: &'a str) -> Option<Self> {
        let (mut at, mut follows_row, mut has_greeting) = (0, false, false);
        // Where the comments start that lead up to the present line.
        let mut heading = 0;
        for _ in 0..MAX_TITLES {
            let line = text[at..].split_inclusive('\n').next()?;
            if starts_pattern(line) || follows_row && is_row(line) {
                return (has_greeting && rle::is_header(line))
                    .then(|| Self::between(text, heading, text.len()));
            }
            let is_comment = line.trim_start().starts_with(['#', '!']);
            let wrapped =
                if is_comment { None } else { Self::quoted(text, at).or_else(|| Self::fenced(text, at)) };
            match wrapped {
                // If the rows go on outside, what looked like wrapping is a symbol of the grid.
                Some(wrapped) if wrapped.holds_pattern() => {
                    return (!wrapped.is_cut_short()).then_some(wrapped);
                }
                Some(wrapped) => at = text.len() - wrapped.after.len(),
                None => at += line.len(),
            }
            follows_row = is_row(line);
            if !is_comment && !line.trim().is_empty() {
                has_greeting |= !is_title(line);
                heading = at;
            }
        }
        None
    }

    /// The chosen lines, or `None` if the text ends before them.
    pub fn lines(text: &'a str, range: LineRange) -> Option<Self> {
        let start_of = |index: usize| text.split_inclusive('\n').nth(index).map(|line| offset_of(line, text));
        Some(Self::between(text, start_of(range.first - 1)?, start_of(range.last).unwrap_or(text.len())))
    }

    pub fn has_another_pattern(&self) -> bool {
        self.after.lines().any(|line| starts_pattern(line.trim_start_matches(['>', '`', ' '])))
    }

    fn between(text: &'a str, start: usize, end: usize) -> Self {
        Self { before: &text[..start], inside: text[start..end].into(), after: &text[end..], indent: 0 }
    }

    /// The lines from `at` on that are quoted as deeply as the first.
    fn quoted(text: &'a str, at: usize) -> Option<Self> {
        let marks = |line: &'a str| {
            let start = &line[..line.len() - line.trim_start_matches(['>', ' ']).len()];
            start.trim_end()
        };
        let depth = |line| marks(line).matches('>').count();
        let wanted = Some(depth(&text[at..])).filter(|&depth| depth > 0)?;
        let lines = || text[at..].split_inclusive('\n').take_while(|line| depth(line) == wanted);
        let unmarked = |line: &'a str| &line[marks(line).len()..];
        // A space after the mark belongs to it only if every line has one, since it may be an empty square.
        let has_gap =
            lines().all(|line| unmarked(line).starts_with([' ', '\n']) || unmarked(line).is_empty());
        let bare = |line| unmarked(line).strip_prefix(' ').filter(|_| has_gap).unwrap_or(unmarked(line));
        Some(Self {
            inside: lines().map(bare).collect::<String>().into(),
            indent: marks(&text[at..]).len() + usize::from(has_gap),
            ..Self::between(text, at, at + lines().map(str::len).sum::<usize>())
        })
    }

    /// What stands between a mark on the line at `at` and its closing mark, or the end of the text.
    fn fenced(text: &'a str, at: usize) -> Option<Self> {
        let line = text[at..].lines().next()?;
        let (opening, closing) = match (line.find('`'), line.find("[code]")) {
            (Some(start), _) => {
                let ticks = &line[start..line.len() - line[start..].trim_start_matches('`').len()];
                (ticks, ticks)
            }
            (None, Some(start)) => (&line[start..][.."[code]".len()], "[/code]"),
            (None, None) => return None,
        };
        let mut start = offset_of(opening, text) + opening.len();
        let rest_of_line = text[start..at + line.len()].trim();
        // A fence may name a language, as in ```rle.
        if rest_of_line.chars().all(|letter| letter.is_ascii_alphabetic()) && !is_row(rest_of_line) {
            start = text.len().min(at + line.len() + 1);
        }
        let closed = text[start..].find(closing).map(|length| start + length);
        // A lone backtick may be no more than an apostrophe.
        let end = closed.or((opening.len() > 1).then_some(text.len()))?;
        Some(Self {
            before: &text[..offset_of(opening, text)],
            after: closed.map_or("", |end| &text[end + closing.len()..]),
            ..Self::between(text, start, end)
        })
    }

    /// A few symbols between backticks within a sentence, as in "use `*`", are not a pattern.
    fn holds_pattern(&self) -> bool {
        let is_block = self.inside.contains('\n');
        let is_pattern = |line: &str| {
            starts_pattern(line)
                || ["[[", "{{"].iter().any(|lists| line.contains(lists))
                || is_block && is_row(line)
        };
        self.inside.lines().take(MAX_TITLES).any(is_pattern) || GridQuestion::about(&self.inside, 1).is_some()
    }

    fn is_cut_short(&self) -> bool {
        self.after
            .lines()
            .next()
            .is_some_and(|line| rle::is_bare_body(line) || is_row(line) && line.contains(['>', '`']))
    }
}

fn start_of_line(line: &str) -> &str {
    line[..line.floor_char_boundary(1000)].trim()
}

fn starts_pattern(line: &str) -> bool {
    let line = start_of_line(line);
    is_signature(line)
        || rle::is_bare_body(line)
        || ["[[", "{{", "{\""].iter().any(|start| line.starts_with(start))
}

fn is_row(line: &str) -> bool {
    let line = &start_of_line(line).replace(['[', ']', '{', '}', '"', '\''], "");
    !line.starts_with('>') && !is_title(line) && grid::is_mostly_symbols(line)
}
