use super::*;
use crate::life::{Forecast, Neighborhood, Place, World, plain, random};

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_spelling_gives_the_same_rule() {
    let spellings: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &[
                "b3s23",
                "S23/B3",
                "23/3",
                " B3 / s32 ",
                "LIFE",
                "Conway's Life",
                "B3_S23",
                "23/3/2",
                "B3/23",
                "B3/S23/",
            ],
        ),
        ("B2/S", &["B2", "/2", "seeds", "B2/"]),
        ("/2/3", &["B2/S/C3", "B2/S/3", "b2s/g3", "g3b2s", "S/B2/C3", "BriansBrain", "Brian’s Brain"]),
        ("345/2/4", &["B2/S345/C4", "b2s345c4", "B2/S345c4", "G4/B2/S345", "543/2/04", "Star Wars"]),
        ("23/3/256", &["B3/S23/C256"]),
        ("B2-a/S12", &["B2cekin/S12", "b2-as12", "12/2-a", "B2-a_S12", "Just Friends"]),
        ("B3/S2c4", &["B3/S42c"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B23/S", &["B2aceikn3/S", "B2-3/S"]),
        ("B3/S", &["B2-aceikn3/S"]),
        ("B2/S34H", &["34/2h", "b2s34h"]),
        ("B13/S13V", &["13/13V", "Fredkin"]),
        ("13/24/4H", &["B24/S13/4H", "B24/S13H/C4", "g4b24s13h"]),
        ("MAPOJqSAg", &["MAPOJqSAg==", "MAPOJqSAg/2"]),
        ("MAPOJqSAg/4", &["MAPOJqSAg==/4"]),
        ("W30", &["w30", "Rule 30"]),
        ("LifeHistory", &["B3/S23History", "lifehistory"]),
        ("B36/S23Super", &["HighLifeSuper"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &["5,34,45,34,58", "r5, c2, m1, s34..58, b34..45, nm", "Bosco's Rule"],
        ),
        ("R2,C0,S2-4,7,B3", &["R2,C1,S7,2,3,4,B3,NM"]),
        ("R1,C3,S2,B3,NW1111011F1,012H", &["R1,C3,S2,B3,NW1111011f1,012h"]),
        ("Langtons-Ant", &["Langton's Ant"]),
    ];
    for &(canonical, others) in spellings {
        assert_eq!(rule(canonical).to_string(), canonical);
        others.iter().for_each(|text| assert_eq!(rule(text), rule(canonical), "{text}"));
    }
}

#[test]
fn a_rule_comes_back_from_its_text() {
    let random = &mut fastrand::Rng::with_seed(1);
    for made in (0..1000).map(|_| random::rule(random)).filter(|made| made.as_file().is_none()) {
        assert_eq!(rule(&made.to_string()), made);
        assert_eq!(rule(&made.unmarked().to_string()), made.unmarked());
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, words) in [
        ("B9/S23", "character 2: a square has only 8 neighbors"),
        ("B5z/S", "character 3: the count 5 has no shape z; a, c, e, i, j, k, n, q, r or y would do"),
        ("B2a/S1H", "character 3: letters for shapes need"),
        ("B3/S25V", "character 6: a square has only 4 neighbors"),
        ("B3/S23x", "character 7: found \"x\", where the end of the rule would do"),
        ("23/3/", "character 6: the number of states must be a number from 2 to 256"),
        ("23/3/257", "character 6: the number of states"),
        ("1/2/3/4", "character 6: found \"/\""),
        ("S23", "the counts for a birth"),
        ("MAPabc", "character 4: a map has 86, 22 or 6 characters, and this has 3"),
        ("W256", "character 2: Wolfram's number"),
        ("W30History", "Wolfram's rules have no History"),
        ("345/2/4History", "History needs a rule of two states"),
        ("R501,C0,S1,B1", "character 2: the range must be a number from 1 to 500"),
        ("R51,C0,S1,B1,NG", "character 2: the range of a Gaussian"),
        ("R1,C0,S2-9,B3", "character 8: a count in this neighborhood is at most 8"),
        ("R1,C0,S3-2,B3", "character 10: the upper limit"),
        ("R1,C0,S2,B3,NQ", "character 14: found \"Q\""),
        ("R2,C0,S2,B3,N@89", "character 15: range 2 needs 6 hexadecimal digits"),
        ("Nonsense", "is not known"),
        ("23", "is not known"),
        ("", "is not known"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert!(error == RuleError::NotLifeLike(text.into()) && error.to_string().contains(words), "{error}");
    }
    for text in ["23/03/4", "W31", "B03/S23History", "R1,C3,S2,B0"] {
        assert_eq!(text.parse::<Rule>(), Err(RuleError::BirthFromNothing(text.into())));
    }
}

#[test]
fn b0_has_the_stand_ins_that_gollys_help_gives() {
    for (text, even, odd) in [
        ("AntiLife", "B3/S23", "B3/S23"),
        ("B03/S23", "B1245678/S0145678", "B56/S58"),
        ("B0124-k/S1c25", "B34k5678/S01e34678", "B367c/S4-k678"),
    ] {
        assert_eq!([0, 1].map(|generation| rule(text).stand_in(generation).to_string()), [even, odd]);
    }
}

#[test]
fn a_state_keeps_its_meaning_under_another_rule_or_goes() {
    let all = |from: &str, to: &str| {
        rule(from).states().map(|state| rule(to).converted(state, rule(from)).0).collect::<Vec<_>>()
    };
    assert_eq!(all("Life", "Seeds"), [1, 2]);
    assert_eq!(all("Life", "tlife"), [1, 1]);
    assert_eq!(all("Life", "345/2/4"), [1, 1]);
    assert_eq!(all("345/2/4", "/2/3"), [1, 2, 0]);
    assert_eq!(all("345/2/4", "R2,C4,S2,B3"), [1, 2, 3]);
    assert_eq!(all("345/2/4", "Life"), [1, 0, 0]);
    assert_eq!(all("LifeHistory", "Life"), [1, 0, 1, 0, 1, 0]);
    assert_eq!(all("LifeSuper", "LifeHistory")[..15], [1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 1, 2, 1, 0, 1]);
    assert_eq!(all("WireWorld", "Langtons-Ant"), [1, 2, 3]);
}

#[test]
fn each_family_says_why() {
    // The block's states are digits in reading order.
    for (text, block, reason) in [
        (
            "B3-j/S23",
            "011 100 000",
            "3 neighbors in shape j, and B3-j leaves that out, so the square stays empty",
        ),
        ("B3-j/S23", "111 000 000", "3 neighbors in shape i, and B3-j takes that in, so a critter is born"),
        ("B3-j/S23", "111 010 000", "3 neighbors, so the critter survives"),
        ("tlife", "000 111 000", "2 neighbors in shape i, and S2-i leaves that out, so the critter dies"),
        ("B2/S34H", "101 010 100", "1 neighbor, so the critter dies of loneliness"),
        (
            "W30",
            "100 000 111",
            "the three squares above are 100, and rule 30 makes that 1, so a critter is born",
        ),
        ("MAPOJqSAg", "000 001 000", "1 neighbor, for which entry 2 of the map is 1, so a critter is born"),
        ("LifeHistory", "130 040 005", "3 live neighbors, so a critter is born (live on a mark)"),
        (
            "LifeHistory",
            "220 010 000",
            "0 live neighbors, so the critter dies of loneliness and leaves a trail",
        ),
        ("LifeHistory", "116 010 000", "a wall is next to it, so the critter dies and leaves a trail"),
        (
            "R2,C0,M1,S2..3,B3..3,NC",
            "100 010 000",
            "2 live critters in the range-2 disc with itself, and S2-3 takes that in, so the critter survives",
        ),
        ("R1,C6,S2,B3,NG", "110 030 000", "dying, stage 2 of 4, so it goes on to the next stage"),
        (
            "R1,C6,S2,B4,NG",
            "110 000 000",
            "a weight of 3 in the range-1 Gaussian square, and B4 leaves that out, so the square stays empty",
        ),
        (
            "WireWorld",
            "000 133 000",
            "copper next to 1 × head and 1 × copper fits line 33 (3,1,p,q,r,s,t,u,v,1), so it becomes head",
        ),
        ("WireWorld", "000 030 000", "no line of the table fits copper next to nothing, so it stays copper"),
    ] {
        let digits: Vec<State> =
            block.bytes().filter(u8::is_ascii_digit).map(|digit| State(digit - b'0')).collect();
        let critters: plain::Critters = crate::life::Direction::within(1)
            .map(|way| Place::new(way.rows, way.columns))
            .zip(digits)
            .collect();
        let state_at = |place| critters.get(&place).copied().unwrap_or_default();
        assert_eq!(
            Forecast::at(Place::default(), World::OPEN, rule(text), state_at).reason(),
            reason,
            "{text}"
        );
    }
}

const HEAD: &str = "@RULE Sample\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

#[test]
fn a_fault_in_a_rule_file_is_named_with_its_line() {
    let tree = "@RULE Sample\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n";
    let many = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let huge = format!(
        "@RULE Huge\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={{{many}}}\nvar b={{a}}\nvar c={{a}}\n"
    );
    for (text, words) in [
        (format!("{HEAD}0,1,0,0,1"), "line 6: a transition needs 6 entries"),
        (format!("{HEAD}0,1,0,0,0,0,0,0,0,1"), "line 6: a transition needs 6 entries"),
        (format!("{HEAD}\n0,1,0,0,3,1"), "line 7: found \"3\", where a state, from 0 to 2,"),
        (
            format!("{HEAD}0,a,0,0,0,1"),
            "line 6: found \"a\", where a state, or a variable that an earlier line",
        ),
        (
            format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a"),
            "line 7: found \"a\", where a state, or a variable that is among",
        ),
        (format!("{HEAD}000001"), "line 6: an empty square among empty ones must stay empty"),
        (HEAD.replace("rotate4", "rotate8"), "line 5: found \"rotate8\", where none, permute, rotate4,"),
        (HEAD.replace("vonNeumann", "Margolus"), "line 4: found \"Margolus\", where Moore,"),
        (HEAD.replace("n_states:3\n", ""), "line 2: the table must first have a line \"n_states:\""),
        (HEAD.replace("Sample", "../Sample"), "line 1: found"),
        ("@RULE Sample\n@COLORS\n1 0 0 0".to_owned(), "line 1: the rule has no @TABLE and no @TREE"),
        (format!("{tree}2 0 1"), "line 7: found \"1\", where an earlier node of depth 1"),
        (format!("{tree}2 0 0"), "line 7: the last node must have depth 5"),
        (tree.to_owned(), "line 5: found \"2\", where 1, the number of nodes"),
        (
            format!("{huge}1,a,a,b,b,c,c,0,0,2"),
            "line 9: with this line, the variables and symmetries stand for more than the limit",
        ),
    ] {
        let fault = RuleFile::parse(&text, RuleSource::Own).unwrap_err().to_string();
        assert!(fault.starts_with(words), "{fault}");
    }
}

#[test]
fn a_rule_file_binds_its_variables_and_names_and_colors_its_states() {
    let text = format!(
        "{HEAD}var a={{1,2] # both\n0,a,0,a,0,a\n100002\n@NAMES\n2 old \x1b[0m\n9 none\n@COLORS\n0 0 0 255 0 0\n1 9 8 7 dark\n"
    );
    let rule = RuleFile::parse(&text, RuleSource::Own).unwrap();
    let next = |own, west, east| {
        let adjacent = [0, 0, 0, west, east, 0, 0, 0].map(State);
        Forecast::new(Place::default(), State(own), Neighborhood::of(adjacent), rule).next().0
    };
    assert_eq!([next(0, 2, 2), next(0, 1, 1), next(0, 1, 2), next(1, 0, 0), next(1, 1, 0)], [2, 1, 0, 2, 1]);
    let style = |state| (rule.style(State(state)).name, rule.style(State(state)).color);
    let own = |rgb| StateColor::Own(OwnColor { rgb, is_tint: false });
    assert_eq!(
        [style(1), style(2)],
        [("state 1".into(), own([9, 8, 7])), ("old \u{fffd}[0m".into(), own([255, 0, 0]))]
    );
}
