use super::Rule;
use super::notation::{self, Flaw};

/// Why a text is no rule that Biosphere can run. Its message gives the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The rule has B0, in a family that cannot have it.
    #[error("{}", explained(.0))]
    BirthFromNothing(String),
    /// The text is no rule of any family that Biosphere runs.
    #[error("{}", explained(.0))]
    NotLifeLike(String),
}

/// The variants hold only the text, so it is read again for the cause.
fn explained(text: &str) -> String {
    let cut = text.floor_char_boundary(200);
    let rule = format!("the rule {}{}", &text[..cut], if cut < text.len() { "..." } else { "" });
    match notation::parse(text) {
        Err(Flaw::At(character, cause)) => format!("{rule} has a mistake at character {character}: {cause}"),
        Err(Flaw::BirthFromNothing(why)) => format!("{rule} has B0 (birth with no neighbors), {why}"),
        Err(Flaw::Unknown) | Ok(_) => {
            format!(
                "{rule} is not known; one such as B3/S23, HighLife, B2-a/S12, 345/2/4 or WireWorld would do"
            )
        }
    }
}

/// The refusal of a task, such as "a worksheet", that only makes sense under a Life-like rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{task} needs a Life-like rule such as B3/S23, and {rule} is not one")]
pub(crate) struct NeedsLifeLike {
    pub(super) task: &'static str,
    pub(super) rule: Rule,
}
