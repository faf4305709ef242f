//! The driver and the ledger, with reasoners that lie, fail or forget.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex},
    time::Duration,
};

use crate::{
    base::{Error, Result, StopCause, lock},
    board::{Size, Walls},
    ledger::{Answer, Fact, Finder, FittingPairs, Ledger, LowerBound, Reason},
    problem::{Backend, Objective, Query, Status},
    reason::{Findings, Question, Reasoner, Roster, Slice, Support},
    solve::solver::Solver,
    value::Target,
};

const SIZE: Size = Size::of(5, 5);

fn query() -> Query {
    Query::new().board(SIZE).minimize([Objective::Obstacles]).threads(1).time_limit(None)
}

/// It has the one pair (8, 21).
fn target() -> Target {
    Target::reduced(21, 4)
}

fn optimum() -> Answer {
    query().build().unwrap().solve(target()).unwrap()
}

fn ledger() -> Ledger {
    let problem = query().build().unwrap().problem;
    let ControlFlow::Continue(pairs) = FittingPairs::new(&problem, target(), problem.pairs(target())) else {
        panic!("the pair fits")
    };
    Ledger::new(problem, target(), pairs, None, false).unwrap()
}

fn at_least(walls: usize) -> Fact {
    let lower_bound = LowerBound::AtLeast(Walls(walls));
    Fact::new(Fact::EVERY_DEGREE, 0..=usize::MAX, lower_bound, Reason::Bound("a guess"))
}

#[test]
fn a_board_that_beats_a_bound_is_an_internal_error_in_either_order() {
    let board = optimum().board().unwrap().clone();
    for excess in [0, 1] {
        let fact = at_least(board.obstacles() + excess);
        let (mut bound_first, mut board_first) = (ledger(), ledger());
        bound_first.record(SIZE, &fact).unwrap();
        board_first.offer(board.clone(), Finder::LocalSearch).unwrap();
        let outcomes = [
            bound_first.offer(board.clone(), Finder::LocalSearch).map(drop),
            board_first.record(SIZE, &fact),
        ];
        for outcome in outcomes {
            assert_eq!(
                matches!(&outcome, Err(Error::Internal(text)) if text.contains("a guess")),
                excess == 1
            );
            assert_eq!(outcome.is_ok(), excess == 0);
        }
    }
}

#[test]
fn a_case_that_is_taken_and_forgotten_stays_open() {
    let forgetful = || {
        let mut ledger = ledger();
        ledger.offer(optimum().board().unwrap().clone(), Finder::LocalSearch).unwrap();
        for _ in 0..3 {
            assert!(ledger.most_promising().is_some());
        }
        ledger
    };
    assert!(matches!(forgetful().into_answer(None), Err(Error::Internal(_))));
    let answer = forgetful().into_answer(Some(StopCause::TimeLimit)).unwrap();
    assert_eq!((answer.status(), answer.objectives()[0].lower_bound), (Status::Feasible, 0));
}

#[test]
fn a_fact_moves_only_the_cases_that_it_covers() {
    let mut ledger = ledger();
    ledger.record(Size::of(4, 4), &at_least(9)).unwrap();
    ledger.record(SIZE, &Fact { degrees: 1..=7, ..at_least(9) }).unwrap();
    ledger.record(SIZE, &Fact { edges: 22..=48, ..at_least(9) }).unwrap();
    assert_eq!(ledger.bounds()[0].lower_bound, 0);
    ledger.record(SIZE, &at_least(4)).unwrap();
    ledger.record(SIZE, &at_least(2)).unwrap();
    assert_eq!(ledger.bounds()[0].lower_bound, 4);
}

/// What to do, given the number of earlier turns.
type Script = dyn Fn(usize, &Question) -> Result<Findings> + Send + Sync;

#[derive(Clone)]
struct Scripted {
    turns: usize,
    script: Arc<Script>,
}

impl Reasoner for Scripted {
    fn name(&self) -> String {
        "a script".to_owned()
    }

    fn supports(&self, _: &Question) -> Support {
        Support::Alone
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        self.turns += 1;
        (self.script)(self.turns - 1, question)
    }
}

fn scripted(
    query: Query,
    script: impl Fn(usize, &Question) -> Result<Findings> + Send + Sync + 'static,
) -> Solver {
    let mut solver = query.build().unwrap();
    solver.roster = Roster::alone(Scripted { turns: 0, script: Arc::new(script) });
    solver
}

#[test]
fn a_reasoner_keeps_its_state_as_the_bound_rises_and_its_error_is_the_result() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let solver = scripted(query(), move |turn, question| {
        lock(&log).push((turn, question.least_walls.0));
        if turn == 3 {
            Err(Error::Internal("it broke".to_owned()))
        } else {
            Ok(Some(at_least(turn + 1)).into())
        }
    });
    assert!(matches!(solver.solve(target()), Err(Error::Internal(text)) if text == "it broke"));
    assert_eq!(*lock(&seen), [(0, 0), (1, 1), (2, 2), (3, 3)]);
}

#[test]
fn a_reasoner_that_says_nothing_proves_nothing() {
    let solver =
        scripted(query().time_limit(Some(Duration::from_millis(20))), |_, _| Ok(Findings::default()));
    let answer = solver.solve(target()).unwrap();
    assert_eq!((answer.status(), answer.stopped_by()), (Status::Unknown, Some(StopCause::TimeLimit)));
}

#[test]
fn a_general_fact_serves_later_targets_of_auto_but_no_back_end() {
    let fact = Fact { lower_bound: LowerBound::Impossible, ..at_least(0) };
    let impossible = Target::reduced(9, 4);
    for backend in [Backend::Auto, Backend::Sat] {
        let solver = query().backend(backend).build().unwrap();
        solver.knowledge(SIZE).remember(fact.clone());
        let answer = solver.solve(impossible).unwrap();
        assert_eq!(answer.status(), Status::Infeasible);
        assert_eq!(answer.method() == "a guess", backend == Backend::Auto);
    }
    let solver = scripted(query(), move |_, _| Ok(Some(fact.clone()).into()));
    solver.solve(impossible).unwrap();
    let other = solver.problem.pairs(Target::reduced(6, 1))[0];
    assert!(solver.knowledge(SIZE).recall(other, None).is_some());
}
