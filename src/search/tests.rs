//! Each search and bound by itself against brute force, where no other stage can hide a fault.

use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::{
    board::Site,
    evaluate,
    query::Pair,
    testing::{Setup, members},
};

/// Runs a search in tiny slices, checks what it finds, and says whether it found anything.
fn finds(
    mut prover: Box<dyn Prover>,
    setup: &Setup,
    site: &Site,
    pair: Pair,
    walls: Option<usize>,
    threads: usize,
) -> bool {
    loop {
        match prover.advance(Slice {
            work: if threads > 1 { 20_000 } else { 70 },
            threads,
            stop: &Stop::never(),
        }) {
            Progress::Paused => {}
            Progress::Exhausted => return false,
            Progress::Found(placement) => {
                assert_valid(setup, site, pair, walls, &placement);
                return true;
            }
        }
    }
}

fn assert_valid(setup: &Setup, site: &Site, pair: Pair, walls: Option<usize>, placement: &Placement) {
    let found =
        evaluate(site.board(placement), &crate::Rules::new(setup.piece.parse().unwrap(), setup.torus));
    assert_eq!((found.start_degree(), found.edges()), (pair.degree, pair.edges), "{setup:?}");
    assert!(
        site.pins.broken_by(found.board()).is_none()
            && walls.is_none_or(|walls| found.board().obstacles() <= walls + setup.blocked.len()),
        "{setup:?}"
    );
}

fn exact_searches(site: &Arc<Site>, pair: Pair, walls: usize) -> Vec<Box<dyn Prover>> {
    let slack = Core::new(site, walls, &Stop::never()).slack(pair);
    let mut provers: Vec<Box<dyn Prover>> = vec![
        Box::new(Growth::new(site.clone(), pair, Some(walls))),
        Box::new(Removal::new(site.clone(), pair, walls, slack)),
    ];
    provers.extend(
        [true, false].into_iter().filter_map(|from_start| two_colour_search(site, pair, walls, from_start)),
    );
    provers
}

fn pairs(site: &Site) -> impl Iterator<Item = Pair> {
    (1..=site.max_degree()).flat_map(|degree| (degree..=site.edges).map(move |edges| Pair { degree, edges }))
}

fn setups(count: usize, most_squares: usize) -> impl Iterator<Item = Setup> {
    let mut random = Rng::with_seed(3);
    let fixed = [
        Setup::plain(4, 5, "1,2"),
        Setup::plain(4, 5, "0,1"),
        Setup { torus: true, ..Setup::plain(2, 8, "1,2") },
    ];
    fixed.into_iter().chain((0..count).map(move |_| Setup::random(&mut random, most_squares)))
}

#[test]
fn exact_searches_find_the_optimum_and_nothing_below() {
    for setup in setups(120, 15) {
        let (site, fewest) = (Arc::new(setup.site()), setup.fewest());
        let step = site.edges * site.max_degree() / 150 + 1;
        for pair in pairs(&site).step_by(step) {
            let least =
                fewest.get(&(pair.degree, pair.edges)).map(|obstacles| obstacles - setup.blocked.len());
            for walls in least.map_or(vec![site.area()], |least| vec![least.saturating_sub(1), least]) {
                for prover in exact_searches(&site, pair, walls) {
                    let name = prover.name();
                    assert_eq!(
                        finds(prover, &setup, &site, pair, Some(walls), 1),
                        least == Some(walls),
                        "{name}: {pair:?}, {walls} walls, {setup:?}"
                    );
                }
            }
            let unlimited: [Box<dyn Prover>; 2] =
                [Box::new(Growth::new(site.clone(), pair, None)), Box::new(Removal::any(site.clone(), pair))];
            for prover in unlimited {
                assert_eq!(
                    finds(prover, &setup, &site, pair, None, 1),
                    least.is_some(),
                    "{pair:?}, {setup:?}"
                );
            }
        }
    }
}

/// Brute force cannot reach degree 8 or sets of several words, so there the searches check
/// one another, on two threads.
#[test]
fn the_two_colour_search_agrees_with_growth_on_larger_boards() {
    for (side, most_edges, most_walls) in [(5, 48, 25), (6, 80, 36), (12, 9, 9), (17, 5, 6), (23, 4, 6)] {
        let setup = Setup::plain(side, side, "1,2");
        let site = Arc::new(setup.site());
        for pair in
            pairs(&site).filter(|pair| pair.edges <= most_edges).step_by(if side == 6 { 11 } else { 1 })
        {
            for walls in 0..=most_walls {
                let expected = finds(
                    Box::new(Growth::new(site.clone(), pair, Some(walls))),
                    &setup,
                    &site,
                    pair,
                    Some(walls),
                    1,
                );
                for from_start in
                    [true, false].into_iter().filter(|&from_start| from_start || side < 12 || walls < 4)
                {
                    let search = two_colour_search(&site, pair, walls, from_start).unwrap();
                    assert_eq!(
                        finds(search, &setup, &site, pair, Some(walls), 2),
                        expected,
                        "{side}: {pair:?}, {walls} walls"
                    );
                }
                if expected {
                    break;
                }
            }
        }
    }
}

#[test]
fn bounds_never_pass_the_optimum_and_are_not_idle() {
    let (mut by_core, mut by_isoperimetry) = (0, 0);
    for setup in setups(150, 16) {
        let (site, fewest) = (setup.site(), setup.fewest());
        let cores: Vec<Core> =
            (0..site.max_degree()).map(|walls| Core::new(&site, walls, &Stop::never())).collect();
        let isoperimetry = Isoperimetry::new(&site, &Stop::never()).unwrap();
        for (&(degree, edges), obstacles) in fewest.iter().filter(|((degree, _), _)| *degree > 0) {
            let (pair, least) = (Pair { degree, edges }, obstacles - setup.blocked.len());
            assert!(cores.iter().skip(least).all(|core| !core.rules_out(pair)), "{pair:?}, {setup:?}");
            assert!(isoperimetry.least_walls(&site, pair) <= least, "{pair:?}, {setup:?}");
            by_core +=
                usize::from(least > 1 && cores.get(least - 1).is_some_and(|core| core.rules_out(pair)));
            by_isoperimetry += usize::from(least > 1 && isoperimetry.least_walls(&site, pair) == least);
        }
    }
    assert!(by_core > 100 && by_isoperimetry > 100, "{by_core}, {by_isoperimetry}");
}

#[test]
fn every_real_separation_passes_the_traffic_test() {
    for setup in [Setup::plain(4, 5, "0,1"), Setup::plain(4, 5, "1,2"), Setup::plain(3, 6, "0,1+1,1")] {
        let isoperimetry = Isoperimetry::new(&setup.site(), &Stop::never()).unwrap();
        setup.each_board(|obstacles, start, component, _, _| {
            let is_first = members(component).next() == Some(start);
            assert!(
                !is_first
                    || isoperimetry
                        .can_part(component.count_ones() as usize, obstacles.count_ones() as usize)
            );
        });
        assert!(!isoperimetry.can_part(setup.area() / 2, 1));
    }
}

#[test]
fn annealing_keeps_its_counts_right_and_finds_both_kinds_of_board() {
    let slice = Slice { work: 3000, threads: 1, stop: &Stop::never() };
    let mut random = Rng::with_seed(0);
    for setup in setups(60, 20) {
        let site = setup.site();
        for pair in pairs(&site).step_by(7) {
            let walls = random.usize(..10);
            if let Some(placement) =
                Annealer::new(&site, pair).search(None, Some(walls + 1), slice, &mut random)
            {
                assert_valid(&setup, &site, pair, Some(walls), &placement);
            }
        }
    }
    // Three scattered obstacles, and a wall of 27 where scattered ones would need 33.
    for (side, pair, walls) in
        [(8, Pair { degree: 3, edges: 150 }, 3), (30, Pair { degree: 6, edges: 2991 }, 30)]
    {
        let site = Setup::plain(side, side, "1,2").site();
        assert!(
            Annealer::new(&site, pair)
                .search(None, Some(walls + 1), Slice { work: 1_000_000, ..slice }, &mut random)
                .is_some()
        );
    }
}

#[test]
fn the_traffic_bound_holds_on_boards_beyond_brute_force() {
    for setup in [Setup::plain(7, 7, "1,2"), Setup { blocked: vec![0, 30], ..Setup::plain(8, 8, "0,1") }] {
        let site = setup.site();
        let isoperimetry = Isoperimetry::new(&site, &Stop::never()).unwrap();
        let bounds: Vec<(Pair, usize)> =
            pairs(&site).step_by(5).map(|pair| (pair, isoperimetry.least_walls(&site, pair))).collect();
        assert!(bounds.iter().any(|&(_, least)| least > 4));
        for (pair, walls) in
            bounds.into_iter().filter_map(|(pair, least)| Some((pair, least.checked_sub(1)?)))
        {
            assert!(!finds(
                two_colour_search(&site, pair, walls, false).unwrap(),
                &setup,
                &site,
                pair,
                Some(walls),
                1
            ));
        }
    }
}
