//! Whole tables through one `Solver`, in random order, with no search but the cut search.
//!
//! A goal with a range that is one edge too wide harms no single query. It shows only when a later
//! target looks it up, so strides, widened goals and the archive are held against brute force together.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Arc, Mutex},
};

use fastrand::Rng;

use crate::{
    base::{Result, Workers, lock},
    ledger::{Answer, Fact, LowerBound},
    problem::{Objective, Status},
    reason::{Archive, CutSearch, Findings, Question, Reasoner, Roster, Slice, Support},
    testing::{Setup, pairs},
    value::{Pair, Target},
};

/// What the searches of a run have done, so that the test can tell that it tested something.
#[derive(Debug, Default)]
struct Log {
    facts: Vec<Fact>,
    /// Facts and boards that took no search.
    looked_up: usize,
    /// Facts that raised a bound by several walls, and left the case open.
    strides: usize,
    wide_and_by_start: [usize; 2],
}

/// The cut search, which here neither waits nor shares its turns.
struct CutAlone<const GROWS: bool> {
    search: CutSearch<GROWS>,
    workers: Arc<Workers>,
    log: Arc<Mutex<Log>>,
}

impl<const GROWS: bool> Clone for CutAlone<GROWS> {
    fn clone(&self) -> Self {
        Self { search: CutSearch::default(), workers: self.workers.clone(), log: self.log.clone() }
    }
}

impl<const GROWS: bool> Reasoner for CutAlone<GROWS> {
    fn name(&self) -> String {
        self.search.name()
    }

    fn supports(&self, _: &Question) -> Support {
        Support::Alone
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        assert!(question.most_walls.is_some());
        let is_known = self.search.supports(question) == Support::Bound;
        let findings = self.search.advance(question, Slice { work: 400, workers: &self.workers })?;
        let log = &mut *lock(&self.log);
        log.looked_up += usize::from(is_known);
        if let Some(fact @ Fact { lower_bound: LowerBound::AtLeast(walls), .. }) = &findings.fact {
            log.strides +=
                usize::from(walls.0 > question.least_walls.0 + 1 && Some(*walls) <= question.most_walls);
            log.facts.push(fact.clone());
        }
        Ok(findings)
    }
}

/// Solves every target that fits, on `threads` that each take their own targets, with `workers` in each search.
fn assert_table(setup: &Setup, threads: usize, workers: usize, random: &mut Rng) -> Log {
    let (fewest, mut optima) = (setup.fewest_walls(), BTreeMap::<Target, usize>::new());
    for &(pair, walls) in &fewest {
        let obstacles = walls.0 + setup.blocked.len();
        optima.entry(pair.value()).and_modify(|least| *least = obstacles.min(*least)).or_insert(obstacles);
    }
    let mut targets: Vec<Target> = pairs(&setup.site()).map(Pair::value).collect();
    targets.sort_unstable();
    targets.dedup();
    random.shuffle(&mut targets);

    // The cut search needs a limit on walls, so it gets one that every board with an edge keeps.
    let query = setup.query().max_obstacles(setup.area() - 2).minimize([Objective::Obstacles]);
    let (mut solver, log) =
        (query.threads(threads).time_limit(None).build().unwrap(), Arc::<Mutex<Log>>::default());
    let workers = Arc::new(Workers::new(workers));
    solver.roster = match random.bool() {
        true => Roster::alone(CutAlone::<true> { search: CutSearch::default(), workers, log: log.clone() }),
        false => Roster::alone(CutAlone::<false> { search: CutSearch::default(), workers, log: log.clone() }),
    };
    let check = |_, answer: Answer| {
        let expected = optima.get(&answer.target()).copied();
        let status = if expected.is_some() { Status::Optimal } else { Status::Infeasible };
        let obstacles = answer.board().map(|board| board.obstacles());
        assert_eq!((answer.status(), obstacles), (status, expected), "{} on {setup:?}", answer.target());
        ControlFlow::Continue(())
    };
    solver.solve_many(&targets, check).unwrap();

    // A false fact need not change an optimum, if another pair has the same value.
    let mut log = std::mem::take(&mut *lock(&log));
    let archive = solver.knowledge(setup.site().size()).table(Mutex::<Archive>::default);
    log.wide_and_by_start = lock(&archive).wide_and_by_start();
    for (pair, walls) in fewest {
        assert_eq!(
            log.facts.iter().find(|fact| fact.rules_out(pair, Some(walls))),
            None,
            "{pair:?} on {setup:?}"
        );
    }
    log
}

fn assert_tables(threads: usize, workers: usize, setups: usize) {
    let mut random = Rng::with_seed((10 * threads + workers) as u64);
    let fixed = [
        Setup::plain(4, 5, "1,2"),
        Setup::plain(3, 7, "0,1"),
        Setup { torus: true, ..Setup::plain(3, 6, "1,2") },
        Setup { start: Some(7), open: vec![3, 12], blocked: vec![0], ..Setup::plain(4, 5, "0,1+1,1") },
    ];
    let drawn: Vec<Setup> = (0..setups).map(|_| Setup::random(&mut random, 20)).collect();
    let logs: Vec<Log> =
        fixed.iter().chain(&drawn).map(|setup| assert_table(setup, threads, workers, &mut random)).collect();
    let total = |count: fn(&Log) -> usize| logs.iter().map(count).sum::<usize>();
    let counts = [
        total(|log| log.wide_and_by_start[0]),
        total(|log| log.wide_and_by_start[1]),
        total(|log| log.looked_up),
        total(|log| log.strides),
    ];
    assert!(counts.iter().all(|&count| count > 50), "wide, by start, looked up, strides: {counts:?}");
}

#[test]
fn on_one_thread() {
    assert_tables(1, 1, 20);
}

#[test]
fn on_four_threads_that_share_their_facts() {
    assert_tables(4, 1, 10);
}

#[test]
fn with_four_workers_in_each_search() {
    assert_tables(1, 4, 10);
}
