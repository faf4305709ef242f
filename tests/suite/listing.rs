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
    assert!(query.build().unwrap().list(fraction, keep).unwrap().complete);
    boards.len()
}

#[test]
fn counts_equal_brute_force() {
    let mut random = Rng::with_seed(8);
    for setup in (0..40)
        .map(|_| Setup::random(&mut random, 12))
        .chain([Setup::plain(4, 4, "1,2"), Setup { torus: true, ..Setup::plain(3, 3, "1,2") }])
    {
        for (fraction, classes) in classes(&setup) {
            let fewest = classes.values().min().unwrap();
            assert_eq!(count(setup.query(), fraction), classes.len(), "{fraction} {setup:?}");
            assert_eq!(
                count(setup.query().minimize([Objective::Obstacles]), fraction),
                classes.values().filter(|&count| count == fewest).count(),
                "{fraction} {setup:?}"
            );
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
