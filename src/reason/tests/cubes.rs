//! Cubes, and the models that the back ends make of them.

use fastrand::Rng;

use crate::{
    base::{Meter, Stop},
    board::{Placement, Site, Walls},
    model::{Assumption, Cube, Label, Linear, Sense},
    reason::backend::{
        engine::{Engine, Task},
        sat::Sat,
    },
    testing::{Planted, Setup},
    value::Pair,
};

/// An image of `placement` under the site's symmetries that lies in the cube, with a start that
/// the cube's models allow.
fn image_in(cube: &Cube, site: &Site, pair: Pair, placement: &Placement) -> Option<Placement> {
    let starts = site.flags(&cube.statement(site, pair, None).starts);
    let images = site.symmetries().filter(|symmetry| starts[symmetry.apply(placement.start)]);
    images
        .map(|symmetry| Placement {
            start: symmetry.apply(placement.start),
            inside: symmetry.image(&placement.inside),
        })
        .find(|image| {
            let (inside, wall) = (site.flags(&image.inside), site.flags(&site.rim(&image.inside)));
            cube.assumptions.iter().all(|&Assumption { square, label, holds }| match label {
                Label::Inside => holds == inside[square],
                Label::Outside => holds != (inside[square] || wall[square] || site.is_blocked(square)),
            })
        })
}

/// Splits at random, and each time follows the placement into a cube that has it.
fn follow(site: &Site, pair: Pair, placement: &Placement, random: &mut Rng) -> (Cube, Placement) {
    let mut cube = Cube::whole(site, pair);
    for _ in 0..random.usize(..6) {
        let cubes = match random.u8(..4) {
            0 => cube.split_by_start(site, pair),
            1 => cube.split_by_label(site, Label::Inside),
            _ => cube.split_by_label(site, Label::Outside),
        };
        let Some(cubes) = cubes else { continue };
        let holder = cubes.into_iter().find(|cube| image_in(cube, site, pair, placement).is_some());
        cube = holder.unwrap_or_else(|| panic!("splitting {cube:?} loses {placement:?} on {site:?}"));
    }
    let image = image_in(&cube, site, pair, placement).expect("the whole has every placement");
    (cube, image)
}

fn assert_satisfies_rows(site: &Site, pair: Pair, cube: &Cube, placement: &Placement) {
    let statement = cube.statement(site, pair, Some(site.walls(placement)));
    let (model, inside) = (Linear::of_cube(&statement, cube, true).0, site.flags(&placement.inside));
    let edges = site.edge_list().map(|(u, v)| inside[u] && inside[v]).collect();
    let values =
        [inside.clone(), site.flags(&[placement.start]), site.flags(&site.rim(&placement.inside)), edges]
            .concat();
    assert!(model.variables.iter().zip(&values).all(|(variable, &value)| i64::from(value) <= variable.upper));
    for row in &model.rows {
        let sum: i64 = row.terms.iter().map(|&(variable, factor)| factor * i64::from(values[variable])).sum();
        assert!(sum == row.bound || sum < row.bound && row.sense == Sense::AtMost, "{placement:?}, {cube:?}");
    }
}

/// Whether the formula still has a solution once every square is fixed as in the placement.
fn satisfies_clauses(site: &Site, pair: Pair, cube: &Cube, placement: &Placement, most: Walls) -> bool {
    let (mut cube, inside) = (cube.clone(), site.flags(&placement.inside));
    let fixed =
        (0..site.area()).map(|square| Assumption { square, label: Label::Inside, holds: inside[square] });
    cube.assumptions.extend(fixed);
    let (stop, meter) = (&Stop::never(), Meter::off());
    let task = Task {
        site,
        pair,
        cube: &cube,
        limit: Some(most),
        most_squares: Some(placement.inside.len()),
        minimise: true,
        islands: &[],
        work: u64::MAX,
        threads: 1,
        stop,
        meter,
    };
    Sat(None).solve(&task).unwrap().placement.is_some()
}

#[test]
fn no_placement_of_a_small_site_is_lost() {
    let (mut random, mut followed) = (Rng::with_seed(5), 0);
    for site in Setup::small(60, 12).skip(3).chain([Setup::plain(3, 3, "0,1")]).map(|setup| setup.site()) {
        for (set, start) in
            (0..1_u32 << site.area()).flat_map(|set| (0..site.area()).map(move |start| (set, start)))
        {
            let mut allowed: Vec<bool> = (0..site.area()).map(|square| set >> square & 1 == 1).collect();
            let degree = site.degree_in(start, &allowed);
            let placement = Placement { start, inside: site.take_component(start, &mut allowed) };
            let is_placement = degree > 0
                && site.is_symmetric(&placement.inside)
                && site.may_start(start)
                && !allowed.contains(&true)
                && !placement.inside.is_empty();
            if is_placement && site.rim(&placement.inside).iter().all(|&wall| site.may_be_wall(wall)) {
                let pair = Pair { degree, edges: site.edges_within(&placement.inside) };
                let (cube, image) = follow(&site, pair, &placement, &mut random);
                followed += 1;
                if followed % 16 == 0 {
                    assert_satisfies_rows(&site, pair, &cube, &image);
                    assert!(
                        satisfies_clauses(&site, pair, &cube, &image, site.walls(&image)),
                        "{image:?}, {site:?}"
                    );
                }
            }
        }
    }
    assert!(followed > 10_000, "{followed}");
}

#[test]
fn no_planted_board_is_lost() {
    let mut random = Rng::with_seed(6);
    for planted in Planted::series(11).take(60).chain(Planted::series(30).take(30)) {
        let (site, pair, walls) = (planted.setup.site(), planted.pair, planted.walls);
        let (cube, image) = follow(&site, pair, &planted.placement, &mut random);
        assert_satisfies_rows(&site, pair, &cube, &image);
        if site.edges < 500 && walls > Walls(0) {
            assert!(satisfies_clauses(&site, pair, &cube, &image, walls), "{planted:?}");
            assert!(!satisfies_clauses(&site, pair, &cube, &image, Walls(walls.0 - 1)), "{planted:?}");
        }
    }
}
