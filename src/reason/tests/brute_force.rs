//! Against every board of a small site.

use std::collections::BTreeMap;

use super::{consult, supporters, verdict};
use crate::{
    base::{Stop, Workers},
    board::Walls,
    reason::{
        knowledge::SiteKnowledge,
        reasoner::{Question, Reasoner, Slice, Support},
        search::cut::CutSearch,
    },
    testing::{Setup, pairs},
};

#[test]
fn facts_are_true_and_searches_find_the_optimum_and_nothing_below() {
    let (stop, mut tight, mut parities) = (Stop::never(), BTreeMap::<String, usize>::new(), 0);
    for setup in Setup::small(120, 15) {
        let (knowledge, fewest) = (SiteKnowledge::new(setup.site()), setup.fewest_walls());
        let site = &knowledge.site;
        for pair in pairs(site).step_by(site.edges * site.max_degree() / 100 + 1) {
            let least = fewest.iter().find(|&&(known, _)| known == pair).map(|&(_, walls)| walls);
            let limits = match least {
                Some(Walls(least)) => vec![Some(Walls(least.saturating_sub(1))), Some(Walls(least)), None],
                None => vec![Some(Walls(site.area())), None],
            };
            for limit in limits {
                let question = Question::at(&knowledge, pair, limit, &stop);
                let exists = least.is_some_and(|least| limit.is_none_or(|most| least <= most));
                for mut reasoner in supporters(&question) {
                    let (name, support) = (reasoner.name(), reasoner.supports(&question));
                    let context =
                        std::fmt::from_fn(|out| write!(out, "{name}: {pair:?}, {limit:?}, {setup:?}"));
                    let findings = consult(reasoner.as_mut(), &question, Workers::alone(), 1 << 40);
                    let said = verdict(&findings, &question);
                    assert!(said == Some(exists) || said.is_none() && support == Support::Bound, "{context}");
                    for found in findings {
                        found.placement.inspect(|placement| setup.assert_valid(placement, pair, limit));
                        let Some(fact) = found.fact.map(|fact| fact.rounded_up(site.orbits.grain)) else {
                            continue;
                        };
                        let denied = fewest.iter().find(|&&(pair, walls)| fact.rules_out(pair, Some(walls)));
                        assert_eq!(denied, None, "{fact:?} by {context}");
                    }
                    parities += usize::from(name == "counting orbits" && said == Some(false));
                    let is_tight = said == Some(false) && least > Some(Walls(1));
                    *tight.entry(name.clone()).or_default() += usize::from(is_tight);
                }
            }
        }
    }
    // Nothing was remembered, so there was nothing to recall.
    assert_eq!(tight.remove("recall"), Some(0));
    // It speaks only of pairs that do not occur, and those are not counted as tight.
    assert!(tight.remove("counting orbits") == Some(0) && parities > 100, "{parities}");
    assert!(tight.values().all(|&count| count > 100), "{tight:?}");
}

/// As on a large size among many, whose knowledge the driver does not keep.
#[test]
fn the_cut_search_finds_the_optimum_with_new_knowledge_in_each_turn() {
    let (stop, setup) = (Stop::never(), Setup::plain(4, 5, "1,2"));
    for (pair, walls) in setup.fewest_walls().into_iter().filter(|(pair, _)| pair.degree > 0) {
        let mut search = CutSearch::<false>::default();
        let turn = |_| {
            let knowledge = SiteKnowledge::new(setup.site());
            let slice = Slice { work: 40, workers: Workers::alone() };
            search.advance(&Question::at(&knowledge, pair, Some(walls), &stop), slice).unwrap().placement
        };
        setup.assert_valid(&(0..10_000).find_map(turn).expect("a board is found"), pair, Some(walls));
    }
}
