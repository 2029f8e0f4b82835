//! `biosphere check`: judges the boards that programs printed.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rayon::prelude::*;

mod records;
mod text;

use super::Failure;
use super::options::WorldOptions;
use crate::files;
use crate::teaching::check::{self, Audience, Options, Report, TestBoard, Verdict};

/// How many files are checked in parallel before their results are printed, which bounds the memory in use.
const BATCH: usize = 64;

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// Files that hold what a program printed, folders of such files, or - for standard input
    #[arg(value_name = "OUTPUT", required_unless_present = "test_board")]
    outputs: Vec<PathBuf>,
    /// The board that the program was given, to check the first printed board too
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    #[command(flatten)]
    world: WorldOptions,
    /// The generations from one printed board to the next [default: as the boards' titles say, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    stride: Option<u32>,
    /// Print one line of JSON a file
    #[arg(long, group = "style")]
    json: bool,
    /// Print a table for a spreadsheet
    #[arg(long, group = "style")]
    csv: bool,
    /// Print the whole report for each of several files, not a table
    #[arg(long, group = "style")]
    details: bool,
    /// Print a 10x10 start that reveals the known mistakes, without or with fertile critters
    #[arg(long, value_name = "KIND", exclusive = true, value_parser = TestBoard::ALL.map(|board| board.id))]
    test_board: Option<String>,
}

pub(super) fn run(args: CheckArgs) -> Result<ExitCode, Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    if let Some(board) = TestBoard::ALL.iter().find(|board| args.test_board.as_deref() == Some(board.id)) {
        out.write_all(board.text().as_bytes())?;
        out.flush()?;
        return Ok(ExitCode::SUCCESS);
    }
    // The start keeps its own world: where it stands on the output's boards is for the checker to say.
    let start = args.start.as_deref().map(|path| args.world.open_start(path)).transpose()?;
    let options = Options {
        rule: args.world.rule,
        edges: args.world.edges,
        size: args.world.size,
        start: start.map(|pattern| pattern.biosphere),
        symbols: args.world.symbols.clone(),
        stride: args.stride,
        audience: Audience::CommandLine,
    };
    options.rule().map_err(|refusal| Failure::new(refusal.to_string()))?;
    let paths: Vec<PathBuf> = args.outputs.iter().flat_map(|path| files_at(path)).collect();
    let names: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    let is_table = !(args.json || args.csv || args.details) && paths.len() > 1;
    let table = text::SummaryTable::new(&names);
    if args.csv {
        out.write_all(records::CSV_HEADER.as_bytes())?;
    } else if is_table {
        out.write_all(table.header().as_bytes())?;
    }
    let mut verdicts = Vec::new();
    for (paths, names) in paths.chunks(BATCH).zip(names.chunks(BATCH)) {
        let judge = |(path, name): (&PathBuf, &String)| {
            let report = read(path, args.outputs.contains(path))
                .map_or_else(Report::unreadable, |text| check::check(&text, &options));
            let entry = match () {
                () if args.json => records::json(name, &report)?,
                () if args.csv => records::csv(name, &report)?,
                () if is_table => table.row(name, &report),
                () => text::full_report(name, &report) + if args.details { "\n" } else { "" },
            };
            Ok((report.verdict, entry))
        };
        for (verdict, entry) in paths.par_iter().zip(names).map(judge).collect::<io::Result<Vec<_>>>()? {
            verdicts.push(verdict);
            out.write_all(entry.as_bytes())?;
        }
    }
    if is_table || args.details {
        writeln!(out, "{}", text::totals(&verdicts))?;
    }
    out.flush()?;
    Ok(match verdicts.into_iter().max() {
        None | Some(Verdict::Correct) => ExitCode::SUCCESS,
        Some(Verdict::Wrong) => ExitCode::from(1),
        Some(Verdict::Unreadable) => ExitCode::from(2),
    })
}

/// The visible files in the folder `path`, sorted by name. If it is no folder or has none, just `path`.
fn files_at(path: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<PathBuf> = visible.map(|entry| entry.path()).filter(|path| !path.is_dir()).collect();
    files.sort();
    if files.is_empty() { vec![path.to_owned()] } else { files }
}

/// A pipe or a device is read only if it `is_named`: one that merely lies in a folder may never end.
fn read(path: &Path, is_named: bool) -> Result<String, String> {
    let text = if path == Path::new("-") {
        files::read_stream_text(io::stdin().lock(), "-")
    } else if !is_named && path.metadata().is_ok_and(|file| !file.is_file()) {
        return Err("this is a pipe or a device, not a file".to_owned());
    } else {
        files::read_text(path)
    };
    text.map_err(|error| error.cause())
}
