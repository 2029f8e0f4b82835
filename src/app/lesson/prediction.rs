use crate::engine::Biosphere;
use crate::teaching::Score;

/// The screen on which the user marks the next generation by hand.
pub(crate) struct Prediction {
    pub given: Biosphere,
    pub marks: Biosphere,
    /// It is `None` until the answer is revealed.
    pub score: Option<Score>,
}

impl Prediction {
    pub fn new(given: Biosphere) -> Result<Self, String> {
        Score::check_start(&given)?;
        Ok(Self { marks: Biosphere::new(given.world(), given.rule()), given, score: None })
    }
}
