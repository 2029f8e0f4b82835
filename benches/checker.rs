//! Times `biosphere check` on a class's worth of output: 1,000 files of 50 generations each.
//!
//! `BIOSPHERE_BINARY` names another binary to measure.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const FILES: usize = 1000;
const GENERATIONS: usize = 50;
const RUNS: usize = 5;
const TARGET: Duration = Duration::from_secs(5);

type Board = Vec<Vec<bool>>;

/// With `in_place`, the step has the commonest bug.
fn step(board: &Board, in_place: bool) -> Board {
    let side = board.len();
    let mut next = board.clone();
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let seen = if in_place { &next } else { board };
        let near = |index: usize| index.saturating_sub(1)..(index + 2).min(side);
        let block =
            seen[near(row)].iter().flat_map(|line| &line[near(column)]).filter(|&&alive| alive).count();
        next[row][column] = block == 3 || (block == 4 && board[row][column]);
    }
    next
}

/// What a program prints for turn `number`, in one of four styles.
fn turn(style: usize, number: usize, before: &Board, after: &Board) -> String {
    let line = |row: &[bool], symbols: [&str; 2], between: &str| {
        row.iter().map(|&alive| symbols[usize::from(alive)]).collect::<Vec<_>>().join(between)
    };
    let row = |(index, (old, new)): (usize, (&Vec<bool>, &Vec<bool>))| match style {
        0 => line(old, [".", "*"], ""),
        1 => format!("[{}]", line(old, ["0", "1"], ", ")),
        2 => line(old, [" ", "*"], "").trim_end().to_owned(),
        _ => {
            let [old, new] = [old, new].map(|row| line(row, [" ", "*"], "|"));
            let rule = " -".repeat(before.len());
            format!("  {rule}\t  {rule}\n{index:2}|{old}|\t{index:2}|{new}|")
        }
    };
    let rows: Vec<String> = before.iter().zip(after).enumerate().map(row).collect();
    format!("Generation {number}\n{}\nPress Enter...\n", rows.join("\n"))
}

/// Every second file has a bug.
fn write_class(folder: &Path, side: usize) -> std::io::Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..FILES).try_for_each(|file| {
        let start: Board = (0..side).map(|_| (0..side).map(|_| random.f64() < 0.4).collect()).collect();
        let boards: Vec<Board> = std::iter::successors(Some(start), |board| Some(step(board, file % 2 == 1)))
            .take(GENERATIONS + 2)
            .collect();
        let turns = boards
            .windows(2)
            .enumerate()
            .map(|(number, pair)| turn(file / 2 % 4, number, &pair[0], &pair[1]));
        std::fs::write(folder.join(format!("{file:04}.txt")), turns.collect::<String>())
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let binary =
        std::env::var_os("BIOSPHERE_BINARY").unwrap_or_else(|| env!("CARGO_BIN_EXE_biosphere").into());
    for side in [10, 20] {
        let folder = tempfile::tempdir()?;
        write_class(folder.path(), side)?;
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let started = Instant::now();
            let output = Command::new(&binary).args(["check", "--json"]).arg(folder.path()).output()?;
            times.push(started.elapsed());
            let lines = String::from_utf8(output.stdout)?;
            let is_expected = |(file, line): &(usize, &str)| {
                line.contains([r#""correct""#, r#""mistakes":["in-place"]"#][file % 2])
            };
            let right = lines.lines().enumerate().filter(is_expected).count();
            if right != FILES {
                return Err(format!("only {right} of {FILES} verdicts are right").into());
            }
        }
        times.sort();
        let [best, median, worst] = [0, RUNS / 2, RUNS - 1].map(|run| times[run].as_secs_f64());
        println!(
            "{FILES} outputs of {GENERATIONS} generations, {side}x{side}: {median:.2} s ({best:.2} to {worst:.2}; target {} s)",
            TARGET.as_secs()
        );
    }
    Ok(())
}
