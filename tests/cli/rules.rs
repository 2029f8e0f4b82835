//! Rules other than Life. Each row of `tests/rule-cases.tsv` has a rule, a random start, and the bounding
//! box that Golly 5.1b1 makes of it.

use super::biosphere;

const STAR_WARS: &str = "x = 3, y = 2, rule = 345/2/4\nABC$2A!\n";

/// The rows of an RLE's body with every run spelled out, a state a word, and cut to the bounding box.
fn squares(rle: &str) -> Vec<Vec<String>> {
    let body: String =
        rle.lines().filter(|line| !line.starts_with('#') && !line.starts_with("x =")).collect();
    let mut rows = vec![Vec::new()];
    for run in body.split_inclusive(|letter: char| "$!.bo".contains(letter) || letter.is_ascii_uppercase()) {
        let state = run.trim_start_matches(|digit: char| digit.is_ascii_digit());
        for _ in 0..run[..run.len() - state.len()].parse().unwrap_or(1) {
            match state {
                "$" => rows.push(Vec::new()),
                "!" => {}
                _ => rows.last_mut().unwrap().push(state.replace('b', ".").replace('o', "A")),
            }
        }
    }
    let first_critter = |row: &Vec<String>| row.iter().position(|state| state != ".");
    let left = rows.iter().filter_map(first_critter).min().unwrap_or(0);
    let rows = rows.into_iter().skip_while(|row| first_critter(row).is_none());
    rows.map(|row| row.into_iter().skip(left).collect()).collect()
}

#[test]
fn each_rule_case_gives_gollys_squares_or_is_refused() {
    let mut generations_rows = 0;
    for row in include_str!("../rule-cases.tsv").lines().skip(1) {
        let [family, rule, columns, rows, generations, start, result] =
            row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let file = format!("x = {columns}, y = {rows}, rule = {rule}\n{start}\n");
        let counts = rule.split(':').next().unwrap();
        let is_plain_generations =
            family == "generations" && counts.bytes().all(|byte| b"/0123456789".contains(&byte));
        generations_rows += usize::from(is_plain_generations);
        for engine in ["tiles", "hashlife"] {
            let ended =
                biosphere(&format!("run - -g {generations} --to rle --engine {engine}"), file.as_str());
            if ended.status == Some(2) && !is_plain_generations {
                ended.assert_refused("standard input, line");
            } else if !ended.errors.contains("without its trails") {
                assert_eq!(squares(&ended.printed()), squares(result), "{rule} on {engine}");
            }
        }
    }
    assert_eq!(generations_rows, 12);
}

#[test]
fn a_generations_pattern_is_printed_with_its_states_unless_a_grid_is_asked_for() {
    let on_a_board = biosphere("run - --size 3x2", STAR_WARS).printed();
    assert_eq!(on_a_board, "x = 3, y = 2, rule = 345/2/4:P3,2\nABC$2A!\n");
    let grid = biosphere("run - --to critters", STAR_WARS);
    assert!(grid.errors.contains("cannot hold 2 dying critters (written as live)"), "{}", grid.errors);
    assert_eq!(grid.printed(), "***\n** \n");
    let summary = biosphere("run - --to summary", STAR_WARS).printed();
    assert!(summary.contains(r#""population":5,"fertile":0,"rule":"345/2/4""#), "{summary}");
}

#[test]
fn another_rule_says_which_critters_it_changes() {
    let life = biosphere("run - --rule Life", STAR_WARS);
    assert!(life.errors.contains("no state for 2 dying critters"), "{}", life.errors);
    assert_eq!(life.printed(), "x = 2, y = 2, rule = B3/S23\no$2o!\n");
    let brain = biosphere("run - --rule B2/S/C3", "x = 2, y = 1, rule = LifeFertile\nAB!");
    assert!(brain.errors.contains("turns 1 fertile critter live"), "{}", brain.errors);
    assert_eq!(brain.printed(), "x = 2, y = 1, rule = /2/3\n2A!\n");
}

#[test]
fn a_ship_of_brians_brain_is_identified() {
    let answer = biosphere("identify -", "x = 2, y = 2, rule = /2/3\n2A$2B!").printed();
    assert_eq!(answer, "spaceship, c orthogonal\n");
}

#[test]
fn a_table_counts_a_death_when_it_starts_and_names_its_columns_as_the_rule_does() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("table.csv");
    let lone_critter = "x = 1, y = 1, rule = 345/2/4\nA!";
    super::Ended::of(super::command("run - -g 3 -o").arg(&table).write_stdin(lone_critter)).printed();
    assert_eq!(
        std::fs::read_to_string(table).unwrap(),
        "generation,population,live,dying,births,deaths\n0,1,1,0,,\n1,1,0,1,0,1\n2,1,0,1,0,0\n3,0,0,0,0,0\n"
    );
}

#[test]
fn what_is_only_for_life_like_rules_refuses_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("sheet.svg");
    super::Ended::of(super::command("run - -o").arg(&sheet).write_stdin(STAR_WARS))
        .assert_refused("a worksheet needs a Life-like rule");
    assert!(!sheet.exists());
    biosphere("check - --rule /2/3", "***\n").assert_refused("the checker needs a Life-like rule");
}
