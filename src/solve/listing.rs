//! Every board, or every optimal one, one of each symmetry class.

use std::ops::ControlFlow;

use super::{
    classes::{Classes, Find},
    solver::Solver,
    team::Team,
    watch::Watch,
};
use crate::{
    base::{Meter, Result, Stop, StopCause, Workers, limits, refuse},
    board::{Obstacles, Placement, Site, Size, Walls},
    ledger::{Answer, Count},
    problem::{Measures, Status},
    reason::{Findings, Question, Reasoner, Roster, Sieve},
    value::{Pair, Target},
};

/// How a call of [`Solver::list`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The first board listed, or else what [`Solver::solve`] gives. If it is not settled, nothing was listed.
    pub answer: Answer,
    /// The number of boards listed.
    pub count: u64,
    /// Whether that is all of them.
    pub complete: bool,
    /// What cut the list short, unless the caller did.
    pub stopped_by: Option<StopCause>,
}

/// `Break` if the list ends early, with the cause unless the caller ended it.
type Ending = ControlFlow<Option<StopCause>>;

/// Which placements of one size are listed.
#[derive(Clone, Copy)]
struct Wanted {
    size: Size,
    pair: Pair,
    most_walls: Option<Walls>,
    most_squares: Option<usize>,
}

impl Solver {
    /// Calls `visit` with every optimal board, or with every board if there is no objective.
    ///
    /// Two boards are the same if a rotation, a reflection or (where edges are joined) a shift that keeps
    /// the pins and any asked symmetry maps the start and the reachable squares of one onto those of the other.
    /// Obstacles that the piece never meets make no difference, and are left out.
    pub fn list(&self, target: Target, mut visit: impl FnMut(&Answer) -> ControlFlow<()>) -> Result<Listing> {
        self.problem.check_searchable()?;
        let stop = self.effort.stop();
        let answer = self.without_count().run(target, &stop, None)?;
        let (mut count, mut first) = (0, None);
        let mut show = |answer: Answer| {
            count += 1;
            first.get_or_insert_with(|| answer.clone());
            visit(&answer)
        };
        let mut is_empty = true;
        let ending = self.each_find(&answer, &Watch::new(None, &stop, Meter::default()), |site, find| {
            is_empty = false;
            for start in find.starts {
                let board = site.board(&Placement { start, inside: find.inside.clone() });
                if show(answer.with_equal_board(board)?).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        // A list that was stopped before its first find still has the board that was proven optimal.
        if is_empty && answer.is_proven() && answer.board().is_some() {
            let _ = show(answer.clone());
        }
        let (complete, stopped_by) = (ending.is_continue(), ending.break_value().flatten());
        Ok(Listing { answer: first.unwrap_or(answer), count, complete, stopped_by })
    }

    /// Counts what [`list`](Self::list) would list, into the answer.
    pub(super) fn count(&self, answer: &mut Answer, watch: &Watch) -> Result<()> {
        let mut boards = 0;
        let ending = self.each_find(answer, watch, |_, find| {
            boards += find.starts.len() as u64;
            Ok(ControlFlow::Continue(()))
        })?;
        let boards = boards.max((answer.is_proven() && answer.board().is_some()).into());
        answer.set_count(Count { boards, complete: ending.is_continue() }, ending.break_value().flatten());
        Ok(())
    }

    /// Visits the boards that are as good as the answer's, if that is proven.
    fn each_find(
        &self,
        answer: &Answer,
        watch: &Watch,
        mut visit: impl FnMut(&Site, Find) -> Result<ControlFlow<()>>,
    ) -> Result<Ending> {
        let problem = &self.problem;
        let best = match answer.evaluation() {
            _ if answer.status() == Status::Infeasible => return Ok(ControlFlow::Continue(())),
            Some(found) if answer.is_proven() => Measures::of(found),
            _ => return Ok(ControlFlow::Break(answer.stopped_by())),
        };
        let most_obstacles = problem.counts_obstacles().then_some(best.obstacles).or(problem.most_obstacles);
        let most_walls =
            most_obstacles.map(|most| problem.pins.walls(Obstacles(most.0.min(problem.size.area()))));
        let least_squares = problem.counts_squares().then_some(best.squares);
        let (mut sizes, workers) = (problem.sizes(usize::MAX), Workers::new(self.effort.threads));
        sizes.retain(|&size| problem.score(Measures { size, ..best }) == problem.score(best));
        sizes.sort_by_key(|size| size.area());
        let mut has_met_any = false;
        let mut visit = |site: &Site, find: Find| {
            let walls = || Walls(site.rim(&find.inside).len());
            if problem.counts_obstacles() && Some(walls()) != most_walls
                || least_squares.is_some_and(|least| find.inside.len() != least)
            {
                refuse!(Internal, "the listing met a board for {} that beats the optimum", answer.target());
            }
            has_met_any = true;
            visit(site, find)
        };
        for size in sizes {
            let edges = problem.geometry(size).edges();
            for pair in problem.pairs(answer.target()).into_iter().filter(|pair| pair.edges <= edges) {
                let most_squares = problem.squares_within(least_squares, size, pair.edges);
                let wanted = Wanted { size, pair, most_walls, most_squares };
                if let ending @ ControlFlow::Break(_) =
                    self.search_all(wanted, watch, &workers, &mut visit)?
                {
                    return Ok(ending);
                }
            }
        }
        if !has_met_any {
            refuse!(Internal, "the listing missed the board that {} has", answer.target());
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The searches race as they do for a proof, but turn every placement down. So whichever runs to
    /// its end has met them all.
    fn search_all(
        &self,
        Wanted { size, pair, most_walls, most_squares }: Wanted,
        watch: &Watch,
        workers: &Workers,
        mut visit: impl FnMut(&Site, Find) -> Result<ControlFlow<()>>,
    ) -> Result<Ending> {
        let (knowledge, stop) = (self.knowledge(size), watch.stop);
        // With no limit on walls the others prune little, and the boards are too many to remember.
        let (roster, classes) = match most_walls {
            Some(_) => (Roster::default(), Classes::of_sets(&knowledge.site, pair.degree)),
            None => (Roster::growth(), Classes::of_placements(&knowledge.site, pair.degree)),
        };
        let mut question = Question {
            knowledge: &knowledge,
            pair,
            sieve: Sieve { most_squares, collector: Some(&|placement| classes.collect(placement)) },
            least_walls: most_walls.unwrap_or_default(),
            most_walls,
            minimise: false,
            is_only_size: self.problem.exact,
            work_done: 0,
            bookmark: None,
            stop,
            meter: &watch.meter,
            note: &|text| watch.note(format_args!("listing by {text}")),
        };
        let (mut team, mut is_done) = (Team::default(), false);
        while !is_done {
            if let Some(cause) = self.cause_to_stop(stop, &classes) {
                return Ok(ControlFlow::Break(Some(cause)));
            }
            let accept = |_: &dyn Reasoner, findings: Findings| {
                is_done = question.is_exhausted_by(&findings);
                Ok(is_done)
            };
            question.work_done += team.take_turn(&roster, &question, workers, accept)?;
            for find in classes.take() {
                if visit(&knowledge.site, find)?.is_break() {
                    return Ok(ControlFlow::Break(None));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn cause_to_stop(&self, stop: &Stop, classes: &Classes) -> Option<StopCause> {
        if self.effort.memory_limit.is_none() && classes.remembered() > limits::LISTED_SETS {
            stop.trip(StopCause::MemoryLimit);
        }
        stop.cause()
    }
}
