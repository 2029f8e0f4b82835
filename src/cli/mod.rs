//! The command line: one module a subcommand.

mod assignment;
mod census;
mod check;
mod failure;
mod grade;
mod identify;
mod options;
mod play;
mod run;
mod search;
mod summary;
mod terminal;
mod text_output;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

use crate::life::printable;

/// Opens the window, with a file if one was named, and returns when it closes.
pub(crate) type OpenWindow = fn(Option<PathBuf>) -> Result<(), String>;

/// Conway's Game of Life with fertile critters, which count double for births.
///
/// Without a command, the window opens. Exit status: 0 when done, 1 when `check` found a wrong
/// board, 2 for bad input or usage.
#[derive(Parser)]
#[command(name = "biosphere", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Arguments {
    /// A pattern to open in the window
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Step a pattern, then print or save it
    Run(run::RunArgs),
    /// Play turn by turn in the terminal
    Play(play::PlayArgs),
    /// Say what a pattern becomes
    Identify(identify::IdentifyArgs),
    /// Name and count the objects in a pattern
    Census(census::CensusArgs),
    /// Run random soups and count what they leave
    Search(search::SearchArgs),
    /// Check the boards that a Life program printed
    Check(check::CheckArgs),
    /// Score a class from what its programs printed, with a folder for each student
    Grade(grade::GradeArgs),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Manual,
}

/// Runs the program. `window` is `None` in a build without one.
pub(crate) fn main(window: Option<OpenWindow>) -> ExitCode {
    let Arguments { file, command } = arguments();
    let outcome = match command {
        None => open_window(window, file),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Identify(args)) => identify::run(args),
        Some(Command::Census(args)) => census::run(args),
        Some(Command::Search(args)) => search::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Grade(args)) => grade::run(args),
        Some(Command::Completions { shell }) => print_completions(shell),
        Some(Command::Manual) => print_manual(),
    };
    outcome.unwrap_or_else(Failure::report)
}

/// A usage error quotes the argument, which may be a file's name with escape codes in it.
fn arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let shown = std::env::args_os().map(|argument| printable(argument.to_string_lossy()));
        Arguments::try_parse_from(shown).err().unwrap_or(error).exit()
    })
}

fn open_window(window: Option<OpenWindow>, file: Option<PathBuf>) -> Result<ExitCode, Failure> {
    let reason = match window.map(|open| open(file)) {
        Some(Ok(())) => return Ok(ExitCode::SUCCESS),
        Some(Err(reason)) => format!("the window cannot open: {reason}"),
        None => "this build has no window to display".to_owned(),
    };
    Err(Failure::new(format!(
        "{reason}\nThese need no display:\n  \
         biosphere run FILE -g 10   step a pattern and print it\n  \
         biosphere play             play turn by turn in the terminal\n  \
         biosphere --help           list every command"
    )))
}

fn print_completions(shell: clap_complete::Shell) -> Result<ExitCode, Failure> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "biosphere", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// One page, with a section for each subcommand's options.
fn print_manual() -> Result<ExitCode, Failure> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let (page, out) = (clap_mangen::Man::new(program.clone()), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        writeln!(out, ".SH \"BIOSPHERE {}\"", command.get_name().to_uppercase())?;
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
