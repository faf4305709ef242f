use std::sync::Arc;

use super::prover::{Conjecture, Plan, Prover};
use crate::{
    base::Stop,
    board::{Site, Walls},
    check::check_cutting_planes,
    model::{Premises, PseudoBoolean},
    testing::{Planted, Setup},
    value::Pair,
};

fn is_accepted(site: &Site, premises: &Premises, is_connected: bool, proof: &[u8]) -> bool {
    let mut model = PseudoBoolean::new(site, premises.clone());
    if is_connected {
        model.add_connectivity();
    }
    check_cutting_planes(&model.names, &model.rows, proof, &Stop::never()).is_ok()
}

/// Which rules the proofs have used.
#[derive(Debug, Default)]
struct Used {
    symmetry: usize,
    flow: usize,
    sums: usize,
}

/// Some board has `pair` and `walls`. Every proof for one wall fewer must be accepted, and be
/// rejected as a proof for that many. Returns whether there was one.
fn prove_one_fewer(site: &Arc<Site>, pair: Pair, walls: Walls, used: &mut Used) -> bool {
    let (prover, stop, most_walls) = (Prover::new(site.clone()).unwrap(), Stop::never(), Walls(walls.0 - 1));
    let conjecture =
        Conjecture { pair, edges: pair.edges.div_ceil(2)..=(pair.edges + 5).min(site.edges), most_walls };
    let plans =
        [(prover.plan(&conjecture, 1000, &stop), false), (prover.plan_by_start(&conjecture, &stop), true)];
    let mut is_proven = false;
    for (plan, is_by_start) in plans {
        let Plan::Refute(edges, _) = plan.unwrap() else { continue };
        let start = is_by_start.then(|| (pair.degree, site.starts(pair.degree, *edges.start()).collect()));
        let (premises, mut proof) = (Premises { edges, most_walls, start }, Vec::new());
        let model = PseudoBoolean::new(site, premises.clone());
        let is_connected = prover.write(&model, u64::MAX, &mut proof, &stop).unwrap();
        assert!(is_accepted(site, &premises, is_connected, &proof), "{premises:?} on {site:?}");
        let looser = Premises { most_walls: walls, ..premises };
        assert!(!is_accepted(site, &looser, is_connected, &proof), "{looser:?} on {site:?}");
        let text = String::from_utf8(proof).unwrap();
        used.symmetry += usize::from(text.contains("\nred "));
        used.sums += usize::from(text.contains(" *"));
        used.flow += usize::from(is_connected);
        is_proven = true;
    }
    is_proven
}

#[test]
fn each_optimum_of_brute_force_is_proven_and_no_more() {
    let mut used = Used::default();
    for setup in Setup::small(150, 16).filter(|setup| setup.symmetry.is_empty()) {
        let (site, fewest) = (Arc::new(setup.site()), setup.fewest_walls());
        for &(pair, walls) in fewest.iter().filter(|(_, walls)| walls.0 > 0).step_by(fewest.len() / 15 + 1) {
            assert!(prove_one_fewer(&site, pair, walls, &mut used), "{pair:?} on {setup:?}");
        }
    }
    assert!(used.symmetry > 20 && used.flow > 20 && used.sums > 100, "{used:?}");
}

#[test]
fn no_proof_denies_a_planted_board() {
    let mut used = Used::default();
    let is_quick = |planted: &Planted| {
        (2..=7).contains(&planted.walls.0) && !planted.setup.torus && planted.setup.symmetry.is_empty()
    };
    for Planted { setup, pair, walls, .. } in Planted::series(14).filter(is_quick).take(30) {
        prove_one_fewer(&Arc::new(setup.site()), pair, walls, &mut used);
    }
    assert!(used.sums > 10, "{used:?}");
}

#[test]
fn one_wall_that_is_to_take_one_edge_is_left_to_a_formula() {
    let site = Arc::new(Setup::plain(25, 29, "1,2").site());
    let pair = Pair { degree: 6, edges: site.edges - 1 };
    let conjecture = Conjecture { pair, edges: pair.edges..=pair.edges, most_walls: Walls(1) };
    assert_eq!(
        Prover::new(site).unwrap().plan(&conjecture, 1, &Stop::never()).unwrap(),
        Plan::PrefersFormula
    );
}
