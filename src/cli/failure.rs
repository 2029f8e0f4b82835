//! How a subcommand ends early.

use std::io;
use std::process::ExitCode;

use super::terminal::notice;
use crate::files::{GridQuestion, ReadError, WriteError};
use crate::life::{Halt, NeedsLifeLike};

const MEMORY_ADVICE: &str = "; --memory MIB raises it";

#[derive(Debug)]
pub(super) enum Failure {
    /// Bad input or usage.
    Message(String),
    /// The program that reads our output has stopped reading, as `head` does.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Message(message.into())
    }

    pub fn report(self) -> ExitCode {
        let Self::Message(message) = self else { return ExitCode::SUCCESS };
        notice(&format!("error: {message}"));
        ExitCode::from(2)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        /// Windows' code for a pipe whose other end is gone, which Rust gives no kind.
        const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
        let is_unconnected = cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED);
        if error.kind() == io::ErrorKind::BrokenPipe || is_unconnected {
            Self::ClosedPipe
        } else {
            Self::new(error.to_string())
        }
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        let advice = if halt == Halt::Memory { MEMORY_ADVICE } else { "" };
        Self::new(format!("{halt}{advice}"))
    }
}

impl From<NeedsLifeLike> for Failure {
    fn from(refusal: NeedsLifeLike) -> Self {
        Self::new(refusal.to_string())
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        if error.is_out_of_memory() {
            return Self::new(format!("{error}{MEMORY_ADVICE}"));
        }
        if let Some(question) = error.grid_question() {
            return Self::new(format!("{error}{}", grid_advice(question)));
        }
        let choices: String = error
            .readings()
            .iter()
            .map(|reading| format!("\n  --list {:<15} {reading}", reading.keyword()))
            .collect();
        let advice = if choices.is_empty() { "" } else { "; choose one:" };
        Self::new(format!("{error}{advice}{choices}"))
    }
}

fn grid_advice(question: &GridQuestion) -> String {
    let symbols = question.choices(question.board).first().map_or(".*".to_owned(), ToString::to_string);
    let mut advice = format!(
        "\n  --symbols names the symbols for empty, regular and fertile, as in --symbols '{symbols}'"
    );
    if let Some(board) = question.board.filter(|&board| board != question.all_lines()) {
        advice += &format!("\n  --lines names the lines of the board, as in --lines {board}");
    }
    advice
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io(error) => error.into(),
            WriteError::Halt(halt) => halt.into(),
            WriteError::Refused(reason) => Self::Message(reason),
        }
    }
}
