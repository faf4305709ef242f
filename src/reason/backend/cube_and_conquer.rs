//! Drives a SAT or ILP solver by cube and conquer.
//!
//! A case is tried whole, for a short while. What a solver does not finish is split into cubes,
//! each with its own lower bound, and the least of those is the case's. The whole is tried again now
//! and then, for longer, since a board is often easier to find there.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::engine::{Engine, Outcome, Task, Tuning};
use crate::{
    base::{Result, Workers},
    board::{Placement, Walls},
    ledger::{LowerBound, Reason},
    model::{Cube, Label, Statement},
    reason::reasoner::{Findings, Fit, Question, Reasoner, Sieve, Slice, Support, WHOLE_SHARE},
};

/// Cubes for each worker in one turn. More keep the workers busy; fewer let other cases in.
const CUBES_PER_WORKER: usize = 4;
/// Workers sit out rather than hold more than this in models together.
const MOST_BYTES_AT_ONCE: usize = 1 << 30;
/// Past this many cubes, a hard one gets more work and is not split.
const MOST_CUBES: usize = 10_000;
/// Once there is a board, most of what is left is proof, which the cubes do better. So the whole is
/// only tried again after they have failed for this many times its work.
const PATIENCE: u64 = 8;
/// While the case is one cube, each question raises the limit by a quarter of the gap to the best board.
const STRIDES: usize = 4;
/// As [`Tuning::start_percent`], for a degree that few squares have.
const RARE_START_PERCENT: usize = 60;

#[derive(Serialize, Deserialize)]
struct Part {
    cube: Cube,
    lower_bound: LowerBound,
    /// The work that its next try may take.
    work: u64,
}

/// One run of the solver: on a part, by its index, or on the whole.
struct Job {
    part: Option<usize>,
    limit: Option<Walls>,
    work: u64,
}

/// A solver as a reasoner: a back end by itself, or one of the searches of `auto`.
pub(crate) struct CubeAndConquer {
    engine: Arc<dyn Engine>,
    tuning: Tuning,
    is_racer: bool,
    /// Up to symmetry, every placement is in one of these. Empty before the first turn.
    parts: Vec<Part>,
    islands: Vec<Vec<usize>>,
    /// What the parts' lower bounds rest on.
    reason: Option<Reason>,
    /// The work that the next try on the whole case may take.
    whole_work: u64,
    /// The work of the failed tries on parts since the last try on the whole; `None` before the first.
    spent_on_parts: Option<u64>,
    /// A solver cannot pause, so a racer saves its slices until they pay for a job.
    saved: u64,
}

impl CubeAndConquer {
    pub fn new(engine: Arc<dyn Engine>, is_racer: bool) -> Self {
        Self {
            tuning: engine.tuning(),
            engine,
            is_racer,
            parts: Vec::new(),
            islands: Vec::new(),
            reason: None,
            whole_work: 0,
            spent_on_parts: None,
            saved: 0,
        }
    }

    fn lower_bound(&self) -> Option<LowerBound> {
        self.parts.iter().map(|part| part.lower_bound).min()
    }

    /// The highest limit worth asking. A racer leaves better boards to the local search.
    fn top_limit(&self, question: &Question) -> Option<Walls> {
        match question.minimise {
            false => question.most_walls,
            true if self.is_racer => question.lowest_limit(),
            true => question.closing_limit(),
        }
    }

    /// Enough of the question to tell the size of its largest model.
    fn outline<'a>(&self, question: &Question<'a>) -> Statement<'a> {
        Statement {
            site: question.site(),
            pairs: vec![question.pair],
            starts: Vec::new(),
            most_walls: self.top_limit(question),
            most_squares: question.sieve.most_squares,
        }
    }

    /// A solver that reports no bound climbs from below. It takes long strides while it can
    /// still take the case whole.
    fn part_limit(&self, question: &Question) -> Option<Walls> {
        let (top, least) = (self.top_limit(question), question.least_walls.0);
        if !question.minimise || self.tuning.reports_bounds {
            return top;
        }
        top.map(|Walls(top)| Walls(least + if self.parts.len() == 1 { (top - least) / STRIDES } else { 0 }))
    }

    fn plan(&self, question: &Question, most_jobs: usize) -> Vec<Job> {
        let patience = if question.most_walls.is_some() { PATIENCE } else { 1 };
        let limit = self.part_limit(question);
        let mut open: Vec<usize> = (0..self.parts.len())
            .filter(|&index| self.parts[index].lower_bound < LowerBound::above(limit))
            .collect();
        if open.is_empty()
            || self.spent_on_parts.is_none_or(|spent| spent >= self.whole_work.saturating_mul(patience))
        {
            return vec![Job { part: None, limit: self.top_limit(question), work: self.whole_work }];
        }
        open.sort_by_key(|&index| (self.parts[index].work, self.parts[index].lower_bound));
        open.truncate(most_jobs);
        open.into_iter().map(|index| Job { part: Some(index), limit, work: self.parts[index].work }).collect()
    }

    /// Does the jobs in order, but begins none once a placement is found: their limits are then
    /// out of date.
    fn run<'j>(
        &self,
        question: &Question,
        jobs: &'j [Job],
        workers: &Workers,
        crew: usize,
    ) -> Result<Vec<(&'j Job, Outcome)>> {
        let Question { pair, sieve: Sieve { most_squares, .. }, minimise, stop, meter, .. } = *question;
        let (site, next) = (question.site(), AtomicUsize::new(0));
        let (whole, threads) = (Cube::whole(site, pair), (workers.count() / crew.min(jobs.len())).max(1));
        let shares = workers.each(|worker| {
            let mut share = Vec::new();
            while worker < crew
                && !stop.reached()
                && let Some(job) = jobs.get(next.fetch_add(1, Relaxed))
            {
                let cube = job.part.map_or(&whole, |index| &self.parts[index].cube);
                let (limit, work, islands) = (job.limit, job.work, &self.islands);
                let outcome = self.engine.solve(&Task {
                    site,
                    pair,
                    cube,
                    limit,
                    most_squares,
                    minimise,
                    islands,
                    work,
                    threads,
                    stop,
                    meter,
                });
                if !outcome.as_ref().is_ok_and(|outcome| outcome.placement.is_none()) {
                    next.store(jobs.len(), Relaxed);
                }
                share.push(outcome.map(|outcome| (job, outcome)));
            }
            share
        });
        shares.into_iter().flatten().collect()
    }

    /// Takes in what a job gave, and hands on its placement.
    fn book(&mut self, question: &Question, job: &Job, outcome: Outcome) -> Option<Placement> {
        if let Some((_, Reason::VarisatAfter(_))) = outcome.lower_bound {
            (question.note)(format_args!("no valid DRAT proof was written; confirmed with varisat"));
        }
        self.islands.extend(outcome.islands);
        let found = outcome.placement.as_ref().map(|placement| question.site().walls(placement));
        let goal = found.map_or(LowerBound::above(job.limit), LowerBound::AtLeast);
        // A solver that minimises can find a board and still run out of work.
        let is_finished = found.is_some() && !(question.minimise && self.tuning.reports_bounds)
            || outcome.lower_bound.as_ref().is_some_and(|(lower_bound, _)| *lower_bound >= goal);
        if let Some((lower_bound, reason)) = outcome.lower_bound {
            let covered = job.part.map_or(0..self.parts.len(), |index| index..index + 1);
            self.parts[covered]
                .iter_mut()
                .for_each(|part| part.lower_bound = part.lower_bound.max(lower_bound));
            // If varisat had to stand in for any part, the lower bound is partly its work.
            if !matches!(self.reason, Some(Reason::VarisatAfter(_))) {
                self.reason = Some(reason);
            }
        }
        if !is_finished {
            self.escalate(question, job);
        }
        outcome.placement
    }

    /// Plans the next try of a job that ran out of work.
    fn escalate(&mut self, question: &Question, job: &Job) {
        if let Some(index) = job.part {
            self.spent_on_parts = self.spent_on_parts.map(|spent| spent.saturating_add(job.work));
            return self.split(question, index);
        }
        (self.whole_work, self.spent_on_parts) = (self.whole_work.saturating_mul(2), Some(0));
        // An only part is the whole, and would fail in the same way.
        if self.parts.len() == 1 && job.limit == self.part_limit(question) {
            self.split(question, 0);
        }
    }

    /// The other parts keep their indices.
    fn split(&mut self, question: &Question, index: usize) {
        let (site, pair, Part { cube, lower_bound, work }) =
            (question.site(), question.pair, &self.parts[index]);
        // Fixing the start helps most if walls have no limit, if few squares can be the start, or if
        // the component is small.
        let is_rare = pair.degree + 1 >= site.max_degree();
        let percent = if is_rare { RARE_START_PERCENT } else { self.tuning.start_percent };
        let start_is_telling =
            !question.minimise && question.most_walls.is_none() || 100 * pair.edges <= percent * site.edges;
        let cubes = Some(cube).filter(|_| self.parts.len() < MOST_CUBES).and_then(|cube| {
            (start_is_telling.then(|| cube.split_by_start(site, pair)).flatten())
                .or_else(|| cube.split_by_label(site, Label::Outside))
                .or_else(|| cube.split_by_start(site, pair))
                .or_else(|| cube.split_by_label(site, Label::Inside))
        });
        let (lower_bound, work) = (*lower_bound, *work);
        let Some(cubes) = cubes else { return self.parts[index].work = work.saturating_mul(3) };
        let work = work.saturating_add(work / 2);
        self.parts.extend(cubes.into_iter().map(|cube| Part { cube, lower_bound, work }));
        self.parts.swap_remove(index);
    }
}

impl Reasoner for CubeAndConquer {
    fn name(&self) -> String {
        self.engine.name()
    }

    fn supports(&self, question: &Question) -> Support {
        if !self.is_racer {
            return Support::Alone;
        }
        let fits = question.pair.degree > 0
            && question.sieve.collector.is_none()
            && self.engine.bytes(&self.outline(question)).is_ok();
        if fits { Support::Race(Fit::General, WHOLE_SHARE / 2) } else { Support::No }
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        let (bytes, stop) = (self.engine.bytes(&self.outline(question))?, question.stop);
        question.follow_bookmark(
            |(parts, whole_work, spent_on_parts, stood_in_for): (_, _, _, Option<_>)| {
                (self.parts, self.whole_work, self.spent_on_parts) = (parts, whole_work, spent_on_parts);
                self.reason = stood_in_for.map(Reason::VarisatAfter);
                self.parts.iter().all(|part| part.cube.fits(question.site())).then_some(())
            },
        )?;
        if self.parts.is_empty() {
            let work = self.engine.first_work(&self.outline(question));
            let cube = Cube::whole(question.site(), question.pair);
            self.parts.push(Part { cube, lower_bound: LowerBound::AtLeast(Walls(0)), work });
            self.whole_work = work / self.tuning.whole_divisor;
        }
        // Learnt clauses and open nodes need room too.
        let crew = slice.workers.count().min(MOST_BYTES_AT_ONCE / bytes.max(1));
        let crew = if crew > 1 && stop.has_room(2 * crew * bytes) { crew } else { 1 };
        let jobs = self.plan(question, crew * if self.is_racer { 1 } else { CUBES_PER_WORKER });
        if self.is_racer {
            self.saved += slice.work;
            // Without room, the other searches can go on without this one.
            if self.saved < jobs[0].work || !stop.has_room(2 * bytes) {
                return Ok(Findings::default());
            }
            self.saved = 0;
        } else if jobs[0].part.is_none() {
            question.announce(&self.name(), jobs[0].limit);
        }
        let (before, mut placements) = (self.lower_bound(), Vec::new());
        for (job, outcome) in self.run(question, &jobs, slice.workers, crew)? {
            placements.extend(self.book(question, job, outcome));
        }
        let risen =
            self.lower_bound().filter(|&lower_bound| Some(lower_bound) > before).zip(self.reason.clone());
        Ok(Findings {
            placement: placements.into_iter().min_by_key(|placement| question.site().walls(placement)),
            ..risen.map_or_else(Findings::default, |(lower_bound, reason)| {
                question.conclude(lower_bound, reason)
            })
        })
    }

    fn bookmark(&self) -> Option<Value> {
        let stood_in_for =
            if let Some(Reason::VarisatAfter(program)) = &self.reason { Some(program) } else { None };
        Some(json!([self.parts, self.whole_work, self.spent_on_parts, stood_in_for]))
    }
}
