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

/// Checks the rows whose rule is wanted, and returns their number.
fn check_cases(is_wanted: fn(&str, &str) -> bool) -> usize {
    let rows =
        include_str!("../rule-cases.tsv").lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let check = |row: Vec<&str>| {
        let [_, rule, columns, rows, generations, start, result] = row.try_into().unwrap();
        let file = format!("x = {columns}, y = {rows}, rule = {rule}\n{start}\n");
        for engine in ["tiles", "hashlife"] {
            let ended =
                biosphere(&format!("run - -g {generations} --to rle --engine {engine}"), file.as_str());
            assert_eq!(squares(&ended.printed()), squares(result), "{rule} on {engine}");
        }
    };
    rows.filter(|row| is_wanted(row[0], row[1])).map(check).count()
}

fn needs_golly(family: &str, rule: &str) -> bool {
    family == "table" && !["WireWorld", "Langtons-Ant", "BriansBrain"].contains(&rule)
}

#[test]
fn each_rule_case_gives_gollys_squares() {
    assert_eq!(check_cases(|family, rule| !needs_golly(family, rule)), 168);
}

#[test]
#[ignore = "needs Golly"]
fn each_case_of_gollys_own_rule_files_gives_its_squares() {
    assert_eq!(check_cases(needs_golly), 16);
}

const HISTORY: &str = "x = 5, y = 3, rule = LifeHistory\n2B.A$2B2.A$2.ACA!\n";

#[test]
fn history_is_kept_in_rle_and_left_out_of_the_summarys_old_fields_and_of_grids() {
    assert_eq!(biosphere("run - --to rle", HISTORY).printed(), HISTORY);
    assert_eq!(
        biosphere("run - --to summary", HISTORY).printed(),
        concat!(
            r#"{"generation":0,"population":5,"fertile":0,"rule":"B3/S23","edges":"open","columns":null,"rows":null,"#,
            r#""bounds":[2,0,4,2],"rulestring":"LifeHistory","states":{"1":4,"2":4,"3":1}}"#,
            "\n"
        )
    );
    let grid = biosphere("run - --to dashes", HISTORY);
    assert!(grid.errors.contains("the trails and marks on 5 squares"), "{}", grid.errors);
    assert_eq!(grid.printed(), "-X-\n--X\nXXX\n");
    assert_eq!(biosphere("identify -", HISTORY).printed(), "spaceship, c/4 diagonal\n");
    assert_eq!(
        biosphere("run - --rule Life", HISTORY).printed(),
        format!("#CXRLE Pos=2,0\n{}", super::GLIDER)
    );
}

#[test]
fn identify_knows_what_each_world_and_rule_allows() {
    for (rule, body, answer) in [
        ("B3/S23:T0,9", "bo2bo$o$o3bo$4o!", "spaceship, c/2 orthogonal"),
        ("B3/S23:T0,9", "bo$2bo$3o!", "spaceship, c/4 orthogonal"),
        ("B3/S23:K8*,8", "bo$2bo$3o!", "period 64 from generation 0"),
        // Both of its stand-ins leave a lone critter as it is, but only the two together are a cycle.
        ("B01245678/S", "o!", "period 2 from generation 0"),
        ("LifeHistory", "3A.F!", "period 2 from generation 1"),
    ] {
        let answered = biosphere("identify -", format!("x = 5, y = 4, rule = {rule}\n{body}")).printed();
        assert_eq!(answered.trim(), answer, "{rule}");
    }
}

#[test]
fn the_rule_option_takes_a_rule_file_from_a_folder_and_a_grid() {
    let folder = tempfile::tempdir().unwrap();
    let table = "@RULE Grow\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0102\n";
    std::fs::write(folder.path().join("Grow.rule"), table).unwrap();
    let mut command = super::command("run - -g 1 --rule Grow:K5*,1 --rules");
    let printed = super::Ended::of(command.arg(folder.path()).write_stdin("o!")).printed();
    assert_eq!(printed, format!("#CXRLE Pos=-2,0 Gen=1\nx = 5, y = 1, rule = Grow:K5*,1\n.BAB!\n{table}"));
    let mut command = super::command("run - -g 1 --rule");
    let printed = super::Ended::of(command.arg(folder.path().join("Grow.rule")).write_stdin("o!")).printed();
    assert!(printed.contains("rule = Grow\nBAB!"), "{printed}");
    biosphere("run - --rule none/Grow.rule", "o!").assert_refused("Grow.rule is not a file with a @TABLE");
    biosphere("run - --rule Grow", "o!").assert_refused("put Grow.rule beside the pattern");
    biosphere("run - --rules nowhere", "o!").assert_refused("no such folder");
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
