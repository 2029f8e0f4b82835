//! What a class needs: the checker of students' programs, the score of a prediction, and worksheets.

pub(crate) mod check;
mod score;
pub(crate) mod worksheet;

pub(crate) use score::Score;
