//! The ways to write one square.

/// How a square is written. What it stands for is for the caller to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Character(char),
    /// This digit as numerical libraries print it, such as `1.` or `0.000e+00`.
    Decimal(char),
    /// `true` or `false`.
    Truth(bool),
    /// `alive` or `live`, or else `dead`.
    Alive(bool),
    /// `None` or `null`.
    Null,
}

impl Spelling {
    const WORDS: [(&str, Self); 7] = [
        ("true", Self::Truth(true)),
        ("false", Self::Truth(false)),
        ("alive", Self::Alive(true)),
        ("live", Self::Alive(true)),
        ("dead", Self::Alive(false)),
        ("none", Self::Null),
        ("null", Self::Null),
    ];

    /// `None` unless all of `text` is one square. Words may be in any letter case.
    #[inline]
    pub fn of(text: &str) -> Option<Self> {
        let mut characters = text.chars();
        let first = characters.next()?;
        if characters.next().is_none() {
            return Some(Self::Character(first));
        }
        if first.is_ascii_alphabetic() {
            let word = Self::WORDS.iter().find(|(word, _)| text.eq_ignore_ascii_case(word));
            return word.map(|&(_, spelling)| spelling);
        }
        let number: f64 = text.contains(['.', 'e', 'E']).then(|| text.parse().ok())??;
        let digit = (0..10).find(|&digit| f64::from(digit) == number)?;
        char::from_digit(digit, 10).map(Self::Decimal)
    }
}
