//! `biosphere play`: the coursework game, a turn at a time.

use std::io::{self, BufRead, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::Failure;
use super::options::WorldOptions;
use crate::engine::{Biosphere, StepOptions};
use crate::files::library;
use crate::life::{HigherStates, Mode, Place, Region, Rule, State, counted, grouped, listed};

/// Two boards of this many columns already need a very wide terminal.
const MAX_SIDE: u64 = 200;
const GAP: &str = "    ";

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    /// The pattern to start from, instead of a choice from the menu; - for standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    world: WorldOptions,
}

pub(super) fn run(args: PlayArgs) -> Result<ExitCode, Failure> {
    let pattern =
        args.file.as_deref().map(|file| args.world.open(file, StepOptions::default())).transpose()?;
    let mut game = Game {
        keys: keys(args.file.as_deref()),
        out: BufWriter::new(io::stdout().lock()),
        mode: Mode::default(),
    };
    let start = match pattern {
        Some(pattern) => Some(pattern.biosphere),
        None => {
            let rule = args.world.rule(Path::new("-"))?;
            game.choose()?.map(|starter| args.world.apply(starter, rule)).transpose()?
        }
    };
    if let Some(start) = start {
        game.play(start)?;
    }
    game.out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// Standard input, or the terminal itself where a piped pattern has used that up.
fn keys(file: Option<&Path>) -> Box<dyn BufRead> {
    let needs_terminal = file == Some(Path::new("-")) && io::stdout().is_terminal();
    match needs_terminal.then(|| std::fs::File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" })) {
        Some(Ok(terminal)) => Box::new(io::BufReader::new(terminal)),
        _ => Box::new(io::stdin().lock()),
    }
}

struct Game<W> {
    keys: Box<dyn BufRead>,
    out: W,
    mode: Mode,
}

impl<W: Write> Game<W> {
    /// The answer in small letters, or `None` to quit.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(self.out, "{prompt}: ")?;
        self.out.flush()?;
        let mut line = Vec::new();
        let has_ended = self.keys.read_until(b'\n', &mut line)? == 0;
        writeln!(self.out)?;
        let answer = String::from_utf8_lossy(&line).trim().to_lowercase();
        Ok((!has_ended && answer != "q" && answer != "quit").then_some(answer))
    }

    fn choose(&mut self) -> io::Result<Option<&'static Biosphere>> {
        let starters = library::starters();
        writeln!(self.out, "Starting biospheres")?;
        for (key, starter) in (1..).zip(starters) {
            writeln!(self.out, "  {key}  {}", starter.name)?;
        }
        while let Some(answer) = self.ask(&format!("Choose 1 to {}, or q to quit", starters.len()))? {
            match answer.parse::<usize>().ok().and_then(|key| starters.get(key.checked_sub(1)?)) {
                Some(starter) => return Ok(Some(&starter.pattern.biosphere)),
                None => writeln!(self.out, "{answer:?} is not on the menu.")?,
            }
        }
        Ok(None)
    }

    fn play(&mut self, mut current: Biosphere) -> Result<(), Failure> {
        let region = view(&[&current])?;
        let rule = current.rule();
        let legend = legend(rule);
        writeln!(self.out, "{rule}, {}. {legend}.\n", current.world())?;
        self.show(region, &[("Start", &current)])?;
        loop {
            let debug = if self.mode.is_debug() { "off" } else { "on" };
            match self.ask(&format!("Enter to step, d to turn debug {debug}, q to quit"))?.as_deref() {
                None => return Ok(()),
                Some("") => {
                    let next = current.advanced(1)?;
                    let region = view(&[&current, &next])?;
                    if self.mode.is_debug() {
                        self.explain(&current, region)?;
                    }
                    self.show(region, &[("Previous", &current), ("Current", &next)])?;
                    current = next;
                }
                Some("d") => {
                    self.mode.toggle_debug();
                    writeln!(self.out, "Debug is {debug}.")?;
                }
                Some(other) => writeln!(self.out, "{other:?} is no key of this game.")?,
            }
        }
    }

    /// A line for each square that holds a critter or lies next to one.
    fn explain(&mut self, biosphere: &Biosphere, region: Region) -> io::Result<()> {
        for forecast in biosphere.patch(region).forecasts() {
            if !forecast.is_blank() {
                writeln!(self.out, "{}", forecast.explanation())?;
            }
        }
        writeln!(self.out)
    }

    /// Prints boards side by side, and the population of the last.
    fn show(&mut self, region: Region, boards: &[(&str, &Biosphere)]) -> io::Result<()> {
        let pictures: Vec<Vec<String>> =
            boards.iter().map(|&(title, biosphere)| picture(title, biosphere, region)).collect();
        let width = pictures[0].iter().map(String::len).max().unwrap_or(0);
        for index in 0..pictures[0].len() {
            let parts: Vec<String> =
                pictures.iter().map(|lines| format!("{:width$}", lines[index])).collect();
            writeln!(self.out, "{}", parts.join(GAP).trim_end())?;
        }
        let last = boards[boards.len() - 1].1;
        let (rule, all) = (last.rule(), counted(last.population().total(), "critter"));
        if rule.last_state() == State::ONE {
            return writeln!(self.out, "\n{all}");
        }
        writeln!(self.out, "\n{all}, {} {}", grouped(rule.split(last.counts())[1]), rule.state_names()[1])
    }
}

/// What the symbols stand for.
fn legend(rule: Rule) -> String {
    let [first, second] = [State::ONE, State::TWO].map(|state| rule.style(state));
    match rule.higher_states() {
        HigherStates::None => format!("{} is a critter", first.symbol),
        HigherStates::Fertile | HigherStates::Dying => format!(
            "{} is a {} critter and {} a {} one",
            first.symbol,
            first.name,
            second.symbol,
            rule.state_names()[1]
        ),
        HigherStates::Marks | HigherStates::Numbered => {
            let styles = rule.states().take(10).map(|state| rule.style(state));
            listed(styles.map(|style| format!("{} is {}", style.text_symbol(), style.name)), "and")
        }
    }
}

/// The board, or on the open plane the squares around the critters of all these generations.
fn view(generations: &[&Biosphere]) -> Result<Region, Failure> {
    let extent = generations.iter().filter_map(|biosphere| biosphere.extent()).reduce(Region::union);
    let extent = extent.unwrap_or_else(|| Region::of(Place::default()));
    if extent.columns().max(extent.rows()) > MAX_SIDE {
        return Err(Failure::new(format!(
            "play shows up to {MAX_SIDE}x{MAX_SIDE} squares, and this is {}x{}; the window or biosphere run would do",
            extent.columns(),
            extent.rows()
        )));
    }
    let world = generations[0].world();
    Ok(extent.grown(1).intersection(world.region()).unwrap_or(extent))
}

/// A title, the last digit of each column's number, and the numbered rows.
fn picture(title: &str, biosphere: &Biosphere, region: Region) -> Vec<String> {
    let margin = region.top.to_string().len().max(region.bottom.to_string().len());
    let line = |label: &str, square: &dyn Fn(i64) -> char| {
        let squares: String = (region.left..=region.right).flat_map(|column| [' ', square(column)]).collect();
        format!("{label:>margin$}{squares}")
    };
    let mut lines = vec![
        format!("{title}: generation {}", biosphere.generation()),
        line("", &|column| char::from(b'0' + (column.unsigned_abs() % 10) as u8)),
    ];
    lines.extend(
        (region.top..=region.bottom)
            .map(|row| line(&row.to_string(), &|column| biosphere.symbol_at(Place::new(row, column)))),
    );
    lines
}
