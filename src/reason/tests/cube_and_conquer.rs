//! Cube and conquer against brute force. Small cases never need a split, so the solvers here give
//! up at random.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use fastrand::Rng;

use crate::{
    base::{Result, Stop, Workers, lock},
    board::Walls,
    ledger::LowerBound,
    model::Statement,
    reason::{
        backend::{
            cube_and_conquer::CubeAndConquer,
            engine::{Engine, Outcome, Task, Tuning},
            ilp::{Ilp, Microlp},
            sat::Sat,
        },
        knowledge::SiteKnowledge,
        reasoner::{Question, Reasoner, Slice},
    },
    testing::{Setup, pairs},
};

struct Impatient<E> {
    engine: E,
    random: Mutex<Rng>,
    bounds_of_cubes: AtomicUsize,
}

impl<E: Engine> Engine for Impatient<E> {
    fn name(&self) -> String {
        self.engine.name()
    }

    fn tuning(&self) -> Tuning {
        self.engine.tuning()
    }

    fn bytes(&self, statement: &Statement) -> Result<usize> {
        self.engine.bytes(statement)
    }

    /// A few nodes, so that an ILP's bound is used too.
    fn first_work(&self, statement: &Statement) -> u64 {
        self.engine.first_work(statement) / 20
    }

    fn solve(&self, task: &Task) -> Result<Outcome> {
        let is_split = !task.cube.assumptions.is_empty();
        if lock(&self.random).u8(..8) < if is_split { 1 } else { 6 } {
            return Ok(Outcome::default());
        }
        let outcome = self.engine.solve(task)?;
        self.bounds_of_cubes.fetch_add(usize::from(is_split && outcome.lower_bound.is_some()), Relaxed);
        Ok(outcome)
    }
}

fn assert_finds_every_optimum(engine: impl Engine + 'static, most_edges: usize) {
    let engine = Arc::new(Impatient {
        engine,
        random: Mutex::new(Rng::with_seed(7)),
        bounds_of_cubes: AtomicUsize::new(0),
    });
    let (stop, workers) = (Stop::never(), Workers::alone());
    for setup in Setup::small(40, 14).filter(|setup| setup.site().edges <= most_edges) {
        let (knowledge, fewest) = (SiteKnowledge::new(setup.site()), setup.fewest_walls());
        let site = &knowledge.site;
        let possible = pairs(site).filter(|pair| site.has_start(pair.degree, pair.edges));
        for pair in possible.step_by(site.edges / 4 + 1) {
            let truth = fewest
                .iter()
                .find(|known| known.0 == pair)
                .map_or(LowerBound::Impossible, |known| LowerBound::AtLeast(known.1));
            let (mut lower_bound, mut best) = (LowerBound::AtLeast(Walls(0)), None::<Walls>);
            let mut conqueror = CubeAndConquer::new(engine.clone(), false);
            let mut bookmark = None;
            while let LowerBound::AtLeast(least_walls) = lower_bound
                && best != Some(least_walls)
            {
                let most_walls = best.map(|best| Walls(best.0 - 1));
                let question = Question {
                    least_walls,
                    minimise: true,
                    bookmark: bookmark.as_ref(),
                    ..Question::at(&knowledge, pair, most_walls, &stop)
                };
                let findings = conqueror.advance(&question, Slice { work: 0, workers }).unwrap();
                // Every other turn is the first of a later run.
                bookmark = conqueror.bookmark().filter(|_| bookmark.is_none());
                if bookmark.is_some() {
                    conqueror = CubeAndConquer::new(engine.clone(), false);
                }
                if let Some(placement) = findings.placement {
                    setup.assert_valid(&placement, pair, most_walls);
                    best = Some(site.walls(&placement));
                }
                lower_bound = findings.fact.map_or(lower_bound, |fact| fact.lower_bound);
                assert!(lower_bound <= truth, "{lower_bound:?} for {pair:?} on {setup:?}");
            }
            assert_eq!(lower_bound, truth, "{pair:?} on {setup:?}");
        }
    }
    assert!(engine.bounds_of_cubes.load(Relaxed) > 50, "{:?}", engine.bounds_of_cubes);
}

#[test]
fn on_varisat() {
    assert_finds_every_optimum(Sat(None), 24);
}

#[test]
fn on_microlp() {
    assert_finds_every_optimum(Ilp(Microlp::default()), 24);
}

#[test]
#[cfg(feature = "highs")]
fn on_linked_highs() {
    assert_finds_every_optimum(Ilp(crate::reason::backend::ilp::LinkedHighs::new(None)), 12);
}
