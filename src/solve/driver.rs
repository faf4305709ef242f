//! The one loop: it puts the most promising case to its reasoners, in turns with the local search.

use std::sync::Arc;

use super::{
    local::LocalSearch,
    schedule::{back_end_turn, local_work_earned},
    team::Team,
    watch::Watch,
};
use crate::{
    base::{Result, Stop, Workers, limits},
    board::{Placement, Site, Size},
    ledger::{Case, Finder, Holes, Ledger, Limits, OpenCase},
    problem::{Effort, Problem},
    reason::{Findings, Question, Reasoner, Roster, Sieve, SiteCache, SiteKnowledge},
};

/// What a search holds for each square, roughly.
const BYTES_PER_SQUARE: usize = 300;

/// What stays the same while one target is worked on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub problem: &'a Problem,
    pub effort: &'a Effort,
    pub roster: &'a Roster,
    pub sites: &'a SiteCache,
    pub stop: &'a Stop,
    pub watch: &'a Watch<'a>,
}

struct Driver<'a> {
    context: Context<'a>,
    workers: &'a Workers,
    ledger: &'a mut Ledger,
    /// By the case's index in the ledger.
    teams: Vec<Team>,
    local: LocalSearch,
    /// Whether a bound has risen since the best board was found.
    has_bound_moved_last: bool,
}

/// Works until no case is open, or until it must stop.
pub(super) fn drive(context: Context, ledger: &mut Ledger) -> Result<()> {
    let (workers, local) = (&Workers::new(context.effort.threads), LocalSearch::new(context.effort.seed));
    let teams = std::iter::repeat_with(Team::default).take(ledger.cases()).collect();
    let mut driver = Driver { context, workers, ledger, teams, local, has_bound_moved_last: false };
    let shares_turns =
        !context.roster.is_auto() && context.problem.exact && context.problem.counts_obstacles();
    for turn in 1_u64.. {
        let Some(open) = driver.ledger.most_promising() else { break };
        context.watch.bounds(driver.ledger, &open);
        if context.stop.reached() {
            break;
        }
        if context.roster.is_auto() && driver.local.is_due() {
            driver.search_locally()?;
        } else if shares_turns {
            driver.reason_about(back_end_turn(driver.ledger.open(), turn).unwrap_or(open))?;
        } else {
            driver.reason_about(open)?;
        }
    }
    Ok(())
}

impl Driver<'_> {
    /// `None` if the memory limit leaves no room for the size; that stops the work.
    fn knowledge(&self, size: Size) -> Result<Option<Arc<SiteKnowledge>>> {
        let Context { problem, sites, stop, .. } = self.context;
        size.check_area(limits::SEARCH_SQUARES, "a search, which this target needs,")?;
        let is_small = size.area() <= limits::MODEL_SQUARES;
        Ok((is_small || stop.reserve(size.area() * BYTES_PER_SQUARE)).then(|| sites.get(problem, size)))
    }

    fn offer(&mut self, site: &Site, case: Case, placement: Placement, finder: Finder) -> Result<()> {
        let (problem, mut is_best) = (self.context.problem, false);
        // Only the largest size is searched then, but most of it would be empty.
        if problem.counts_squares() && problem.is_blind_to_size() && problem.may_crop() {
            let (cropped, size) = placement.cropped(site.size());
            is_best = self.ledger.offer(cropped.board(&problem.geometry(size), &[]), finder.clone())?;
        }
        if self.ledger.offer(site.board(&placement), finder)? || is_best {
            self.local.follow(case, placement);
            self.has_bound_moved_last = false;
        }
        Ok(())
    }

    fn reason_about(&mut self, open: OpenCase) -> Result<()> {
        let Context { problem, roster, stop, watch, .. } = self.context;
        // The theorem is no reasoner, because it must work on boards that are too large for a site.
        let holes = Holes::of(open.case.size, &problem.rules).filter(|_| roster.is_auto());
        if let Some(fact) = holes.and_then(|holes| holes.rules_out(open.case.pair)) {
            return self.ledger.record(open.case.size, &fact);
        }
        let Some(knowledge) = self.knowledge(open.case.size)? else { return Ok(()) };
        let (asked, loosest) = (self.ledger.limits(&open), self.ledger.loosest_limits(&open));
        let Limits { most_squares, least_walls, most_walls } = asked;
        let question = Question {
            knowledge: &knowledge,
            pair: open.case.pair,
            sieve: Sieve { most_squares, collector: None },
            least_walls,
            most_walls,
            minimise: problem.counts_obstacles(),
            is_only_size: problem.exact,
            work_done: open.spent,
            stop,
            meter: &watch.meter,
            note: &|text| watch.note(text),
        };
        let mut team = std::mem::take(&mut self.teams[open.index]);
        let work = team.take_turn(roster, &question, self.workers, |reasoner, findings| {
            self.accept(&knowledge, &open, reasoner, findings)
        })?;
        self.ledger.charge(&open, work);
        let idleness = self.local.stalls().max(self.has_bound_moved_last.into());
        self.local.earn(local_work_earned(asked, loosest, work, idleness));
        if self.ledger.open_at(open.index).is_some() {
            self.teams[open.index] = team;
        }
        Ok(())
    }

    /// Books a reasoner's findings, and says whether they moved the case or the best board.
    fn accept(
        &mut self,
        knowledge: &SiteKnowledge,
        open: &OpenCase,
        reasoner: &dyn Reasoner,
        findings: Findings,
    ) -> Result<bool> {
        let best = self.ledger.best_score();
        if let Some(placement) = findings.placement {
            self.offer(&knowledge.site, open.case, placement, Finder::Reasoner(reasoner.name()))?;
        }
        // Only a better board or a fact can move a case.
        let has_better_board = self.ledger.best_score() != best;
        let Some(fact) = findings.fact else { return Ok(has_better_board) };
        self.ledger.record(open.case.size, &fact)?;
        knowledge.remember(fact);
        let has_moved = self.ledger.open_at(open.index) != Some(*open);
        self.has_bound_moved_last |= has_moved;
        Ok(has_better_board || has_moved)
    }

    fn search_locally(&mut self) -> Result<()> {
        if !self.local.has_begun() {
            self.context.watch.note(format_args!("{}", Finder::LocalSearch));
        }
        let open = self.local.choose(self.ledger);
        let Some(knowledge) = self.knowledge(open.case.size)? else { return Ok(()) };
        let (site, limits) = (&knowledge.site, self.ledger.loosest_limits(&open));
        let meter = &self.context.watch.meter;
        let began = meter.begin_turn();
        let finds = self.local.search(site, open.case.pair, limits, self.workers, self.context.stop);
        meter.end_turn(began, || Finder::LocalSearch.to_string());
        finds
            .into_iter()
            .try_for_each(|placement| self.offer(site, open.case, placement, Finder::LocalSearch))
    }
}
