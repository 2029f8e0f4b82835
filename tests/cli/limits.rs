//! A file past a limit is refused before the memory is taken: here, under a cap of 1 GiB.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::Ended;

fn run_capped(path: &Path) -> Ended {
    let mut shell = assert_cmd::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -v 1048576; exec \"$0\" run \"$1\" --to summary",
        env!("CARGO_BIN_EXE_biosphere"),
    ]);
    Ended::of(shell.arg(path))
}

#[test]
fn a_file_past_its_size_is_refused_packed_or_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.rle");
    File::create(&path).unwrap().set_len(4 << 30).unwrap();
    run_capped(&path).assert_refused("256 MiB");
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&vec![b'b'; 1 << 20]).unwrap();
    fs::write(&path, packer.finish().unwrap().repeat(2048)).unwrap();
    run_capped(&path).assert_refused("256 MiB");
}

#[test]
fn scattered_critters_are_refused_before_their_tree_is_built() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut random) = (folder.path().join("far.lif"), fastrand::Rng::with_seed(1));
    let mut far = || random.i64(-1 << 60..1 << 60);
    let pairs: String = (0..800_000).map(|_| format!("{} {}\n", far(), far())).collect();
    fs::write(&path, format!("#Life 1.06\n{pairs}")).unwrap();
    run_capped(&path).assert_refused("memory budget");
}

#[test]
fn a_short_file_for_a_huge_pattern_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.rle");
    for (runs, phrase) in
        [("400000000o!".to_owned(), "memory budget"), ("40000o$".repeat(13_000), "500,000,000")]
    {
        fs::write(&path, format!("x = 1, y = 1\n{runs}")).unwrap();
        run_capped(&path).assert_refused(phrase);
    }
}

/// The first release opens this soup within 2 MiB, and what it stored must go on opening.
#[test]
fn a_macrocell_file_with_fertile_critters_fits_the_budget_that_it_always_did() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = || (0..1024).map(|_| random.choice(['.', '.', 'A', 'B']).unwrap()).collect::<String>();
    let rows: Vec<_> = (0..1024).map(|_| row()).collect();
    let rle = format!("x = 1024, y = 1024, rule = LifeFertile\n{}!", rows.join("$\n"));
    let macrocell = super::biosphere("run - --to mc", rle.as_str()).printed();
    let summary = |options, text: &str| super::biosphere(options, text).printed();
    assert_eq!(summary("run - --to summary --memory 2", &macrocell), summary("run - --to summary", &rle));
}
