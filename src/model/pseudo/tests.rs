//! A refutation proves nothing unless every real board satisfies the statement.

use std::collections::HashMap;

use super::statement::{Premises, PseudoBoolean};
use crate::{
    board::{Placement, Site, Walls},
    model::linear::rows::place,
    testing::{Planted, Setup, members},
};

/// Each variable's value on a board, going by its name alone. `inside` is in breadth-first order.
fn values(model: &PseudoBoolean, Placement { start, inside }: &Placement) -> Vec<bool> {
    let site = model.site;
    let (at, walls) = (|square| place(site.size(), square), site.rim(inside));
    let mut numbers: HashMap<String, usize> = HashMap::from([(format!("start_{}", at(*start)), 1)]);
    for square in 0..site.area() {
        let label = [(inside, "inside"), (&walls, "wall")].into_iter().find(|(set, _)| set.contains(&square));
        numbers.insert(format!("{}_{}", label.map_or("outside", |(_, label)| label), at(square)), 1);
    }
    let (is_inside, mut needs) = (site.flags(inside), vec![1; site.area()]);
    for (index, &square) in inside.iter().enumerate().rev() {
        for near in site.neighbours(square).filter(|&near| is_inside[near]) {
            numbers.insert(format!("edge_{}_{}", at(square), at(near)), 1);
        }
        if let Some(&parent) =
            inside[..index].iter().find(|&&earlier| site.neighbours(square).any(|near| near == earlier))
        {
            numbers.insert(format!("flow_{}_{}", at(parent), at(square)), needs[square]);
            needs[parent] += needs[square];
        }
    }
    let value = |name: &String| {
        let (name, worth) =
            name.split_once("_x").map_or((&**name, 1), |(name, worth)| (name, worth.parse().unwrap()));
        numbers.get(name).is_some_and(|number| number & worth != 0)
    };
    model.names.iter().map(value).collect()
}

fn satisfies(site: &Site, premises: Premises, placement: &Placement) -> bool {
    let mut model = PseudoBoolean::new(site, premises);
    if model.premises.start.is_some() {
        model.add_connectivity();
    }
    let values = values(&model, placement);
    model.rows.iter().all(|row| row.holds(&values))
}

/// The board satisfies the statements that are about it, and none that is off by one.
fn assert_exact(site: &Site, placement: &Placement) {
    let (edges, walls) = (site.edges_within(&placement.inside), site.walls(placement));
    let degree = site.degree_in(placement.start, &site.flags(&placement.inside));
    let start = |degree| Some((degree, (0..site.area()).filter(|&square| site.may_start(square)).collect()));
    let exact = Premises { edges: edges..=edges, most_walls: walls, start: start(degree) };
    let loose = Premises { edges: 1..=site.edges, most_walls: Walls(site.area()), start: None };
    let mut cases = vec![
        (Premises { start: start(degree + 1), ..exact.clone() }, false),
        (Premises { start: start(degree - 1), ..exact.clone() }, false),
        (Premises { edges: edges + 1..=edges + 1, ..loose.clone() }, false),
        (Premises { edges: 1..=edges - 1, ..loose.clone() }, false),
    ];
    cases.extend(
        walls.0.checked_sub(1).map(|fewer| (Premises { most_walls: Walls(fewer), ..loose.clone() }, false)),
    );
    for (premises, expected) in cases.into_iter().chain([(exact, true), (loose, true)]) {
        assert_eq!(
            satisfies(site, premises.clone(), placement),
            expected,
            "{premises:?}, {placement:?}, {site:?}"
        );
    }
}

#[test]
fn every_board_of_a_small_site_satisfies_its_statement() {
    let mut count = 0;
    for setup in Setup::small(40, 8).skip(3) {
        let site = setup.site();
        for set in 1..1 << site.area() {
            let squares: Vec<usize> = members(set).collect();
            let start = squares.iter().copied().find(|&square| site.may_start(square));
            let Some(start) = start.filter(|_| site.rim(&squares).iter().all(|&wall| site.may_be_wall(wall)))
            else {
                continue;
            };
            let inside = site.take_component(start, &mut site.flags(&squares));
            if inside.len() == squares.len() && inside.len() > 1 {
                assert_exact(&site, &Placement { start, inside });
                count += 1;
            }
        }
    }
    assert!(count > 100, "only {count} boards");
}

#[test]
fn planted_boards_satisfy_their_statements() {
    for Planted { setup, placement, .. } in Planted::series(12).take(25).chain(Planted::series(30).take(3)) {
        assert_exact(&setup.site(), &placement);
    }
}
