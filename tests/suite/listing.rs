//! `--all` against brute force.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow,
};

use fastrand::Rng;
use returned_knight::{Objective, Query, Target};

use crate::{
    brute::{Setup, members},
    support::{target, value},
};

/// Each symmetry that keeps the pins, as the image of every square.
fn symmetries(setup: &Setup) -> Vec<Vec<usize>> {
    let (rows, columns) = (setup.rows, setup.columns);
    let mut maps = Vec::new();
    for (shift, turn) in (0..if setup.torus { setup.area() } else { 1 })
        .flat_map(|shift| (0..if rows == columns { 8 } else { 4 }).map(move |turn| (shift, turn)))
    {
        let image = |square: usize| {
            let (row, column) = ((square / columns + shift / columns) % rows, (square + shift) % columns);
            let (row, column) =
                ([row, rows - 1 - row][turn % 2], [column, columns - 1 - column][turn / 2 % 2]);
            if turn < 4 { row * columns + column } else { column * columns + row }
        };
        let keeps = |pins: &[usize]| pins.iter().all(|&pin| pins.contains(&image(pin)));
        if keeps(setup.start.as_slice()) && keeps(&setup.open) && keeps(&setup.blocked) {
            maps.push((0..setup.area()).map(image).collect());
        }
    }
    maps
}

/// For each value, the fewest obstacles of each class of start and component.
fn classes(setup: &Setup) -> BTreeMap<Target, BTreeMap<(usize, u32), u32>> {
    let (maps, mut classes) = (symmetries(setup), BTreeMap::<_, BTreeMap<_, _>>::new());
    setup.each_board(|obstacles, start, component, degree, edges| {
        let class = maps
            .iter()
            .map(|map| (map[start], members(component).map(|square| 1 << map[square]).sum::<u32>()))
            .min()
            .unwrap();
        let fewest = classes.entry(value(degree, edges)).or_default().entry(class).or_insert(u32::MAX);
        *fewest = obstacles.count_ones().min(*fewest);
    });
    classes
}

fn count(query: Query, fraction: Target) -> usize {
    let mut boards = BTreeSet::new();
    let keep = |answer: &returned_knight::Answer| {
        assert!(boards.insert(answer.board().unwrap().rows()));
        ControlFlow::Continue(())
    };
    let solver = query.count(true).build().unwrap();
    assert!(solver.list(fraction, keep).unwrap().complete);
    let counted = solver.solve(fraction).unwrap().count().unwrap();
    assert_eq!((counted.boards, counted.complete), (boards.len() as u64, true));
    boards.len()
}

#[test]
fn counts_equal_brute_force() {
    let (mut setups, mut random) = (Rng::with_seed(8), Rng::with_seed(9));
    for setup in (0..40)
        .map(|_| Setup::random(&mut setups, 12))
        .chain([Setup::plain(4, 4, "1,2"), Setup { torus: true, ..Setup::plain(3, 3, "1,2") }])
    {
        for (fraction, classes) in classes(&setup) {
            let cap = classes.values().min().unwrap() + random.u32(..3);
            let around = setup.adjacency();
            let degree =
                |&(start, component): &(usize, u32)| (around[start] & component).count_ones() as usize;
            let wanted = degree(random.choice(classes.keys()).unwrap());
            let (obstacles, squares) = (Objective::Obstacles, Objective::Squares);
            // Each query, with the rank of a class under it. The least ranks are listed.
            type Rank<'a> = &'a dyn Fn(&(usize, u32), u32) -> Option<(u32, u32)>;
            let queries: [(Query, Rank); 7] = [
                (setup.query(), &|_, _| Some((0, 0))),
                (setup.query().minimize([obstacles]), &|_, count| Some((count, 0))),
                (setup.query().minimize([squares]), &|class, _| Some((class.1.count_ones(), 0))),
                (setup.query().minimize([obstacles, squares]), &|class, count| {
                    Some((count, class.1.count_ones()))
                }),
                (setup.query().minimize([squares, obstacles]), &|class, count| {
                    Some((class.1.count_ones(), count))
                }),
                (setup.query().max_obstacles(cap as usize), &|_, count| (count <= cap).then_some((0, 0))),
                (setup.query().degrees([wanted]).minimize([obstacles]), &|class, count| {
                    (degree(class) == wanted).then_some((count, 0))
                }),
            ];
            for (query, rank) in queries {
                let ranks = || classes.iter().filter_map(|(class, &count)| rank(class, count));
                let (least, context) = (ranks().min(), format!("{fraction} {query:?}"));
                assert_eq!(
                    count(query, fraction),
                    ranks().filter(|&rank| Some(rank) == least).count(),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn a_size_and_its_transpose_count_once() {
    let on_size = |rows, columns| {
        classes(&Setup::plain(rows, columns, "1,2")).get(&target("4")).map_or(0, BTreeMap::len)
    };
    let expected: usize =
        (1..=4).flat_map(|rows| (rows..=4).map(move |columns| on_size(rows, columns))).sum();
    assert_eq!(count(Query::new().max_board("4".parse().unwrap()), target("4")), expected);
}
