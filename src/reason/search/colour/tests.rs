use super::{
    node::{INNER, Layout, Node, OUTER},
    search::{Search, TwoColourSearch, descend},
};
use crate::{
    base::{Bits, Meter, Stop, Workers, accelerated},
    board::{Site, Walls},
    reason::{
        knowledge::SiteKnowledge,
        reasoner::{Question, Reasoner},
        search::{growth::GrowthSearch, removal::RemovalSearch},
        sieve::Sieve,
        tests::{consult, verdict},
    },
    testing::{Planted, Setup, pairs},
    value::Pair,
};

#[test]
fn portable_and_accelerated_code_visit_the_same_nodes() {
    let site = Setup::plain(6, 6, "1,2").site();
    for walls in [9, 14] {
        let Search { layouts, open } =
            Search::<1>::new(&site, Pair { degree: 7, edges: 30 }, Walls(walls), false);
        let portable = descend(&layouts, &mut vec![open[0]], u64::MAX, Meter::off(), Sieve::default());
        assert!(portable.0 > 10);
        let fast = accelerated(
            #[inline(always)]
            || descend(&layouts, &mut vec![open[0]], u64::MAX, Meter::off(), Sieve::default()),
        );
        assert_eq!(portable, fast);
    }
}

/// Walks from `root` to the board with these squares inside, and panics if the way is cut.
/// False if the board does not lie below this root.
fn carry<const N: usize>(layout: &Layout<N>, root: Node<N>, site: &Site, inside: &[usize]) -> bool {
    let numbers = |side: usize, squares: &[usize]| -> Bits<N> {
        squares.iter().filter_map(|square| layout.squares[side].binary_search(square).ok()).collect()
    };
    let (outers, inners) = (numbers(OUTER, inside), numbers(INNER, inside));
    let admits = |node: &Node<N>| {
        let is_wrong = node.inside & !outers | outers & !(node.inside | node.undecided);
        !(is_wrong | node.barred & inners | node.forced & !inners).any()
    };
    if !admits(&root) || numbers(OUTER, &site.rim(inside)).len() > usize::from(root.most_outer_walls) {
        return false;
    }
    let (mut node, mut children) = (root, Vec::new());
    // "Outside" comes before "wall", so the first child that fits has the board's own label.
    while layout.expand(node, &mut children).is_none() {
        node = children.drain(..).find(admits).expect("a node on the way was pruned");
    }
    true
}

fn assert_carried<const N: usize>(site: &Site, planted: &Planted) {
    for from_start in [true, false] {
        let Search { layouts, open } = Search::<N>::new(site, planted.pair, planted.walls, from_start);
        let carried = site.symmetries().filter(|turn| {
            let (inside, start) =
                (turn.image(&planted.placement.inside), turn.apply(planted.placement.start));
            open.iter().any(|&root| {
                let layout = &layouts[usize::from(root.outer_colour)];
                let number = layout.squares[INNER].binary_search(&start);
                (!from_start || number.is_ok_and(|number| root.forced.has(number)))
                    && carry(layout, root, site, &inside)
            })
        });
        assert!(carried.take(3).count() > 0, "no root leads to {planted:?}");
    }
}

#[test]
fn no_node_on_the_way_to_a_planted_board_is_pruned() {
    let mut by_width = [0; 4];
    for planted in Planted::series(16).take(300).chain(Planted::series(30).take(150)) {
        let site = planted.setup.site();
        let Some(colours) = site.colours().filter(|_| site.max_degree() <= 8) else { continue };
        let dark = colours.iter().filter(|&&colour| colour).count();
        let width = dark.max(site.area() - dark).div_ceil(64).next_power_of_two().ilog2() as usize;
        let assertions = [assert_carried::<1>, assert_carried::<2>, assert_carried::<4>, assert_carried::<8>];
        assertions[width](&site, &planted);
        by_width[width] += 1;
    }
    assert!(by_width.iter().all(|&count| count > 10), "{by_width:?}");
}

/// Raises the limit on walls until `other` finds a board, and compares the verdicts on two threads.
fn assert_agreement(setup: &Setup, pair: Pair, most_walls: usize, other: fn() -> Box<dyn Reasoner>) {
    let (knowledge, stop, workers) = (SiteKnowledge::new(setup.site()), Stop::never(), Workers::new(2));
    for walls in 0..=most_walls {
        let question = Question::at(&knowledge, pair, Some(Walls(walls)), &stop);
        let settle = |reasoner: &mut dyn Reasoner| {
            let findings = consult(reasoner, &question, &workers, 1 << 40);
            for placement in findings.iter().filter_map(|found| found.placement.as_ref()) {
                setup.assert_valid(placement, pair, question.most_walls);
            }
            verdict(&findings, &question).unwrap()
        };
        let exists = settle(other().as_mut());
        assert_eq!(settle(&mut TwoColourSearch::<true>::default()), exists, "{pair:?}, {walls}, {setup:?}");
        if setup.rows < 12 || walls < 4 {
            assert_eq!(
                settle(&mut TwoColourSearch::<false>::default()),
                exists,
                "{pair:?}, {walls}, {setup:?}"
            );
        }
        if exists {
            return;
        }
    }
}

/// Brute force cannot reach degree 8 or sets of several words, so there the searches check one another.
#[test]
fn it_agrees_with_growth_on_small_components() {
    for (side, most_edges, most_walls) in [(5, 48, 25), (6, 80, 36), (12, 9, 9), (17, 5, 6), (23, 4, 6)] {
        let setup = Setup::plain(side, side, "1,2");
        let step = if side == 6 { 11 } else { 1 };
        for pair in pairs(&setup.site()).filter(|pair| pair.edges <= most_edges).step_by(step) {
            assert_agreement(&setup, pair, most_walls, || Box::new(GrowthSearch::default()));
        }
    }
}

#[test]
fn it_agrees_with_listing_removals_on_large_components() {
    for (side, step) in [(12, 3), (17, 13), (23, 37)] {
        let setup = Setup::plain(side, side, "1,2");
        let site = setup.site();
        for pair in pairs(&site).filter(|pair| pair.edges + 19 > site.edges).step_by(step) {
            assert_agreement(&setup, pair, 2, || Box::new(RemovalSearch::default()));
        }
    }
}
