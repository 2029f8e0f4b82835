//! Biosphere against Golly: its pattern collection, and what it makes of the files that we write.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rayon::prelude::*;

const COLLECTION: &str = "/usr/share/golly/Patterns";

fn biosphere(file: &Path, options: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_biosphere"))
        .arg("run")
        .arg(file)
        .args(options.split(' '))
        .output()
        .unwrap()
}

fn printed(file: &Path, options: &str) -> String {
    let output = biosphere(file, options);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A pattern from its top left: the row, the column, the length and the state of each run of critters.
type Runs = Vec<(u64, u64, u64, u8)>;

/// Written apart from the program's reader, so that a fault there cannot hide on both sides.
fn runs(rle: &str) -> Runs {
    let (mut runs, mut row, mut column, mut count) = (Runs::new(), 0, 0, 0);
    let mut prefix = 0;
    for byte in
        rle.lines().filter(|line| !line.starts_with('#') && !line.starts_with("x =")).flat_map(str::bytes)
    {
        if byte.is_ascii_digit() {
            count = count * 10 + u64::from(byte - b'0');
            continue;
        }
        if (b'p'..=b'y').contains(&byte) {
            prefix = byte - b'o';
            continue;
        }
        let length = std::mem::take(&mut count).max(1);
        let state = match byte {
            b'!' => break,
            b'$' => {
                (row, column) = (row + length, 0);
                continue;
            }
            b'b' | b'.' => 0,
            b'o' => 1,

            _ => 24 * std::mem::take(&mut prefix) + (byte - b'@'),
        };
        match runs.last_mut() {
            Some(last) if (last.0, last.1 + last.2, last.3) == (row, column, state) => last.2 += length,
            _ if state > 0 => runs.push((row, column, length, state)),
            _ => {}
        }
        column += length;
    }
    let (top, left) = (runs.first().map_or(0, |run| run.0), runs.iter().map(|run| run.1).min().unwrap_or(0));
    runs.into_iter().map(|(row, column, length, state)| (row - top, column - left, length, state)).collect()
}

/// What bgolly saves, in the format of `extension`, once `file` has come to `generation`.
fn golly(file: &Path, algorithm: &str, generation: u64, extension: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (saved, rules) = (
        folder.path().join(format!("out.{extension}")),
        concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/golly/"),
    );
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", algorithm, "-s", rules, "-m", &generation.to_string(), "-o"]);
    // Golly finds its own rules from its folder.
    let output =
        command.current_dir(Path::new(COLLECTION).join("..")).arg(&saved).arg(file).output().unwrap();
    fs::read_to_string(saved).unwrap_or_else(|_| panic!("bgolly on {}: {output:?}", file.display()))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn text_of(file: &Path) -> String {
    let unpacked = Command::new("gzip").arg("-dcf").arg(file).output().unwrap().stdout;
    String::from_utf8_lossy(&unpacked).replace('\r', "\n")
}

/// The rule as the file spells it.
fn rule_in(text: &str) -> Option<&str> {
    let rule =
        |line| str::strip_prefix(line, "#R ").or_else(|| Some(line.strip_prefix('x')?.split_once("rule")?.1));
    text.lines().find_map(rule).map(|rule| rule.trim_matches([' ', '=']))
}

/// The one of bgolly's algorithms that runs `rule`. Golly 3.3 has LifeHistory as a rule file.
fn algorithm_for(rule: &str) -> &'static str {
    let rule = rule.split(':').next().unwrap_or(rule);
    match rule.as_bytes() {
        [b'R', b'0'..=b'9', ..] => "Larger than Life",
        // Its HashLife has no B0, and steps a macrocell file wrongly under some MAP rules, which Golly 5 does not.
        [b'B', b'0', ..] | [b'M', b'A', b'P', ..] => "QuickLife",
        [b'B', b'0'..=b'9' | b'/', ..] | [b'W', b'0'..=b'9', ..] => "HashLife",
        _ if rule.contains('/') => "Generations",
        _ => "RuleLoader",
    }
}

/// What the refusal of `file` must name, or `None` if it must open.
fn reason_to_refuse(file: &Path, text: &str) -> Option<&'static str> {
    let name = file.to_str().unwrap();
    let kinds = [(".zip", "zip"), (".lua", "script"), (".py", "script"), (".rle3", "three dimensions")];
    let kind = kinds.into_iter().find(|(extension, _)| name.contains(extension)).map(|(_, kind)| kind);
    kind.or_else(|| {
        ["JvN29", "Nobili32", "Hutton32"].into_iter().find(|&machine| rule_in(text) == Some(machine))
    })
}

/// Whether the file opened.
fn compare(file: &Path) -> bool {
    let (text, name) = (text_of(file), file.display());
    if let Some(reason) = reason_to_refuse(file, &text) {
        let output = biosphere(file, "--to summary");
        let message = String::from_utf8_lossy(&output.stderr).replace(file.to_str().unwrap(), "");
        assert!(
            output.status.code() == Some(2) && message.contains(reason),
            "{name}: no {reason} in {message}"
        );
        return false;
    }
    let summary: serde_json::Value = serde_json::from_str(&printed(file, "--to summary")).unwrap();
    let start = summary["generation"].as_u64().unwrap();
    let algorithm = algorithm_for(summary["rulestring"].as_str().unwrap());
    for steps in [0, 100] {
        let options = format!("-g {steps} --to rle");
        if text.starts_with("[M2]") && summary["population"].as_u64().is_none_or(|count| count > 100_000) {
            // Too large to spell out. Golly numbers the nodes of equal patterns alike, positions included.
            let ours = tempfile::Builder::new().suffix(".mc").tempfile().unwrap();
            fs::write(&ours, printed(file, &format!("-g {steps} --to mc"))).unwrap();
            let nodes = |file| {
                golly(file, algorithm, start + steps, "mc")
                    .lines()
                    .filter(|line| !line.starts_with('#'))
                    .collect::<String>()
            };
            assert!(nodes(ours.path()) == nodes(file), "{name} after {steps}");
        } else {
            assert!(
                runs(&printed(file, &options)) == runs(&golly(file, algorithm, start + steps, "rle")),
                "{name} after {steps}"
            );
        }
    }
    true
}

#[test]
#[ignore = "needs Golly"]
fn every_pattern_of_gollys_collection_matches_or_is_refused_by_name() {
    let files = files_in(Path::new(COLLECTION));
    let opened = files.par_iter().filter(|file| compare(file)).count();
    println!("{opened} of {} files match", files.len());
    assert!(opened > 320, "only {opened} files opened");
}

#[test]
#[ignore = "needs Golly"]
fn golly_steps_what_we_write_to_the_same_cells() {
    let folder = tempfile::tempdir().unwrap();
    let start = folder.path().join("start.rle");
    let worlds = [
        "B3/S23",
        "B36/S23",
        "B3/S23:P37,20",
        "B3/S23:T36,21",
        "LifeFertile",
        "LifeFertile:T37,21",
        "LifeFertile:P36,20",
        "/2/3",
        "345/2/4:T37,21",
        "3458/37/40:P36,20",
        "234/23/256",
        "B2-a3j/S12i3:T37+4,21",
        "B2/S34H:K36*+1,20",
        "B13/S13V:C36,21",
        "B013468/S023:S37",
        "B0123478/S01234678:T0,21",
        "W30:P36,0",
        "MAPEtjvqV4LTI8+6m6CzAuwCg",
        "MAPOJqSAg:K37,20*",
        "13/24/4H",
        "2-a345/2-c3/5:T36,20-3",
        "LifeHistory:K36*,20",
        "R2,C0,M1,S6..10,B7..8,NM:T37,21",
        "R3,C4,M0,S4..12,B6..9,NN",
        "R4,C0,M1,S16..30,B15..22,NC:P36,20",
        "WireWorld",
        "Langtons-Ant:T36,21",
    ];
    for (seed, rule) in (0..).zip(worlds) {
        let mut random = fastrand::Rng::with_seed(seed);
        let letters = match algorithm_for(rule) {
            _ if rule.starts_with("LifeHistory") => b"...AABCE",
            _ if rule == "WireWorld" => b"...CCCAB",
            "RuleLoader" | "Generations" => b".....AAB",
            _ if rule.contains("Fertile") => b".....AAB",
            _ => b".....AAA",
        };
        let mut row =
            |_| (0..30).map(|_| char::from(letters[random.usize(..8)])).chain(['$']).collect::<String>();
        let soup: String = (0..17).map(&mut row).collect();
        fs::write(&start, format!("#N Soup\n#O Nobody\n#C Random.\nx = 30, y = 17, rule = {rule}\n{soup}!"))
            .unwrap();
        let expected = runs(&printed(&start, "-g 33 --to rle"));
        assert!(!expected.is_empty(), "{rule}");
        let algorithm = if rule.contains("Fertile") { "RuleLoader" } else { algorithm_for(rule) };
        let reads_macrocell = !matches!(algorithm, "Larger than Life" | "QuickLife");
        let formats = if rule == "B3/S23" { 4 } else { 1 + usize::from(reads_macrocell) };
        for extension in &["rle", "mc", "cells", "lif"][..formats] {
            let file = folder.path().join(format!("ours.{extension}"));
            let to = if *extension == "lif" { "life106" } else { extension };
            fs::write(&file, printed(&start, &format!("-g 1 --to {to}"))).unwrap();
            let generation = if matches!(to, "rle" | "mc") { 33 } else { 32 };
            assert_eq!(runs(&golly(&file, algorithm, generation, "rle")), expected, "{rule} as {to}");
        }
        assert_eq!(runs(&golly(&start, algorithm, 33, "rle")), expected, "{rule} from the start");
    }
}

#[test]
#[ignore = "needs Golly"]
fn the_text_after_an_rle_is_saved_with_it() {
    let file = files_in(Path::new(COLLECTION))
        .into_iter()
        .find(|file| file.ends_with("Turing-Machine-3-state.rle"))
        .unwrap();
    let (text, saved) = (text_of(&file), printed(&file, "--to rle"));
    let after: Vec<&str> =
        text.lines().skip_while(|line| line.starts_with('#') || !line.contains('!')).skip(1).collect();
    assert!(after.len() > 30 && after.iter().all(|line| saved.contains(line.trim())));
}

#[test]
#[ignore = "needs Golly"]
fn gollys_guns_rakes_and_methuselahs_get_their_published_answers() {
    let cases = [
        ("Guns/gun-p165mwss", "gun, period 165, emits a middleweight spaceship"),
        ("Guns/2c5-spaceship-gun-p416", "gun, period 416, emits a 2c/5 orthogonal spaceship"),
        ("Rakes/forward-LWSS-rake-p90", "rake, c/3 orthogonal, period 90, emits a middleweight spaceship"),
        (
            "Rakes/2c5-spaceship-rake-p240",
            "rake, c/2 orthogonal, period 240, emits a 2c/5 orthogonal spaceship",
        ),
        ("Rakes/2c5-engineless-rake-p185", "rake, 2c/5 orthogonal, period 185, emits a glider"),
        ("Rakes/c2-Cordership-rake", "c/2 orthogonal, period 240"),
        ("Puffers/pi-fuse-puffer", "puffer, c/2 orthogonal"),
        ("Methuselahs/blom", "settles at generation 23,314"),
    ];
    cases.into_par_iter().for_each(|(name, expected)| {
        let mut identify = Command::new(env!("CARGO_BIN_EXE_biosphere"));
        let output = identify.arg("identify").arg(format!("{COLLECTION}/Life/{name}.rle")).output().unwrap();
        let answer = String::from_utf8(output.stdout).unwrap();
        assert!(answer.contains(expected), "{name}: {answer}");
    });
}
