//! A search that is replaced by its bookmark after every slice meets what an unbroken one meets.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
};

use serde_json::{Value, json};

use crate::{
    base::{Stop, Workers, lock},
    board::{Placement, Walls},
    reason::{
        knowledge::SiteKnowledge,
        reasoner::{Question, Reasoner, Slice, Support},
        roster::Roster,
        search::exhaustive::Exhaustive,
        sieve::Sieve,
    },
    testing::Setup,
    value::Pair,
};

type Recruit<'a> = &'a dyn Fn() -> Box<dyn Reasoner>;

/// Every set that the search meets, and the bookmarks from which it went on.
fn listing(
    recruit: Recruit,
    question: &Question,
    slice: Slice,
    is_broken: bool,
) -> (Vec<Vec<usize>>, Vec<Value>) {
    let (met, mut search, mut bookmarks) = (Mutex::new(Vec::new()), recruit(), Vec::new());
    let collect = |placement: Placement| lock(&met).push(placement.inside);
    let question = Question { sieve: Sieve { most_squares: None, collector: Some(&collect) }, ..*question };
    while !question.is_exhausted_by(
        &search.advance(&Question { bookmark: bookmarks.last(), ..question }, slice).unwrap(),
    ) {
        if is_broken {
            bookmarks.push(search.bookmark().unwrap().to_string().parse().unwrap());
            search = recruit();
        }
    }
    let mut met = std::mem::take(&mut *lock(&met));
    met.sort_unstable();
    (met, bookmarks)
}

#[test]
fn no_set_is_missed_or_met_twice() {
    let (stop, workers, mut breaks) = (Stop::never(), [Workers::new(1), Workers::new(2)], BTreeMap::new());
    for (setup, workers) in Setup::small(40, 15).zip(workers.iter().cycle()) {
        let (knowledge, fewest) = (SiteKnowledge::new(setup.site()), setup.fewest_walls());
        for &(pair, Walls(walls)) in fewest.iter().step_by(fewest.len() / 6 + 1) {
            let question = Question::at(&knowledge, pair, Some(Walls(walls + 1)), &stop);
            let sieved = Question { sieve: Sieve { most_squares: None, collector: Some(&drop) }, ..question };
            for index in (0..).take_while(|&index| Roster::default().recruit(index).is_some()) {
                let recruit = || Roster::default().recruit(index).unwrap();
                if matches!(recruit().supports(&sieved), Support::Race(..)) {
                    let [(whole, _), (pieces, bookmarks)] = [false, true].map(|is_broken| {
                        listing(&recruit, &question, Slice { work: 20, workers }, is_broken)
                    });
                    // Which images of a set the cut search meets, and how often, depends on how it branches.
                    let classes = |sets: &[Vec<usize>]| {
                        let class =
                            |set: &Vec<usize>| knowledge.site.symmetries().map(|turn| turn.image(set)).min();
                        BTreeSet::from_iter(sets.iter().map(class))
                    };
                    let is_same = whole == pieces
                        || recruit().name() == "cut search" && classes(&whole) == classes(&pieces);
                    assert!(is_same && !whole.is_empty(), "{}: {pair:?}, {setup:?}", recruit().name());
                    *breaks.entry(index).or_insert(0) += bookmarks.len();
                }
            }
        }
    }
    assert!(breaks.len() == 5 && breaks.values().all(|&count| count > 200), "{breaks:?}");
}

#[test]
fn a_bookmark_holds_for_its_own_limit_alone_and_must_fit() {
    let (stop, knowledge) = (Stop::never(), SiteKnowledge::new(Setup::plain(3, 4, "1,2").site()));
    let question = Question::at(&knowledge, Pair { degree: 2, edges: 12 }, Some(Walls(1)), &stop);
    let finds = |bookmark: Value| {
        let question = Question { bookmark: Some(&bookmark), ..question };
        let findings = Exhaustive::default().advance(&question, Slice { work: 1, workers: Workers::alone() });
        findings.map(|findings| findings.placement.is_some()).ok()
    };
    // There are 12 sets of one obstacle.
    let bookmarks = [json!([1, 0]), json!([1, 12]), json!([0, 12]), json!([1, "twelve"])];
    assert_eq!(bookmarks.map(finds), [Some(true), Some(false), Some(true), None]);
}
