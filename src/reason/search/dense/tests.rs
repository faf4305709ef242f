//! The table against brute force, and the search against planted sets.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{
    search::{FIRST, Goal, Place, Search, Step, is_behind},
    table::Table,
};
use crate::{
    base::Workers,
    board::{Geometry, Piece, Pins, Rules, Site},
    reason::reasoner::Slice,
    testing::PIECES,
    value::Pair,
};

type Set = BTreeSet<(isize, isize)>;

fn table(piece: &Piece, squares: usize, workers: usize) -> Table {
    let (mut table, workers) = (Table::new(piece.clone()), &Workers::new(workers));
    for work in [7, 3000, 200_000].into_iter().cycle() {
        let Some(goal) = table.due_for_edges(squares) else { break };
        // As a part would: it goes on from a copy, and its result is merged.
        let mut copy = Table::new(piece.clone());
        copy.absorb(serde_json::from_value(serde_json::json!(table.saved())).unwrap()).unwrap();
        copy.advance(goal, Slice { work, workers });
        // The result of a part that did nothing comes last.
        [copy.saved(), table.saved()].into_iter().for_each(|saved| table.absorb(saved).unwrap());
    }
    table
}

fn around(piece: &Piece, (row, column): (isize, isize)) -> impl Iterator<Item = (isize, isize)> {
    piece.jumps().iter().map(move |&(down, right)| (row + down, column + right))
}

fn contacts(piece: &Piece, set: &Set, square: (isize, isize)) -> usize {
    around(piece, square).filter(|near| set.contains(near)).count()
}

fn edges(piece: &Piece, set: &Set) -> usize {
    set.iter().map(|&square| contacts(piece, set, square)).sum::<usize>() / 2
}

fn rim(piece: &Piece, set: &Set) -> Set {
    set.iter().flat_map(|&square| around(piece, square)).filter(|near| !set.contains(near)).collect()
}

#[test]
fn it_has_the_most_edges_and_the_pairs_of_every_connected_set() {
    for piece in PIECES.map(|piece| piece.parse::<Piece>().unwrap()) {
        let mut sets = BTreeSet::from([Set::from([(0, 0)])]);
        let (mut known, mut seen) = (Table::new(piece.clone()), BTreeSet::new());
        for squares in 2.. {
            let grown = sets.iter().flat_map(|set| {
                rim(&piece, set).into_iter().map(move |square| {
                    let (row, column) = square.min(*set.first().unwrap());
                    set.iter().chain([&square]).map(|at| (at.0 - row, at.1 - column)).collect()
                })
            });
            sets = grown.collect();
            let most = sets.iter().map(|set| edges(&piece, set)).max();
            assert_eq!(Some(table(&piece, squares, 1).most_edges(squares)), most, "{piece}");
            assert!(most <= Some(table(&piece, squares / 2, 1).most_edges(squares)), "{piece}");
            let pairs_of = |set: &Set| {
                let edges = edges(&piece, set);
                Vec::from_iter(set.iter().map(|&start| Pair { degree: contacts(&piece, set, start), edges }))
            };
            seen.extend(sets.iter().flat_map(pairs_of));
            for pair in (1..squares)
                .flat_map(|degree| (degree..=most.unwrap() + 1).map(move |edges| Pair { degree, edges }))
            {
                while let Some(goal) = known.due(pair, squares) {
                    known.advance(goal, Slice { work: 5000, workers: Workers::alone() });
                }
                assert_eq!(
                    (1..=squares).all(|count| known.rules_out(pair, count)),
                    !seen.contains(&pair),
                    "{piece}, {pair:?}"
                );
            }
            if sets.len() > 4000 {
                break;
            }
        }
    }
}

/// F. Harary and H. Harborth (1976) for the wazir, and P. Brass (1996) for the king.
#[test]
fn it_equals_the_known_formulas() {
    let root = |number: usize| (number - 1).isqrt() + 1;
    let (wazir, king) = (table(&"wazir".parse().unwrap(), 22, 2), table(&"king".parse().unwrap(), 16, 2));
    (1..=22).for_each(|n| assert_eq!(wazir.most_edges(n), 2 * n - root(4 * n)));
    (1..=16).for_each(|n| assert_eq!(king.most_edges(n), 4 * n - root(28 * n - 12)));
}

#[test]
fn each_shape_has_its_edges() {
    let table = table(&Piece::default(), 20, 2);
    assert_eq!(table.shapes.len(), 19);
    for (squares, (shape, size)) in (2..).zip(&table.shapes) {
        let site = Site::new(Geometry::new(*size, &Rules::default()), Pins::default());
        assert_eq!(
            (shape.inside.len(), site.edges_within(&shape.inside)),
            (squares, table.most_edges(squares))
        );
    }
}

/// Each set is planted with its own least degree, and with bounds that are exact for its parts.
#[test]
fn no_node_on_the_way_to_a_planted_set_is_pruned() {
    let mut random = Rng::with_seed(0);
    for piece in PIECES.map(|piece| piece.parse::<Piece>().unwrap()) {
        let known = table(&piece, 10, 1);
        for squares in 2..=40 {
            let mut set = Set::from([(0, 0)]);
            while set.len() < squares {
                let greed = |&square: &(isize, isize)| 4 * contacts(&piece, &set, square) + random.usize(..5);
                set.extend(rim(&piece, &set).into_iter().max_by_key(greed));
            }
            let (total, least) =
                (edges(&piece, &set), set.iter().map(|&at| contacts(&piece, &set, at)).min().unwrap());
            let mut most_edges: Vec<usize> = (0..squares).map(|count| known.most_edges(count)).collect();
            most_edges[squares - 1] = total - least;
            let from = |first: (isize, isize)| {
                let place = |at: &(isize, isize)| {
                    FIRST.wrapping_add(((at.0 - first.0) * 256 + at.1 - first.1) as Place)
                };
                set.iter().map(place).collect::<Vec<Place>>()
            };
            let places =
                set.iter().map(|&first| from(first)).find(|places| !places.iter().any(|&at| is_behind(at)));
            let (places, mut search) = (
                places.unwrap(),
                Search::new(piece.jumps(), &most_edges, Goal { squares, edges: total, degree: Some(least) }),
            );
            loop {
                match search.step() {
                    Step::Decide(place) => search.decide(place, places.contains(&place)),
                    Step::Found => break,
                    Step::Hopeless => panic!("{piece}: {set:?}"),
                }
            }
        }
    }
}
