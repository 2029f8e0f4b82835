//! `biosphere search`: run random soups and count what they leave.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Failure;
use super::census::{Counted, print_table};
use super::options::one_of;
use super::terminal::{notice, print_json, with_progress};
use super::text_output::TextOutput;
use crate::files::{self, Format, Pattern, RuleFolders};
use crate::life::{Progress, World, counted, parse_generations};
use crate::study::{Find, Findings, Lifespan, Recipe, SoupSymmetry, search};

const SAVED_VERSION: u32 = 1;
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(super) struct SearchArgs {
    /// How many soups to run in all, such as 1000 or 1e6
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = parse_soups, allow_negative_numbers = true)]
    soups: u64,
    /// Any text. The same seed gives the same soups [default: 1]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// The soups' symmetry, by Catagolue's name [default: C1]
    #[arg(long, ignore_case = true, value_parser = one_of(SoupSymmetry::ALL.map(|symmetry| (symmetry.name, symmetry.name))))]
    symmetry: Option<&'static str>,
    /// A rule of two states, such as B36/S23 [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// The share of a soup's critters that are fertile [default: 0]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    fertile: Option<u8>,
    /// Keep the search in this file, and go on with the one that is there
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Print the soup with this number as RLE, and search nothing
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["soups", "json"], value_parser = clap::value_parser!(u64).range(1..))]
    print_soup: Option<u64>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Use at most this many threads; 0 for one a core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
}

fn parse_soups(text: &str) -> Result<u64, &'static str> {
    parse_generations(text).map_err(|_| "a whole number of soups, such as 1000 or 1e6, would do")
}

/// The file of `--resume`.
#[derive(Serialize, Deserialize)]
struct SavedSearch {
    version: u32,
    rule: String,
    seed: String,
    symmetry: String,
    fertile: u8,
    findings: Findings,
}

impl SavedSearch {
    fn read(path: &Path) -> Result<Option<Self>, Failure> {
        let refusal = |cause: String| Failure::new(format!("{}: {cause}", path.display()));
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(|error| refusal(error.to_string()))?,
        };
        match serde_json::from_slice::<Self>(&bytes) {
            Ok(saved) if saved.version > SAVED_VERSION => {
                Err(refusal("a newer Biosphere saved this search".to_owned()))
            }
            Ok(saved) => Ok(Some(saved)),
            Err(error) => Err(refusal(format!("this is not a saved search: {error}"))),
        }
    }

    fn write(path: &Path, recipe: &Recipe, rule: &str, findings: &Findings) -> Result<(), Failure> {
        let saved = Self {
            version: SAVED_VERSION,
            rule: rule.to_owned(),
            seed: recipe.seed.clone(),
            symmetry: recipe.symmetry.name.to_owned(),
            fertile: recipe.fertile_percent,
            findings: findings.clone(),
        };
        Ok(files::save_with(path, |out| {
            Ok(serde_json::to_writer_pretty(out, &saved).map_err(io::Error::from)?)
        })?)
    }
}

fn recipe_of(rule: &str, seed: &str, symmetry: &str, fertile_percent: u8) -> Result<Recipe, Failure> {
    let typed = RuleFolders::First(Vec::new())
        .typed(rule)
        .map_err(|cause| Failure::new(format!("--rule: {cause}")))?;
    if typed.world.is_some_and(|world| world != World::OPEN) {
        return Err(Failure::new("--rule: soups run on the open plane, so the rule cannot name a board"));
    }
    let known = SoupSymmetry::ALL.into_iter().find(|known| known.name == symmetry);
    let symmetry = known.ok_or_else(|| Failure::new(format!("there is no symmetry {symmetry}")))?;
    let recipe = Recipe { rule: typed.rule.unmarked(), seed: seed.to_owned(), symmetry, fertile_percent };
    recipe.obstacle().map_or(Ok(recipe), |obstacle| Err(Failure::new(obstacle)))
}

pub(super) fn run(args: SearchArgs) -> Result<ExitCode, Failure> {
    let saved = args.resume.as_deref().map(SavedSearch::read).transpose()?.flatten();
    let (rule, seed, symmetry, fertile) = saved
        .as_ref()
        .map_or(("B3/S23", "1", "C1", 0), |saved| (&saved.rule, &saved.seed, &saved.symmetry, saved.fertile));
    let typed_rule = args.rule.as_deref().unwrap_or(rule);
    let recipe = recipe_of(
        typed_rule,
        args.seed.as_deref().unwrap_or(seed),
        args.symmetry.unwrap_or(symmetry),
        args.fertile.unwrap_or(fertile),
    )?;
    if saved.is_some() && recipe != recipe_of(rule, seed, symmetry, fertile)? {
        return Err(Failure::new(format!(
            "the saved search is another one: --rule {rule} --seed {seed} --symmetry {symmetry} --fertile {fertile}"
        )));
    }
    if let Some(number) = args.print_soup {
        let soup = Pattern { biosphere: recipe.soup(number)?, ..Pattern::default() };
        TextOutput::from(Format::Rle).write(&soup, &mut io::stdout(), &Progress::default())?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut findings = saved.as_ref().map(|saved| saved.findings.clone()).unwrap_or_default();
    let save = |findings: &Findings| {
        args.resume.iter().try_for_each(|path| SavedSearch::write(path, &recipe, typed_rule, findings))
    };
    save(&findings)?;
    let mut saved_at = Instant::now();
    with_progress("Searching", |progress| {
        search(&recipe, &mut findings, args.soups, NonZero::new(args.threads), progress, &mut |findings| {
            if saved_at.elapsed() >= SAVE_INTERVAL {
                // A failure that lasts is reported by the last save.
                let _ = save(findings);
                saved_at = Instant::now();
            }
        })
    })?;
    if args.json {
        print_json(&Answer::new(&findings))?
    } else {
        print_text(&findings)?
    }
    if let Some(phrase) = findings.given_up_phrase() {
        notice(&format!("note: {phrase}; the first is soup {}", findings.first_given_up.unwrap_or_default()));
    }
    save(&findings)?;
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct Answer<'a> {
    objects: Vec<Counted<'a>>,
    soups: u64,
    given_up: u64,
    growing: Vec<Counted<'a>>,
    longest_lived: &'a [Lifespan],
}

impl<'a> Answer<'a> {
    fn new(findings: &'a Findings) -> Self {
        let line = |find: &'a Find| Counted {
            apgcode: find.apgcode.as_deref(),
            name: &find.name,
            count: find.count,
            soup: Some(find.soup),
        };
        Self {
            objects: findings.objects().into_iter().map(line).collect(),
            soups: findings.soups,
            given_up: findings.given_up,
            growing: findings.growing().into_iter().map(line).collect(),
            longest_lived: &findings.longest_lived,
        }
    }
}

fn print_text(findings: &Findings) -> io::Result<()> {
    let (answer, mut out) = (Answer::new(findings), io::stdout());
    let average = findings
        .objects_per_soup()
        .map(|average| format!("; one that settles leaves {average:.2} objects on average"));
    writeln!(out, "{}{}", counted(findings.soups, "soup"), average.unwrap_or_default())?;
    for (heading, lines) in [("Objects", &answer.objects), ("Growing forever", &answer.growing)] {
        if !lines.is_empty() {
            writeln!(out, "\n{heading}")?;
            print_table(lines)?;
        }
    }
    if !answer.longest_lived.is_empty() {
        writeln!(out, "\nLongest-lived")?;
    }
    answer.longest_lived.iter().try_for_each(|life| {
        writeln!(out, "{:>19}  soup {}", counted(life.generations, "generation"), life.soup)
    })
}
