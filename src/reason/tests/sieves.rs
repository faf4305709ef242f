//! Each reasoner with a limit on squares, and each search as a listing.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
};

use super::{consult, supporters, verdict};
use crate::{
    base::{Stop, Workers, lock},
    board::{Placement, Site, Walls},
    ledger::{Fact, LowerBound},
    reason::{
        knowledge::SiteKnowledge,
        reasoner::{Question, Reasoner, Slice, Support},
        search::cut::CutSearch,
        sieve::Sieve,
    },
    testing::{Planted, Setup, members},
    value::Pair,
};

/// The least image of a set.
fn class_of(site: &Site, squares: &[usize]) -> Vec<usize> {
    site.symmetries().map(|symmetry| symmetry.image(squares)).min().unwrap()
}

/// By brute force, the walls of each set that has a start for each pair. A sample of the pairs.
fn sets_by_pair(setup: &Setup) -> Vec<(Pair, BTreeMap<u32, Walls>)> {
    let mut all = BTreeMap::<Pair, BTreeMap<u32, Walls>>::new();
    setup.each_board(|obstacles, _, component, degree, edges| {
        let walls = Walls(obstacles.count_ones() as usize - setup.blocked.len());
        let fewest = all.entry(Pair { degree, edges }).or_default().entry(component).or_insert(walls);
        *fewest = walls.min(*fewest);
    });
    let step = all.len() / 12 + 1;
    all.into_iter().step_by(step).collect()
}

#[test]
fn within_a_limit_on_squares_each_says_what_brute_force_does() {
    let (stop, mut refutations) = (Stop::never(), BTreeMap::<String, usize>::new());
    for setup in Setup::small(60, 14) {
        let knowledge = SiteKnowledge::new(setup.site());
        for (pair, sets) in sets_by_pair(&setup) {
            let boards = || sets.iter().map(|(set, &walls)| (set.count_ones() as usize, walls));
            let (fewest, (walls, squares)) =
                (boards().min().unwrap().0, boards().map(|(s, w)| (w, s)).min().unwrap());
            for (limit, most) in
                [(None, fewest - 1), (None, fewest), (Some(walls), squares - 1), (Some(walls), squares)]
            {
                let sieve = Sieve { most_squares: Some(most), collector: None };
                let question = Question { sieve, ..Question::at(&knowledge, pair, limit, &stop) };
                let exists = boards()
                    .any(|(squares, walls)| squares <= most && limit.is_none_or(|most| walls <= most));
                for mut reasoner in supporters(&question) {
                    let (name, support) = (reasoner.name(), reasoner.supports(&question));
                    let context = format!("{name}: {pair:?}, {limit:?}, {most} squares, {setup:?}");
                    let findings = consult(reasoner.as_mut(), &question, Workers::alone(), 1 << 40);
                    let (said, is_partial) =
                        (verdict(&findings, &question), support == Support::Bound || name == "dense shapes");
                    assert!(said == Some(exists) || said.is_none() && is_partial, "{context}");
                    *refutations.entry(name).or_default() += usize::from(said == Some(false));
                    for found in findings {
                        found.placement.inspect(|placement| setup.assert_valid(placement, pair, limit));
                        let Some(fact) = found.fact else { continue };
                        let denies =
                            |(squares, walls)| fact.rules_out_within(pair, Some(walls), Some(squares));
                        assert!(!boards().any(denies), "{fact:?} by {context}");
                        assert!(!fact.is_general() || support == Support::Bound, "{fact:?} by {context}");
                    }
                }
            }
        }
    }
    assert_eq!(refutations.remove("recall"), Some(0));
    // A bound on walls alone refutes nothing here, since the limit on walls is always met.
    assert!(refutations.values().filter(|&&count| count > 50).count() >= 7, "{refutations:?}");
}

#[test]
fn no_reasoner_denies_a_planted_board_its_squares() {
    let (stop, workers) = (Stop::never(), Workers::new(2));
    for Planted { setup, placement, pair, walls } in
        Planted::series(14).take(60).chain(Planted::series(30).take(10))
    {
        let (knowledge, most_squares) = (SiteKnowledge::new(setup.site()), Some(placement.inside.len()));
        let sieve = Sieve { most_squares, collector: None };
        let question = Question { sieve, ..Question::at(&knowledge, pair, Some(walls), &stop) };
        for mut reasoner in supporters(&question) {
            assert_ne!(
                verdict(&consult(reasoner.as_mut(), &question, &workers, 30_000), &question),
                Some(false),
                "{setup:?}"
            );
        }
    }
}

/// The classes of sets that each search meets, if it ends within `most_work`.
fn listings(
    knowledge: &SiteKnowledge,
    pair: Pair,
    limit: Walls,
    most_work: u64,
) -> Vec<(String, BTreeSet<Vec<usize>>)> {
    let (stop, met) = (Stop::never(), Mutex::new(BTreeSet::new()));
    let collect = |placement: Placement| _ = lock(&met).insert(class_of(&knowledge.site, &placement.inside));
    let sieve = Sieve { most_squares: None, collector: Some(&collect) };
    let question = Question { sieve, ..Question::at(knowledge, pair, Some(limit), &stop) };
    let searches =
        supporters(&question).into_iter().filter(|reasoner| reasoner.supports(&question) != Support::Bound);
    let listing = |mut search: Box<dyn Reasoner>| {
        let findings = consult(search.as_mut(), &question, Workers::alone(), most_work);
        let (said, classes) = (verdict(&findings, &question), std::mem::take(&mut *lock(&met)));
        let denies = |fact: &Fact| fact.rules_out(pair, Some(limit));
        assert!(classes.is_empty() || !findings.iter().filter_map(|found| found.fact.as_ref()).any(denies));
        said.map(|_| (search.name(), classes))
    };
    searches.filter_map(listing).collect()
}

#[test]
fn each_search_alone_meets_every_class_of_set() {
    let mut names = BTreeSet::new();
    for setup in Setup::small(60, 14) {
        let knowledge = SiteKnowledge::new(setup.site());
        for (pair, sets) in sets_by_pair(&setup) {
            let fewest = sets.values().min().unwrap().0;
            for limit in [Walls(fewest), Walls(fewest + 2)] {
                let within = sets.iter().filter(|&(_, &walls)| walls <= limit);
                let classes =
                    within.map(|(&set, _)| class_of(&knowledge.site, &Vec::from_iter(members(set))));
                let expected: BTreeSet<_> = classes.collect();
                for (name, met) in listings(&knowledge, pair, limit, u64::MAX) {
                    assert_eq!(met, expected, "{name}: {pair:?}, {limit:?}, {setup:?}");
                    names.insert(name);
                }
            }
        }
    }
    assert_eq!(names.len(), 4, "{names:?}");
}

#[test]
fn the_searches_agree_on_boards_that_brute_force_cannot_list() {
    for (side, degree, edges, walls) in
        [(8, 3, 11, 15), (8, 2, 150, 3), (8, 5, 137, 4), (10, 1, 1, 5), (12, 4, 425, 2)]
    {
        let knowledge = SiteKnowledge::new(Setup::plain(side, side, "1,2").site());
        let all = listings(&knowledge, Pair { degree, edges }, Walls(walls), 10_000_000);
        assert!(all.iter().any(|(name, _)| name == "cut search") && all.len() > 1, "{side}, {edges}");
        assert!(all.iter().all(|(_, met)| !met.is_empty() && *met == all[0].1), "{side}, {edges}");
    }
}

/// Of several finds in one slice, only one comes back.
#[test]
fn the_cut_search_never_denies_a_find_that_was_dropped() {
    let (stop, mut finds) = (Stop::never(), 0);
    for setup in Setup::small(30, 14) {
        let knowledge = SiteKnowledge::new(setup.site());
        for (pair, sets) in sets_by_pair(&setup) {
            let (fewest, sieve) =
                (*sets.values().min().unwrap(), Sieve { most_squares: Some(setup.area()), collector: None });
            let Some(least_walls) = fewest.0.checked_sub(1).map(Walls) else { continue };
            let question = Question {
                sieve,
                least_walls,
                ..Question::at(&knowledge, pair, Some(Walls(fewest.0 + 1)), &stop)
            };
            let mut search = CutSearch::<false>::default();
            while search.supports(&question) != Support::No {
                let findings =
                    search.advance(&question, Slice { work: 100_000, workers: Workers::alone() }).unwrap();
                finds += usize::from(findings.placement.is_some());
                if let Some(fact) = findings.fact {
                    assert!(fact.lower_bound <= LowerBound::AtLeast(fewest), "{fact:?}, {setup:?}");
                    break;
                }
            }
        }
    }
    assert!(finds > 100, "{finds}");
}
