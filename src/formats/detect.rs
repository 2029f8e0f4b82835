//! Tells the format from the content, and hands the text to its reader.

use std::borrow::Cow;
use std::path::Path;

use super::errors::{line_ends, offset_of, quoted};
use super::grid::{GridQuestion, TextGrid};
use super::notes::tagged;
use super::strip_writer::StripWriter;
use super::wrapping::WrappedText;
use super::{
    Format, LineRange, Problem, ReadSummary, TextInput, apgcode, dblife, json, lexicon, lifelist, list,
    macrocell, mcell, plaintext, rle,
};
use crate::life::counted;

/// After this many lines of words, a text is prose and the search for a pattern ends.
pub(super) const MAX_TITLES: usize = 100_000;
/// As deep as a code block in a quoted mail in a code block.
const MAX_WRAPPING: usize = 4;

pub(super) fn read(input: TextInput<'_>, writer: &mut StripWriter<'_>) -> Result<ReadSummary, Problem> {
    if input.text.bytes().all(|byte| byte == b'\n') {
        return Err(Problem::new("there is no pattern in it: it is empty"));
    }
    if let Some(kind) = other_kind(input) {
        return Err(Problem::new(format!("this is {kind}")));
    }
    let may_be_wrapped =
        input.depth < MAX_WRAPPING && !input.symbols.is_some_and(|given| given.has('>') || given.has('`'));
    let Some(wrapped) = may_be_wrapped.then(|| WrappedText::find(input.text)).flatten() else {
        return read_bare(input, writer);
    };
    let mut found = read_inside(&wrapped, input, writer)?;
    found.info.notes.take_surroundings(wrapped.before, wrapped.after);
    found.notices.extend(wrapped.has_another_pattern().then(|| rle::SEVERAL_PATTERNS.to_owned()));
    Ok(found)
}

/// Reads the pattern on these lines of the file, and takes the other lines for notes.
pub(super) fn read_lines(
    input: TextInput<'_>,
    lines: LineRange,
    writer: &mut StripWriter<'_>,
) -> Result<ReadSummary, Problem> {
    let within = |line: usize| line.saturating_sub(input.first_line - 1);
    let wrapped =
        WrappedText::lines(input.text, LineRange { first: within(lines.first), last: within(lines.last) });
    let wrapped = wrapped.ok_or_else(|| {
        let length = counted(input.text.lines().count() as u64, "line");
        Problem::new(format!("there is no line {}: the text has {length}", lines.first))
    })?;
    let mut found = read_inside(&wrapped, input, writer)?;
    // Only a grid or a list needs the lines outside to learn its rule.
    if found.info.world.size().is_some() && !wrapped.inside.lines().any(is_signature) {
        wrapped
            .before
            .lines()
            .filter_map(super::rulestring::rule_in_note)
            .try_for_each(|rule| found.take_rule_beside(rule))?;
    }
    found.info.notes.take_surroundings(wrapped.before, wrapped.after);
    Ok(found)
}

fn read_inside(
    wrapped: &WrappedText<'_>,
    input: TextInput<'_>,
    writer: &mut StripWriter<'_>,
) -> Result<ReadSummary, Problem> {
    let text = &*wrapped.inside;
    let is_copy = matches!(wrapped.inside, Cow::Owned(_));
    let before = if is_copy { wrapped.before } else { &input.text[..offset_of(text, input.text)] };
    let first_line = input.first_line + line_ends(before);
    let found = read(TextInput { text, first_line, depth: input.depth + 1, ..input }, writer);
    let found =
        found.map_err(
            |problem| if is_copy { problem.located(text, first_line, wrapped.indent) } else { problem },
        )?;
    // Saving would not give back the file as it was.
    Ok(ReadSummary { format: None, ..found })
}

/// Whether `line` starts one format and no other.
pub(super) fn is_signature(line: &str) -> bool {
    macrocell::is_header(line)
        || lifelist::version(line).is_some()
        || rle::is_header(line)
        || apgcode::columns_of(line).is_some()
        || dblife::top_left(line).is_some()
}

fn read_bare(input: TextInput<'_>, writer: &mut StripWriter<'_>) -> Result<ReadSummary, Problem> {
    let text = input.text;
    // Signatures stand before the first line that is neither a comment nor a title.
    let (mut has_block, mut has_name, mut has_comment, mut has_term) = (false, false, false, false);
    let (mut body, mut titles) = (&text[text.len()..], 0);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let rest = &text[offset_of(line, text)..];
        has_comment |= line.starts_with('!');
        if macrocell::is_header(line) {
            return macrocell::read(text, input.find_rule, writer);
        } else if lifelist::version(line).is_some() {
            return lifelist::read(text, input.find_rule, writer);
        } else if rle::is_header(line) {
            return rle::read(input, writer);
        } else if apgcode::columns_of(line).is_some() {
            return apgcode::read(text, line, writer);
        } else if dblife::top_left(line).is_some() {
            return dblife::read(text, writer);
        } else if json::is_object(rest) && input.depth < MAX_WRAPPING {
            let mut found = json::read(rest, input, writer)?;
            found.info.notes.take_surroundings(&text[..offset_of(line, text)], "");
            return Ok(found);
        } else if mcell::is_header(line) {
            return mcell::read(text, input.find_rule, writer);
        } else if let Some(note) = line.strip_prefix('#') {
            has_block |= matches!(tagged(note), Some(('P', _)));
        } else if plaintext::field(line, "Name").is_some() {
            has_name = true;
        } else if lexicon::heading(line).is_some() {
            has_term = true;
        } else if !is_title(line) && !plaintext::is_comment(line) {
            body = rest;
            break;
        } else if titles == MAX_TITLES {
            return Err(no_pattern(text));
        } else {
            titles += 1;
        }
    }
    if has_block && body.starts_with(['.', '*', 'O']) {
        return lifelist::read(text, input.find_rule, writer);
    }
    if has_term && lexicon::has_diagram(body) {
        return lexicon::read(text, writer);
    }
    if has_comment && dblife::is_body(body) {
        return dblife::read(text, writer);
    }
    // Symbols that the user names make a grid of what would otherwise only look like another format.
    let may_guess = input.symbols.is_none();
    let is_named_cells = Format::for_path(Path::new(input.name)) == Some(Format::Cells);
    if has_name || may_guess && (is_named_cells || plaintext::has_plain_body(text)) {
        return plaintext::read(text, writer);
    }
    // A text with `$`, or with `o` and no dots, is RLE unless the user gave those as a grid's symbols.
    if !input.symbols.is_some_and(|given| given.has('$') || given.has('!') && !body.contains('$'))
        && (rle::is_bare_body(body) || looks_like_runs(body))
    {
        return rle::read(input, writer);
    }
    read_coursework(input, body, writer).map_err(|problem| match problem {
        Problem::Text { .. } if has_term => {
            Problem::new("this looks like an entry of the Life Lexicon, but it has no diagram")
        }
        other => other,
    })
}

/// Reads a grid or a list, which have no signature. `body` is the text after the titles.
fn read_coursework(
    input: TextInput<'_>,
    body: &str,
    writer: &mut StripWriter<'_>,
) -> Result<ReadSummary, Problem> {
    let TextInput { text, symbols, .. } = input;
    let not_a_grid = match TextGrid::find(text, symbols) {
        Ok(grid) => return grid.paint(text, writer),
        Err(problem) => problem,
    };
    // A text with only zeros, or only ones, is a spreadsheet's cells and not a list of coordinates.
    let has_large_digit = body.contains(|digit| matches!(digit, '2'..='9'));
    let may_be_list =
        (has_large_digit || body.contains('1') && body.contains(['0', '-']) || input.list.is_some())
            && (symbols.is_none() || input.list.is_some());
    let not_a_list = match may_be_list.then(|| list::CoordinateList::find(text)).flatten() {
        Some(Ok(list)) => return list.paint(input.list, writer),
        other => other.and_then(Result::err),
    };
    if let Some(grid) = TextGrid::among_numbers(text, symbols) {
        return grid.paint(text, writer);
    }
    if let Some(problem) = not_a_list.filter(|_| not_a_grid.is_none() || has_large_digit) {
        return Err(problem);
    }
    let Some(question) = GridQuestion::about(text, input.first_line) else {
        return match (not_a_grid, apgcode::in_link(text)) {
            (Some(problem), _) => Err(problem),
            (None, Some(object)) => apgcode::read(text, object, writer),
            (None, None) => Err(no_pattern(text)),
        };
    };
    // If the symbols are given and only one stretch of lines is made of them, that is the board.
    if let Some(board) = question.board.filter(|&board| board != question.all_lines())
        && symbols.is_some()
        && question.is_only_board
    {
        let mut found = read_lines(input, board, writer)?;
        found.notices.push(format!("Lines {} to {} were taken for the board.", board.first, board.last));
        return Ok(found);
    }
    let used = question.symbols(question.board);
    let cause = match not_a_grid {
        Some(problem) if symbols.is_some() || used.len() != 2 || question.has_usual_symbols() => problem,
        _ if question.has_usual_symbols() => Problem::new("it is not clear which lines are the board"),
        _ => {
            let name = |&symbol: &char| {
                if symbol == ' ' { "blanks".to_owned() } else { quoted(&symbol.to_string()) }
            };
            let used = used.iter().map(name).collect::<Vec<_>>().join(" and ");
            Problem::new(format!("the grid is made of {used}, and does not say which is a critter"))
        }
    };
    Err(Problem::Unsettled(cause.into(), question.into()))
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

/// Whether `line` is words, and no row of any format, not even one with a typing error.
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
    let is_data = ["[[", "{{"].iter().any(|lists| line.contains(lists))
        || ["[\"", "['"].iter().any(|strings| line.starts_with(strings))
        || line.contains('$') && !line.trim().contains(' ');
    words().any(is_word) && !words().any(is_truth) && !is_data && !is_mostly_cells(line)
}

/// Whether `line` is a row of a table with a word in it, such as `NaN,1,0,0`.
pub(super) fn is_mostly_cells(line: &str) -> bool {
    let count_cells = |separators: &[char]| {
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
    let ((delimited, fields), (spaced, words)) = (count_cells(&[',', ';', '\t', '|']), count_cells(&[' ']));
    delimited > 0 && 2 * delimited >= fields || spaced > 2 && 2 * spaced > words
}

/// Text that people mistake for a pattern.
fn other_kind(input: TextInput<'_>) -> Option<&'static str> {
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
        Some("a rule file, not a pattern; open a pattern that names the rule, or choose the rule by its name")
    } else if start.starts_with("3d version=") {
        Some("a pattern in three dimensions for Golly's script 3D.lua, which is not supported")
    } else {
        is_script.then_some("a script, not a pattern; run it in Golly and save the result as RLE")
    }
}
