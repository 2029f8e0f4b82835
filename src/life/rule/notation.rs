//! Reads rules as people and files spell them.

use super::hensel::{letter_of, shapes_of};
use super::interned::Interned;
use super::map::{self, Setting};
use super::shapes::Notation;
use super::{Marking, Rule, ShapeRule, ranged, well_known};
use crate::life::{NeighborSet, State, listed};

/// Why a text is no rule.
#[derive(Debug)]
pub(super) enum Flaw {
    /// It is in none of the notations.
    Unknown,
    /// The character, counted from 1, and what is wrong there.
    At(usize, String),
    /// The rule has B0 in a family that cannot. It holds the reason.
    BirthFromNothing(&'static str),
}

/// Goes through a rule's text in small letters, and passes over blanks.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim_start() }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(|character| character.to_ascii_lowercase())
    }

    pub fn next_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let character = self.peek().filter(|&character| is_wanted(character))?;
        self.rest = self.rest[character.len_utf8()..].trim_start();
        Some(character)
    }

    pub fn take(&mut self, wanted: char) -> bool {
        self.next_if(|character| character == wanted).is_some()
    }

    pub fn digit(&mut self, radix: u32) -> Option<u32> {
        self.next_if(|character| character.is_digit(radix))?.to_digit(radix)
    }

    /// Reads a number within `range`. `what` names it in a refusal.
    pub fn number(&mut self, what: &str, range: std::ops::RangeInclusive<u32>) -> Result<u32, Flaw> {
        let start = *self;
        let digits = std::iter::from_fn(|| self.digit(10));
        let number = digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit));
        let refusal =
            || start.flaw(format!("{what} must be a number from {} to {}", range.start(), range.end()));
        number.filter(|number| range.contains(number)).ok_or_else(refusal)
    }

    pub fn expect(&mut self, wanted: char) -> Result<(), Flaw> {
        let name = format!("\"{}\"", wanted.to_ascii_uppercase());
        if self.take(wanted) { Ok(()) } else { Err(self.unexpected(&name)) }
    }

    pub fn expect_end(&self) -> Result<(), Flaw> {
        self.peek().map_or(Ok(()), |_| Err(self.unexpected("the end of the rule")))
    }

    /// The text from here to `end`, without blanks.
    pub fn text_up_to(&self, end: Self) -> String {
        self.rest[..self.rest.len() - end.rest.len()].split_whitespace().collect()
    }

    pub fn flaw(&self, cause: impl Into<String>) -> Flaw {
        Flaw::At(self.text[..self.text.len() - self.rest.len()].chars().count() + 1, cause.into())
    }

    pub fn unexpected(&self, wanted: &str) -> Flaw {
        let found =
            self.rest.chars().next().map_or("nothing".to_owned(), |found| format!("{:?}", found.to_string()));
        self.flaw(format!("found {found}, where {wanted} would do"))
    }
}

pub(super) fn parse(text: &str) -> Result<Rule, Flaw> {
    let marked = [Marking::History, Marking::Super].into_iter().find_map(|marking| {
        let (base, suffix) = text.split_at_checked(text.len().checked_sub(marking.suffix().len())?)?;
        suffix.eq_ignore_ascii_case(marking.suffix()).then_some((base.trim_end(), marking))
    });
    match marked {
        // The digits of a MAP rule may happen to end like a suffix.
        Some((base, marking)) => unmarked(base, Setting::Beneath)
            .and_then(|base| base.marked(marking))
            .or_else(|flaw| map_rule(text, Setting::Alone).map_err(|_| flaw)),
        None => unmarked(text, Setting::Alone),
    }
}

fn unmarked(text: &str, setting: Setting) -> Result<Rule, Flaw> {
    if let Some(spelling) = well_known::spelling_of(text) {
        return parse(spelling);
    }
    let cursor = Cursor::new(text);
    let start: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(2).collect();
    match start.to_ascii_lowercase()[..] {
        _ if text.starts_with("MAP") => map_rule(text, setting),
        [b'w', b'0'..=b'9'] => wolfram(cursor),
        [b'r', b'0'..=b'9'] => ranged::parse(cursor),
        [b'0'..=b'9', _] if text.contains(',') && !text.contains('/') => ranged::parse_evans(cursor),
        [b'0'..=b'9' | b'/', ..] if text.contains(['/', '_']) => counts(cursor),
        [b'b'] | [b'b' | b's', b'0'..=b'9' | b'/' | b'_'] | [b'b', b's'] | [b's', b'b'] => counts(cursor),
        [b'g' | b'c', b'0'..=b'9'] => counts(cursor),
        _ => Err(Flaw::Unknown),
    }
}

fn wolfram(mut cursor: Cursor<'_>) -> Result<Rule, Flaw> {
    cursor.expect('w')?;
    let number = cursor.number("Wolfram's number", 0..=255)? as u8;
    cursor.expect_end()?;
    if number % 2 == 1 {
        return Err(Flaw::BirthFromNothing("so only the even ones of Wolfram's rules can run"));
    }
    let is_alive_next =
        |is_alive, above: NeighborSet| is_alive || number >> (above.0.reverse_bits() >> 5) & 1 == 1;
    Rule::with_stages(ShapeRule::new(Notation::Wolfram(number), NeighborSet::ABOVE, &is_alive_next), 0)
        .ok_or(Flaw::Unknown)
}

fn map_rule(text: &str, setting: Setting) -> Result<Rule, Flaw> {
    let digits = text.strip_prefix("MAP").ok_or(Flaw::Unknown)?;
    let at = |rest| Cursor { text, rest };
    if let Some(stray) = digits.find(|digit: char| !digit.is_ascii_alphanumeric() && !"+/=".contains(digit)) {
        return Err(at(&digits[stray..]).unexpected("a letter, a digit, + or /"));
    }
    // A slash is a digit too, so only the length tells where the number of states starts.
    let parts = map::LENGTHS.into_iter().find_map(|(length, adjacent)| {
        let (digits, rest) = digits.split_at_checked(length)?;
        let rest = rest.trim_start_matches('=');
        let fits = rest.is_empty() || rest.starts_with('/') && rest.len() <= 4;
        Some((map::decode(digits).filter(|_| fits)?, adjacent, at(rest)))
    });
    let (digits, adjacent, mut rest) = parts.ok_or_else(|| {
        at(digits).flaw(format!("a map has 86, 22 or 6 characters, and this has {}", digits.len()))
    })?;
    let (last_state, setting) =
        if rest.take('/') { (last_state(&mut rest)?, Setting::Beneath) } else { (State::ONE, setting) };
    rest.expect_end()?;
    let mut outcomes = [[false; 256]; 2];
    for ((is_alive, live), digit) in map::entries(adjacent, setting).zip(digits) {
        outcomes[usize::from(is_alive)][usize::from(live.0)] = digit;
    }
    let is_alive_next = |is_alive, live: NeighborSet| outcomes[usize::from(is_alive)][usize::from(live.0)];
    with_states(ShapeRule::new(Notation::Map, adjacent, &is_alive_next), last_state)
}

fn last_state(cursor: &mut Cursor<'_>) -> Result<State, Flaw> {
    Ok(State((cursor.number("the number of states", 2..=256)? - 1) as u8))
}

fn with_states(base: Interned<ShapeRule>, last_state: State) -> Result<Rule, Flaw> {
    Rule::with_stages(base, last_state.0 - 1)
        .ok_or(Flaw::BirthFromNothing("which a Generations rule cannot have"))
}

/// The digits and letters after a B or an S.
struct Terms<'a> {
    /// By the set of live neighbors.
    holds: [bool; 256],
    /// The highest count and where it stands, and where the first letter does. The neighborhood, which
    /// comes last, may not have them.
    highest: Option<(u32, Cursor<'a>)>,
    first_letter: Option<Cursor<'a>>,
}

impl<'a> Terms<'a> {
    fn read(cursor: &mut Cursor<'a>, has_letters: bool) -> Result<Self, Flaw> {
        let mut terms = Self { holds: [false; 256], highest: None, first_letter: None };
        while let (start, Some(count)) = (*cursor, cursor.digit(10)) {
            if count > 8 {
                return Err(start.flaw("a square has only 8 neighbors"));
            }
            terms.highest = terms.highest.filter(|&(highest, _)| highest >= count).or(Some((count, start)));
            let (is_inverted, mut letters) = (cursor.take('-'), Vec::new());
            while let (at, Some(letter)) =
                (*cursor, cursor.next_if(|next| has_letters && "aceijknqrtwyz".contains(next)))
            {
                let known: Vec<char> = shapes_of(count as u8).map(|(letter, _)| letter).collect();
                if !known.contains(&letter) {
                    let advice = if known.is_empty() { "no letter".to_owned() } else { listed(known, "or") };
                    return Err(
                        at.flaw(format!("the count {count} has no shape {letter}; {advice} would do"))
                    );
                }
                terms.first_letter.get_or_insert(at);
                letters.push(letter);
            }
            for set in (0..=255).map(NeighborSet).filter(|set| u32::from(set.len()) == count) {
                let is_named = letter_of(set).is_some_and(|letter| letters.contains(&letter));
                terms.holds[usize::from(set.0)] |= letters.is_empty() || is_named != is_inverted;
            }
        }
        Ok(terms)
    }

    fn check(&self, adjacent: NeighborSet) -> Result<(), Flaw> {
        match (self.highest, self.first_letter) {
            (Some((count, at)), _) if count > adjacent.len().into() => {
                Err(at.flaw(format!("a square has only {} neighbors in this neighborhood", adjacent.len())))
            }
            (_, Some(at)) if adjacent != NeighborSet::MOORE => {
                Err(at.flaw("letters for shapes need the neighborhood of eight squares"))
            }
            _ => Ok(()),
        }
    }
}

/// Whether the `c` of a text such as `b2s345c4` stands before the number of states. In `B3/S2c4` it is a shape,
/// since that is how Golly writes an isotropic rule: with a slash, a small letter, and counts that rise.
fn has_states_after_c(text: &str) -> bool {
    let text: String = text.split_whitespace().collect();
    let Some((before, after)) = text.split_once(['c', 'C']) else { return false };
    let is_plain = before.bytes().all(|byte| b"bsBS/_0123456789".contains(&byte))
        && !after.is_empty()
        && after.bytes().all(|byte| byte.is_ascii_digit());
    let counts = before.bytes().last().into_iter().chain(after.bytes()).chain([b'9']);
    let rises = [b'0'].into_iter().chain(counts).is_sorted_by(|a, b| a < b);
    is_plain && !(rises && text.contains('/') && text.contains('c'))
}

/// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first) or `B2`, with Hensel's letters or an H or a V. The
/// number of states may stand last, as in `345/2/4`, `B2/S345/C4` or `b2s345g4`, or first, as in `g4b2s345`.
fn counts(mut cursor: Cursor<'_>) -> Result<Rule, Flaw> {
    const BIRTH: usize = 0;
    const SURVIVAL: usize = 1;
    let has_letters = !has_states_after_c(cursor.text);
    let is_states_mark = |mark| mark == 'g' || mark == 'c';
    let mut last = None;
    if cursor.next_if(is_states_mark).is_some() {
        last = Some(last_state(&mut cursor)?);
        cursor.take('/');
    }
    let is_marked = matches!(cursor.peek(), Some('b' | 's'));
    let (mut parts, mut adjacent, mut is_separated) = ([None, None], None, true);
    loop {
        let open_part = [SURVIVAL, BIRTH].into_iter().find(|&part| parts[part].is_none());
        let marked_part =
            cursor.peek().and_then(|mark| "bs".find(mark)).filter(|&part| parts[part].is_none());
        if let Some(part) = marked_part.filter(|_| is_marked) {
            cursor.next_if(|_| true);
            parts[part] = Some(Terms::read(&mut cursor, has_letters)?);
        } else if last.is_none() && cursor.next_if(is_states_mark).is_some() {
            last = Some(last_state(&mut cursor)?);
        } else if let Some(part) = open_part.filter(|_| is_separated) {
            parts[part] = Some(Terms::read(&mut cursor, has_letters)?);
        } else if is_separated && last.is_none() && (!is_marked || cursor.peek().is_some()) {
            last = Some(last_state(&mut cursor)?);
        } else if let Some(letter) = cursor.next_if(|letter| adjacent.is_none() && "hv".contains(letter)) {
            adjacent = Some(if letter == 'h' { NeighborSet::HEXAGONAL } else { NeighborSet::VON_NEUMANN });
        } else {
            break;
        }
        is_separated =
            (last.is_none() || open_part.is_some()) && cursor.next_if(|mark| "/_".contains(mark)).is_some();
    }
    cursor.expect_end()?;
    if parts[BIRTH].is_none() {
        return Err(cursor.unexpected("the counts for a birth"));
    }
    let adjacent = adjacent.unwrap_or(NeighborSet::MOORE);
    parts.iter().flatten().try_for_each(|terms| terms.check(adjacent))?;
    let is_alive_next = |is_alive, live: NeighborSet| {
        parts[usize::from(is_alive)].as_ref().is_some_and(|terms| terms.holds[usize::from(live.0)])
    };
    with_states(ShapeRule::new(Notation::Counts, adjacent, &is_alive_next), last.unwrap_or(State::ONE))
}
