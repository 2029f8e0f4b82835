//! Tells the format from the content, and hands the text to its reader.

use std::path::Path;

use super::errors::quoted;
use super::notes::tagged;
use super::pen::Pen;
use super::{Format, Found, Input, Problem, apgcode, grid, lifelist, list, macrocell, plaintext, rle};

/// After this many lines of words, a text is prose and the search for a pattern ends.
const MAX_TITLES: usize = 100_000;

pub(super) fn read(input: Input<'_>, pen: &mut Pen<'_>) -> Result<Found, Problem> {
    let text = input.text;
    if text.bytes().all(|byte| byte == b'\n') {
        return Err(Problem::new("there is no pattern in it: it is empty"));
    }
    if let Some(kind) = other_kind(input) {
        return Err(Problem::new(format!("this is {kind}")));
    }
    // Signatures stand before the first line that is neither a comment nor a title.
    let (mut has_block, mut has_name, mut body) = (false, false, &text[text.len()..]);
    let mut titles = 0;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let rest = &text[line.as_ptr().addr() - text.as_ptr().addr()..];
        if line.starts_with("[M2]") {
            return macrocell::read(text, pen);
        } else if lifelist::version(line).is_some() {
            return lifelist::read(text, pen);
        } else if rle::is_header(line) {
            return rle::read(text, pen);
        } else if apgcode::columns_of(line).is_some() {
            return apgcode::read(rest.trim_end(), pen);
        } else if line.starts_with("#MCell") {
            return Err(Problem::new(
                "this is an MCell file, which is not supported; Golly can save it as RLE",
            ));
        } else if let Some(note) = line.strip_prefix('#') {
            has_block |= matches!(tagged(note), Some(('P', _)));
        } else if plaintext::field(line, "Name").is_some() {
            has_name = true;
        } else if !is_title(line) {
            body = rest;
            break;
        } else if titles == MAX_TITLES {
            return Err(no_pattern(text));
        } else {
            titles += 1;
        }
    }
    if has_block && body.starts_with(['.', '*']) {
        return lifelist::read(text, pen);
    }
    let is_named_cells = Format::for_path(Path::new(input.name)) == Some(Format::Cells);
    if has_name || is_named_cells || plaintext::has_plain_body(text) {
        return plaintext::read(text, pen);
    }
    // A `$` is no symbol of a grid, and nor is an `o` without dots.
    if rle::is_bare_body(body) || looks_like_runs(body) {
        return rle::read(text, pen);
    }
    let not_a_grid = match grid::Grid::find(text) {
        Ok(grid) => return grid.paint(text, pen),
        Err(problem) => problem,
    };
    match list::List::find(text) {
        Some(Err(_)) if not_a_grid.is_some() && !body.contains(|digit| matches!(digit, '2'..='9')) => {}
        Some(list) => return list?.paint(input.list, pen),
        None => {}
    }
    Err(not_a_grid.unwrap_or_else(|| no_pattern(text)))
}

fn no_pattern(text: &str) -> Problem {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or(text);
    let wanted = "a grid, RLE, plaintext, Life 1.05 or 1.06, macrocell, an apgcode or a list of coordinates";
    Problem::at(
        first,
        format!("found no pattern in the text that starts {}; {wanted} would do", quoted(first)),
    )
}

/// Whether `body` starts as RLE does, so that the RLE reader can best say what is wrong with it.
fn looks_like_runs(body: &str) -> bool {
    body.split_inclusive('$').next().is_some_and(|row| row.ends_with('$') && rle::is_bare_body(row))
}

/// Whether `line` is words, and no row of any format, not even one with a slip in it.
pub(super) fn is_title(line: &str) -> bool {
    let line = &line[..line.floor_char_boundary(1000)];
    let words = || line.split(|character: char| !character.is_alphabetic());
    let is_symbol = |letter: char| "xXoO".contains(letter);
    let is_word = |word: &str| {
        word.chars().count() >= 3
            && word.chars().filter(|&letter| !is_symbol(letter)).count() >= 2
            && !word.chars().all(|letter| "boxyAB".contains(letter))
    };
    let is_truth = |word: &str| word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false");
    let is_data =
        line.contains("[[") || line.contains("{{") || line.contains('$') && !line.trim().contains(' ');
    line.starts_with("```")
        || words().any(is_word) && !words().any(is_truth) && !is_data && !is_mostly_cells(line)
}

/// Whether `line` is a row of a table with a word in it, such as `NaN,1,0,0`.
pub(super) fn is_mostly_cells(line: &str) -> bool {
    let tally = |separators: &[char]| {
        let fields = line
            .split(separators)
            .map(|field| field.trim_matches([' ', '"']))
            .filter(|field| !field.is_empty());
        let is_cell = |field: &str| {
            field.len() == 1
                && field.starts_with(|mark: char| mark.is_ascii_digit() || "*!Xx.-".contains(mark))
        };
        fields.fold((0, 0), |(cells, all), field| (cells + usize::from(is_cell(field)), all + 1))
    };
    let ((delimited, fields), (spaced, words)) = (tally(&[',', ';', '\t', '|']), tally(&[' ']));
    delimited > 0 && 2 * delimited >= fields || spaced > 2 && 2 * spaced > words
}

/// Text that people mistake for a pattern.
fn other_kind(input: Input<'_>) -> Option<&'static str> {
    let text = input.text.trim_start();
    let start = text[..text.floor_char_boundary(200)].to_ascii_lowercase();
    let name = input.name.to_ascii_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let is_script =
        ["#!/", "local g ", "import golly", "from glife"].iter().any(|mark| start.starts_with(mark))
            || [".lua", ".py", ".pl"].iter().any(|extension| name.ends_with(extension));
    if ["<!doctype", "<html", "<head", "<body", "<!--", "<meta", "<div", "<pre"]
        .iter()
        .any(|tag| start.starts_with(tag))
    {
        Some("a web page (HTML), not a pattern; save the pattern file that it links to, or paste the pattern")
    } else if start.starts_with("<?xml") || start.starts_with("<svg") {
        Some("an XML document, not a pattern")
    } else if start.starts_with("@rule") {
        Some("a Golly rule file, not a pattern")
    } else {
        is_script.then_some("a script, not a pattern; run it in Golly and save the result as RLE")
    }
}
