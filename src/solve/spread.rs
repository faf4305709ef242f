//! What goes into the parts of a state, and the work on one part.
//!
//! A long proof goes out as open nodes of the cut search. But it aims at the best board, and is wasted on a poor one. So among
//! many targets, each first goes out whole, and comes back settled or with a good board. Meanwhile, a target that such a proof will serve
//! waits for it, so that the proof is done once. A target that no cut search suits always goes out whole.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use super::{
    driver::{Standing, Until, apply_bounds, drive},
    solver::Solver,
    watch::Watch,
};
use crate::{
    base::{Meter, Result, Stop, StopCause, limits, refuse, try_map},
    problem::{Effort, Query},
    reason::Assignment,
    state::{Part, PartOutcome},
    value::Target,
};

impl Standing {
    fn waits_for(&self, proofs: &Assignment) -> bool {
        self.cases.iter().any(|(_, open, limits)| {
            limits.most_squares.is_none() && proofs.serves(open.case, limits.least_walls)
        })
    }

    /// The edges of the case that is likely to have the optimum. Targets that are close in this share their proofs.
    fn leading_edges(&self) -> Option<usize> {
        let cases =
            self.cases.iter().map(|(knowledge, open, _)| (open.case.pair.edges, knowledge.site.edges / 2));
        cases.max_by_key(|(edges, half)| edges.abs_diff(*half)).map(|(edges, _)| edges)
    }
}

impl Solver {
    /// Writes the work that would settle the [state](Query::state)'s targets as about `parts` files, and
    /// returns their paths. Each is for [`Query::work`], and the next solver with this state takes in their results.
    ///
    /// There are none if no work is left, or so little that splitting has done it. Only a proof about
    /// obstacles is divided: any other work on one target is in one part.
    pub fn split(&self, parts: usize) -> Result<Vec<PathBuf>> {
        let Some(state) = self.state.as_deref().filter(|_| self.is_auto()) else {
            refuse!("only the work of a state, with the back end auto, can be split");
        };
        if !(1..=limits::PARTS).contains(&parts) {
            refuse!("there can be 1 to {} parts, not {parts}", limits::PARTS);
        }
        let stop = self.effort.untimed_stop();
        let unsettled = state.memory().unsettled();
        let mut standings = try_map(self.effort.threads, &unsettled, |&target| self.standing(target, &stop))?;
        stop.check()?;
        standings.retain(|standing| !standing.cases.is_empty());
        let mut proofs = Assignment::default();
        // The last target of a table may have waited all along, and so has only the board of the construction.
        let is_untried = |standing: &Standing| state.memory().is_untried_among_others(standing.target);
        self.assign(&mut proofs, &standings, standings.len() > 1 || standings.iter().any(is_untried), &stop);
        standings.retain(|standing| !standing.waits_for(&proofs));
        standings.sort_by_key(Standing::leading_edges);
        let whole = Vec::from_iter(standings.iter().map(|standing| standing.target));
        let paths = state.split(&proofs, &whole, parts, &stop)?;
        // If dealing the proofs has ended them, the targets that waited may still need others.
        if paths.is_empty() && !proofs.is_empty() { self.split(parts) } else { Ok(paths) }
    }

    fn standing(&self, target: Target, stop: &Stop) -> Result<Standing> {
        let watch = Watch::new(None, stop, Meter::default());
        match self.open_ledger(target, self.problem.pairs(target), &watch)? {
            ControlFlow::Continue(mut ledger) => apply_bounds(self.context(target, &watch), &mut ledger),
            ControlFlow::Break(_) => Ok(Standing { target, cases: Vec::new(), has_good_board: false }),
        }
    }

    /// Adds the proofs that would settle these targets, as far as the cut search can do them.
    fn assign(&self, proofs: &mut Assignment, standings: &[Standing], is_table: bool, stop: &Stop) {
        let watch = Watch::new(None, stop, Meter::default());
        let ready = standings.iter().filter(|standing| standing.has_good_board || !is_table);
        let questions = ready.flat_map(|standing| &standing.cases).map(|(knowledge, open, limits)| {
            self.context(open.case.pair.value(), &watch).question(knowledge, open, *limits, &|_| {})
        });
        proofs.close(
            questions.filter(|question| question.knowledge.is_kept && question.sieve.is_open()).collect(),
            is_table,
        );
    }

    fn advance(&self, target: Target, until: Until, stop: &Stop) -> Result<()> {
        let watch = Watch::new(None, stop, Meter::default());
        let ledger = self.open_ledger(target, self.problem.pairs(target), &watch)?.continue_value();
        ledger.map_or(Ok(()), |mut ledger| drive(self.context(target, &watch), &mut ledger, until))
    }

    /// Settles the targets, but for those whose proofs the next split will divide.
    fn work_on_targets(&self, targets: &[Target], stop: &Stop) -> Result<()> {
        let (mut proofs, mut indivisible) = (Assignment::default(), Vec::new());
        for &target in targets.iter().take_while(|_| !stop.reached()) {
            if proofs.is_empty() || !self.standing(target, stop)?.waits_for(&proofs) {
                self.advance(target, Until::GoodBoard, stop)?;
                let standing = [self.standing(target, stop)?];
                self.assign(&mut proofs, &standing, true, stop);
                indivisible.extend(
                    standing
                        .iter()
                        .filter(|left| !left.cases.is_empty() && !left.waits_for(&proofs))
                        .map(|_| target),
                );
            }
        }
        while !indivisible.is_empty() && !stop.reached() {
            // Each gets an equal share of a time limit, so that a hard one does not keep the others waiting round after round.
            for (done, &target) in indivisible.iter().enumerate() {
                let share = stop.time_left().map(|left| left / (indivisible.len() - done) as u32);
                let turn = Stop::new(share, self.effort.memory_limit, self.effort.cancel.clone());
                self.advance(target, Until::Settled, &turn)?;
                turn.cause()
                    .into_iter()
                    .filter(|&cause| cause == StopCause::MemoryLimit)
                    .for_each(|cause| stop.trip(cause));
            }
            indivisible.retain(|&target| {
                self.state.as_ref().is_some_and(|state| !state.memory().is_settled(target))
            });
        }
        Ok(())
    }
}

impl Query {
    /// Works on a part from [`Solver::split`], and writes its result beside it. Of this query,
    /// only the threads and what stops the work play a role: the part holds its own.
    ///
    /// It carries on from a result that is there, and writes that every few seconds. A part with nodes also heeds
    /// the better boards of other such parts in the same folder.
    pub fn work(self, part: &Path) -> Result<PartOutcome> {
        let (_, Effort { time_limit, memory_limit, threads, cancel, .. }) = self.validate()?;
        let effort = Effort { time_limit, memory_limit, threads, cancel, ..Effort::default() };
        let (stop, part) = (effort.stop(), Part::open(part)?);
        let targets = part.targets();
        if targets.is_empty() {
            return part.work_on_nodes(threads, &stop);
        }
        let (state, mut outcome) = part.as_state()?;
        let solver = Solver::new((*state.problem).clone(), effort)?.keeping(state);
        solver.work_on_targets(&targets, &stop)?;
        outcome.open_targets = solver.state.as_ref().map_or(0, |state| state.memory().unsettled().len());
        outcome.stopped_by = stop.cause().filter(|_| outcome.open_targets > 0);
        solver.save().map(|()| outcome)
    }
}
