//! `biosphere identify`.

use std::process::ExitCode;

use super::Failure;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<ExitCode, Failure> {
    Err(Failure::new("identify is not available in this build"))
}
