//! The cut search and the two-colour search share no bound. Each is held against the published tables alone.

use super::{consult, verdict};
use crate::{
    base::{Stop, Workers},
    board::{Board, Walls},
    ledger::Fact,
    reason::{
        knowledge::SiteKnowledge,
        reasoner::{Question, Reasoner, Support},
        search::{colour::TwoColourSearch, cut::CutSearch},
    },
    testing::Setup,
    value::{Pair, evaluate},
};

const SEVEN: &str = include_str!("../../../data/fewest-obstacles-7x7.csv");
const EIGHT: &str = include_str!("../../../data/fewest-obstacles-8x8.csv");

/// The search must refute one wall fewer for every pair of one row in each `step`, and none of its facts
/// may deny any row's board. Returns how many pairs took no search of their own.
fn confirm<Search: Reasoner + Default>(side: usize, table: &str, step: usize) -> usize {
    let (stop, workers) = (Stop::never(), Workers::new(2));
    let knowledge = SiteKnowledge::new(Setup::plain(side, side, "1,2").site());
    let board = |row: &str| row.split(',').nth(4).unwrap().parse::<Board>().unwrap();
    let optima: Vec<(Pair, Walls)> = (table.lines().skip(1).map(board))
        .map(|board| (Walls(board.obstacles()), evaluate(board, &Default::default())))
        .map(|(walls, found)| (found.pair(), walls))
        .collect();
    let (mut facts, mut looked_up) = (Vec::<Fact>::new(), 0);
    for &(best, Walls(walls)) in optima.iter().filter(|(_, walls)| walls.0 > 0).step_by(step) {
        let limit = Some(Walls(walls - 1));
        for pair in Pair::all(best.value(), &Default::default()) {
            if pair.edges <= knowledge.site.edges && !facts.iter().any(|fact| fact.rules_out(pair, limit)) {
                let question = Question::at(&knowledge, pair, limit, &stop);
                looked_up += usize::from(Search::default().supports(&question) == Support::Bound);
                let findings = consult(&mut Search::default(), &question, &workers, 1 << 40);
                assert_eq!(verdict(&findings, &question), Some(false), "{pair:?} on {side}");
                facts.extend(findings.into_iter().filter_map(|findings| findings.fact));
            }
        }
    }
    for (pair, walls) in optima {
        assert_eq!(facts.iter().find(|fact| fact.rules_out(pair, Some(walls))), None);
    }
    looked_up
}

#[test]
fn the_cut_search_confirms_7x7_and_8x8() {
    for (side, table) in [(7, SEVEN), (8, EIGHT)] {
        let looked_up = confirm::<CutSearch<false>>(side, table, 1);
        assert!(2 * looked_up > table.lines().count(), "only {looked_up} proofs were shared on {side}");
    }
}

/// It shares no proof between rows, so the whole table would take too long.
#[test]
fn the_two_colour_search_confirms_every_fifth_row_of_7x7() {
    confirm::<TwoColourSearch<false>>(7, SEVEN, 5);
}
