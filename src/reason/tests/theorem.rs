//! The theorem on holes against a search that knows nothing of it.

use super::{consult, verdict};
use crate::{
    base::{Stop, Workers},
    board::{Rules, Size},
    ledger::Holes,
    reason::{knowledge::SiteKnowledge, reasoner::Question, search::removal::RemovalSearch},
    testing::Setup,
    value::Pair,
};

#[test]
fn the_search_finds_the_same_holes_on_every_size_up_to_30x30() {
    let (stop, mut refuted) = (Stop::never(), 0);
    for (rows, columns) in (3..=30).flat_map(|rows| (rows.max(7)..=30).map(move |columns| (rows, columns))) {
        let knowledge = SiteKnowledge::new(Setup::plain(rows, columns, "1,2").site());
        let (site, holes) = (&knowledge.site, Holes::of(Size::of(rows, columns), &Rules::default()).unwrap());
        for (degree, loss) in
            (1..=site.max_degree()).flat_map(|degree| (0..=8).map(move |loss| (degree, loss)))
        {
            let pair = Pair { degree, edges: site.edges - loss };
            let question = Question::at(&knowledge, pair, None, &stop);
            let findings = consult(&mut RemovalSearch::default(), &question, Workers::alone(), 1 << 40);
            assert_eq!(
                verdict(&findings, &question),
                Some(!holes.contains(pair)),
                "{pair:?}, {rows}x{columns}"
            );
            assert_eq!(holes.contains(pair), holes.of_degree(degree).contains(&pair.edges));
            refuted += usize::from(holes.contains(pair));
        }
    }
    assert!(refuted > 5000);
}
