//! Against known boards of the sizes on which the reasoners really run.

use super::{consult, supporters};
use crate::{
    base::{Stop, Workers},
    board::Walls,
    reason::{knowledge::SiteKnowledge, reasoner::Question},
    testing::Planted,
};

/// The largest slice that a search gets. Each search's own tests follow a board to its leaf.
const MOST_WORK: u64 = 30_000;

#[test]
fn no_reasoner_denies_a_planted_board() {
    let (stop, workers, mut tight) = (Stop::never(), Workers::new(2), 0);
    for planted in Planted::series(14).take(120).chain(Planted::series(30).take(20)) {
        let Planted { setup, pair, walls, .. } = &planted;
        let knowledge = SiteKnowledge::new(setup.site());
        for limit in [None, Some(*walls), Some(Walls(walls.0.saturating_sub(1))), Some(Walls(walls.0 / 2))] {
            let question = Question::at(&knowledge, *pair, limit, &stop);
            for mut reasoner in supporters(&question) {
                for findings in consult(reasoner.as_mut(), &question, &workers, MOST_WORK) {
                    findings.placement.inspect(|placement| setup.assert_valid(placement, *pair, limit));
                    let Some(fact) = findings.fact.map(|fact| fact.rounded_up(knowledge.site.orbits.grain))
                    else {
                        continue;
                    };
                    assert!(!fact.rules_out(*pair, Some(*walls)), "{fact:?} denies {planted:?}");
                    tight += usize::from(walls.0 > 1 && fact.rules_out(*pair, Some(Walls(walls.0 - 1))));
                }
            }
        }
    }
    assert!(tight > 30, "only {tight} bounds met their board");
}
