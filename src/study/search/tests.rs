use std::collections::BTreeSet;

use super::*;
use crate::life::Region;
use crate::study::{DEFAULT_LIMIT, census, identify};

fn recipe(rule: &str) -> Recipe {
    let (rule, symmetry) = (rule.parse().unwrap(), SoupSymmetry::ALL[0]);
    Recipe { rule, seed: "test".to_owned(), symmetry, fertile_percent: 0 }
}

fn continued(recipe: &Recipe, mut findings: Findings, goal: u64, threads: usize) -> Findings {
    search(recipe, &mut findings, goal, NonZero::new(threads), &Progress::default(), &mut |_| {}).unwrap();
    findings
}

fn searched(recipe: &Recipe, goal: u64) -> Findings {
    continued(recipe, Findings::default(), goal, 0)
}

#[test]
fn the_findings_are_the_same_on_any_threads_and_after_a_stop() {
    let life = recipe("Life");
    let whole = continued(&life, Findings::default(), 150, 1);
    assert_eq!(searched(&life, 150), whole);

    let (mut part, progress) = (Findings::default(), Progress::default());
    let stop = &mut |findings: &Findings| {
        if findings.soups == 40 {
            progress.cancel();
        }
    };
    assert_eq!(search(&life, &mut part, u64::MAX, None, &progress, stop), Err(Halt::Canceled));
    assert!(part.soups >= 40);
    let goal = part.soups.max(150);
    assert_eq!(continued(&life, part, goal, 0), continued(&life, whole, goal, 1));
}

#[test]
fn a_search_counts_what_the_census_of_each_soup_does() {
    let (options, progress) = (StepOptions::default(), &Progress::default());
    for recipe in
        [recipe("Life"), Recipe { fertile_percent: 80, symmetry: SoupSymmetry::ALL[9], ..recipe("Life") }]
    {
        let (mut counts, mut lifespans) = (BTreeMap::new(), Vec::new());
        for number in 1..=40 {
            let identity = identify(&recipe.soup(number).unwrap(), DEFAULT_LIMIT, options, progress).unwrap();
            let Some(ash) = identity.first_settled() else { continue };
            for entry in census(ash, Some(&identity), options, progress).unwrap().entries {
                *counts.entry(entry.object.apgcode.clone()).or_insert(0) += entry.pieces.len() as u64;
            }
            lifespans.push(ash.generation());
        }
        let findings = searched(&recipe, 40);
        let found = findings.objects().into_iter().map(|find| (find.apgcode.clone(), find.count));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), counts);
        assert_eq!(Some(findings.longest_lived[0].generations), lifespans.into_iter().max());
    }
}

#[test]
fn each_symmetry_has_soups_of_half_density_that_show_it() {
    for symmetry in SoupSymmetry::ALL {
        let recipe = Recipe { symmetry, ..recipe("Life") };
        let soups: Vec<_> = (1..=30).map(|number| recipe.soup(number).unwrap()).collect();
        let used: BTreeSet<_> = soups.iter().flat_map(|soup| soup.critters().into_keys()).collect();
        let region = Region::around(used.iter().copied()).unwrap();
        for soup in &soups {
            let mut images =
                soup.critters().into_keys().flat_map(|place| symmetry.symmetry.images(place, region));
            assert!(images.all(|image| !soup.state_at(image).is_empty()), "{}", symmetry.name);
        }
        let critters: u128 = soups.iter().map(|soup| soup.population().total()).sum();
        let density = critters as f64 / (soups.len() * used.len()) as f64;
        assert!((0.47..0.53).contains(&density), "{}: {density}", symmetry.name);
        assert_ne!(soups[0], soups[1]);
        assert_ne!(Recipe { seed: "other".to_owned(), ..recipe }.soup(1).unwrap(), soups[0]);
    }
}

#[test]
fn an_exploding_soup_is_given_up_and_that_is_said() {
    let findings = searched(&recipe("Seeds"), 2);
    assert_eq!((findings.given_up, findings.first_given_up, findings.objects_per_soup()), (2, Some(1), None));
    assert!(findings.given_up_phrase().unwrap().starts_with("gave up on 2 of 2 soups, which exploded"));
}

#[test]
fn a_rule_that_cannot_be_searched_says_why() {
    assert_eq!(Recipe { fertile_percent: 50, ..recipe("Life") }.obstacle(), None);
    assert!(recipe("23/3/4").obstacle().unwrap().contains("two states"));
    assert!(
        Recipe { fertile_percent: 1, ..recipe("B2/S34H") }
            .obstacle()
            .unwrap()
            .contains("no fertile critters")
    );
}
