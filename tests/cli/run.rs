use super::{GLIDER, biosphere};

fn run(options: &str, input: &str) -> String {
    biosphere(&format!("run - {options}"), input).printed()
}

#[test]
fn a_board_prints_as_critters_and_the_plane_as_rle() {
    assert_eq!(run("-g 1", "---\nX!X\n---\n"), "* *\n ! \n* *\n");
    assert_eq!(run("-g 4", GLIDER), format!("#CXRLE Pos=1,1 Gen=4\n{GLIDER}"));
    assert_eq!(run("-g 1 --to critters", "o!"), "");
}

#[test]
fn each_format_has_its_text() {
    for (to, text) in [
        ("dashes", "-X-\n--X\nXXX\n"),
        ("cells", "!Name:\n.O.\n..O\nOOO\n"),
        ("life106", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
        ("RLE", GLIDER),
    ] {
        assert_eq!(run(&format!("--to {to}"), GLIDER), text);
    }
    assert_eq!(run("", &run("--to mc", GLIDER)), GLIDER);
    assert_eq!(
        run("--to rle --rule HighLife", "!X\n--\n"),
        "x = 2, y = 2, rule = B36/S23Fertile:P2,2\nBA!\n"
    );
}

#[test]
fn the_summary_keeps_its_fields() {
    assert_eq!(
        run("-g 4 --size 10x10 --to summary", GLIDER),
        "{\"generation\":4,\"population\":5,\"fertile\":0,\"rule\":\"B3/S23\",\"edges\":\"dead\",\"columns\":10,\"rows\":10,\"bounds\":[5,5,7,7],\"rulestring\":\"B3/S23:P10,10\",\"states\":{\"1\":5}}\n"
    );
    assert!(
        run("-g 1 --to summary", "o!")
            .contains("\"edges\":\"open\",\"columns\":null,\"rows\":null,\"bounds\":null,")
    );
}

#[test]
fn all_prints_each_generation_under_its_number() {
    assert_eq!(
        run("-g 2 --all --to dashes", "3o!"),
        "Generation 0\nXXX\nGeneration 1\nX\nX\nX\nGeneration 2\nXXX\n"
    );
}

#[test]
fn results_do_not_depend_on_how_they_are_stepped() {
    let expected = format!("#CXRLE Pos=256,256 Gen=1024\n{GLIDER}");
    for options in ["--engine tiles --threads 1", "--engine hashlife --memory 64", "--threads 3"] {
        assert_eq!(run(&format!("-g 2^10 {options}"), GLIDER), expected);
    }
}

#[test]
fn options_override_the_world() {
    assert_eq!(run("--size 3x2 --to dashes", "X-\n"), "X--\n---\n");
    assert_eq!(run("--size 5x3 --to dashes", "3o!"), "-----\n-XXX-\n-----\n");
    assert_eq!(run("--edges wrap -g 40", GLIDER), run("--edges dead", GLIDER));
    assert_eq!(run("--edges open -g 1 --to dashes", "XXX\n"), "X\nX\nX\n");
    assert_eq!(run("--list size-row-col-1 --to dashes", "2 3\n1 1\n2 3\n"), "X--\n--X\n");
}

#[test]
fn bad_usage_is_refused_with_what_would_do() {
    for (options, input, phrase) in [
        ("--size 2x2", GLIDER, "4 critters would fall off a 2x2 board; --size 3x3"),
        ("--edges wrap", "12o!", "--size 12x1"),
        ("--size 2x2", "---\n--X\n", "--size 3x2"),
        ("--size 5x5 --edges open", GLIDER, "--edges open"),
        ("--size 0x5", GLIDER, "1 to 32,768"),
        ("--rule 23/03/4", GLIDER, "B0"),
        ("-g -1", GLIDER, "1e6"),
        ("-g 2^62 --all", "#CXRLE Gen=1\nx = 1, y = 1\no!", "2^62"),
        ("--to gif", GLIDER, "life106"),
        ("--counts", GLIDER, "--output FILE.png or FILE.gif"),
        ("", "2 3\n4 5\n", "--list row-col-0"),
        ("--memory 1", "1000000o!", "--memory"),
    ] {
        biosphere(&format!("run - {options}"), input).assert_refused(phrase);
    }
    biosphere("run missing.rle", "").assert_refused("missing.rle: there is no such file");
    biosphere("run .", "").assert_refused("folder");
}

#[test]
fn notices_go_to_standard_error() {
    let ended = biosphere("run - --to cells", "!X\n--\n");
    assert!(ended.errors.contains("1 fertile critter"), "{ended:?}");
    assert_eq!(ended.printed(), "!Name:\nOO\n..\n");
    assert_eq!(biosphere("run - -g 100 --to dashes", GLIDER).errors, "");
}

#[test]
fn an_unsettled_grid_names_the_options_that_settle_it_in_every_command() {
    let grid = "7 7\noxoo\nooxo\nxxxo\n";
    for command in ["run -", "identify -", "play -"] {
        let refused = biosphere(command, grid);
        ["--symbols 'ox'", "--lines 2-4"].into_iter().for_each(|phrase| refused.assert_refused(phrase));
        biosphere(&format!("{command} --symbols ox"), grid).printed();
    }
    assert_eq!(run("--symbols ox --lines 3- --to dashes", grid), "--X-\nXXX-\n");
}
