//! The one loop: it puts the most promising case to its reasoners, in turns with the local search.

use std::{fmt, sync::Arc, time::Duration};

use super::{
    local::LocalSearch,
    schedule::{back_end_turn, local_work_earned},
    team::Team,
    watch::Watch,
};
use crate::{
    base::{Instant, Result, Stop, Workers, limits},
    board::{Placement, Site, Size},
    ledger::{Case, Finder, Holes, Ledger, Limits, OpenCase, Reason},
    problem::{Effort, Problem},
    reason::{Findings, Question, Reasoner, Roster, Sieve, SiteCache, SiteKnowledge},
    state::{PausedCase, State},
    value::Target,
};

/// What a search holds for each square, roughly.
const BYTES_PER_SQUARE: usize = 300;

/// How often the state gets the bookmarks.
const BOOKMARK_INTERVAL: Duration = Duration::from_secs(1);

/// What stays the same while one target is worked on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub target: Target,
    pub problem: &'a Problem,
    pub effort: &'a Effort,
    pub roster: &'a Roster,
    pub sites: &'a SiteCache,
    pub state: Option<&'a State>,
    pub stop: &'a Stop,
    pub watch: &'a Watch<'a>,
}

impl<'a> Context<'a> {
    pub fn question(
        self,
        knowledge: &'a SiteKnowledge,
        open: &OpenCase,
        limits: Limits,
        note: &'a dyn Fn(fmt::Arguments),
    ) -> Question<'a> {
        let Limits { most_squares, least_walls, most_walls, .. } = limits;
        Question {
            knowledge,
            pair: open.case.pair,
            sieve: Sieve { most_squares, collector: None },
            least_walls,
            most_walls,
            minimise: self.problem.counts_obstacles(),
            is_only_size: self.problem.exact,
            work_done: open.spent,
            bookmark: None,
            stop: self.stop,
            meter: &self.watch.meter,
            note,
        }
    }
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
    bookmarked: Instant,
}

/// When the work on a target ends, unless it must stop sooner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    Settled,
    /// Or once the local search has stalled, so that the best board is worth a long proof.
    GoodBoard,
}

/// A target as the bounds leave it.
pub(super) struct Standing {
    pub target: Target,
    pub cases: Vec<(Arc<SiteKnowledge>, OpenCase, Limits)>,
    /// In the sense of [`Until::GoodBoard`].
    pub has_good_board: bool,
}

pub(super) fn drive(context: Context, ledger: &mut Ledger, until: Until) -> Result<()> {
    if ledger.most_promising().is_none() {
        return Ok(());
    }
    let workers = Workers::new(context.effort.threads);
    let mut driver = Driver::new(context, &workers, ledger)?;
    let shares_turns =
        !context.roster.is_auto() && context.problem.exact && context.problem.counts_obstacles();
    for turn in 1_u64.. {
        driver.keep()?;
        let Some(open) = driver.ledger.most_promising() else { break };
        context.watch.bounds(driver.ledger, &open);
        if context.stop.reached() || until == Until::GoodBoard && driver.local.stalls() > 0 {
            break;
        }
        if context.roster.is_auto() && driver.local.is_due() {
            driver.search_locally()?;
        } else if shares_turns {
            driver.reason_about(back_end_turn(driver.ledger.open(), turn).unwrap_or(open), true)?;
        } else {
            driver.reason_about(open, true)?;
        }
    }
    driver.keep_bookmarks();
    Ok(())
}

/// Puts each case to the bounds, for as long as they move it.
pub(super) fn apply_bounds(context: Context, ledger: &mut Ledger) -> Result<Standing> {
    let mut driver = Driver::new(context, Workers::alone(), ledger)?;
    for index in 0..driver.ledger.cases() {
        let mut asked = None;
        while let Some(open) = driver.ledger.open_at(index)
            && let now = Some((open, driver.ledger.best_score()))
            && std::mem::replace(&mut asked, now) != now
            && !context.stop.reached()
        {
            driver.reason_about(open, false)?;
        }
    }
    driver.keep()?;
    let has_good_board = driver.local.stalls() > 0;
    let case =
        |open: OpenCase| (context.sites.get(context.problem, open.case.size), open, ledger.limits(&open));
    Ok(Standing { target: context.target, cases: ledger.open().map(case).collect(), has_good_board })
}

impl<'a> Driver<'a> {
    /// Takes up what the state and the ledger's best board have to give.
    fn new(context: Context<'a>, workers: &'a Workers, ledger: &'a mut Ledger) -> Result<Self> {
        let Context { target, problem, effort, state, .. } = context;
        let work = state.map(|state| state.memory().local_work(target)).unwrap_or_default();
        if let Some(state) = state {
            state.memory().recall(&problem.pairs(target), ledger)?;
        }
        let given = ledger.best().filter(|(found, finder)| {
            matches!(finder, Finder::Hint | Finder::Earlier(_))
                && found.board().size().area() <= limits::SEARCH_SQUARES
        });
        let given = given.map(|(found, finder)| (found.clone(), finder.clone()));
        let mut teams = Vec::from_iter(std::iter::repeat_with(Team::default).take(ledger.cases()));
        for PausedCase { size, pair, spent, most_squares, bookmarks } in
            state.map(|state| state.memory().paused(target)).unwrap_or_default()
        {
            let Some(open) = ledger.open().find(|open| open.case == Case { size, pair }) else { continue };
            ledger.charge(&open, spent);
            teams[open.index] = Team::resuming(most_squares, bookmarks);
        }
        let mut driver = Self {
            context,
            workers,
            ledger,
            teams,
            local: LocalSearch::new(effort.seed, work),
            has_bound_moved_last: false,
            bookmarked: Instant::now(),
        };
        if let Some((found, finder)) = given
            && let (board, case) = (found.board(), Case { size: found.board().size(), pair: found.pair() })
            && let Some(knowledge) = driver.knowledge(case.size)?
        {
            // The placement leaves out the obstacles that the piece never meets.
            let placement = knowledge.site.placement_behind(board.start_index(), board.blocked_indices());
            driver.local.start_from(case, placement.clone());
            driver.offer(&knowledge.site, case, placement, finder)?;
        }
        Ok(driver)
    }

    /// Tells the state how the target stands.
    fn keep(&mut self) -> Result<()> {
        let Some(state) = self.context.state else { return Ok(()) };
        let is_settled = self.ledger.most_promising().is_none();
        state.memory().note_attempt(self.context.target, self.ledger, is_settled, self.local.work);
        if self.bookmarked.elapsed() >= BOOKMARK_INTERVAL {
            self.keep_bookmarks();
        }
        state.save_if_due()
    }

    fn keep_bookmarks(&mut self) {
        let Some(state) = self.context.state else { return };
        let pause = |OpenCase { case: Case { size, pair }, spent, index, .. }| {
            let (most_squares, bookmarks) = self.teams[index].paused();
            (!bookmarks.is_empty()).then_some(PausedCase { size, pair, spent, most_squares, bookmarks })
        };
        let paused = self.ledger.open().filter_map(pause).collect();
        state.memory().note_paused(self.context.target, paused);
        self.bookmarked = Instant::now();
    }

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
        let has_few_squares = problem.counts_squares() || problem.most_squares.is_some();
        if has_few_squares && problem.is_blind_to_size() && problem.may_crop() {
            let (cropped, size) = placement.cropped(site.size());
            is_best = self.ledger.offer(cropped.board(&problem.geometry(size), &[]), finder.clone())?;
        }
        if self.ledger.offer(site.board(&placement), finder)? || is_best {
            self.local.follow(case, placement);
            self.has_bound_moved_last = false;
        }
        Ok(())
    }

    fn reason_about(&mut self, open: OpenCase, may_search: bool) -> Result<()> {
        let Context { problem, roster, watch, .. } = self.context;
        // The theorem is no reasoner, because it must work on boards that are too large for a site.
        let holes = Holes::of(open.case.size, &problem.rules).filter(|_| roster.is_auto());
        if let Some(fact) = holes.and_then(|holes| holes.rules_out(open.case.pair)) {
            return self.ledger.record(open.case.size, &fact);
        }
        let Some(knowledge) = self.knowledge(open.case.size)? else { return Ok(()) };
        let (asked, loosest) = (self.ledger.limits(&open), self.ledger.loosest_limits(&open));
        let note = |text: fmt::Arguments| watch.note(text);
        let question = self.context.question(&knowledge, &open, asked, &note);
        let mut team = std::mem::take(&mut self.teams[open.index]);
        let workers = self.workers;
        let mut accept =
            |reasoner: &dyn Reasoner, findings| self.accept(&knowledge, &open, reasoner, findings);
        let work = if may_search {
            team.take_turn(roster, &question, workers, accept)?
        } else {
            team.ask_bounds(roster, &question, workers, &mut accept).map(|_| 0)?
        };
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
        let (best, Context { problem, state, watch, .. }) = (self.ledger.best_score(), self.context);
        if let Some(forecast) = findings.forecast {
            watch.forecast(open, problem.pins.obstacles(forecast.lower_bound), forecast);
        }
        if let Some(placement) = findings.placement {
            self.offer(&knowledge.site, open.case, placement, Finder::Reasoner(reasoner.name()))?;
        }
        // Only a better board or a fact can move a case.
        let has_better_board = self.ledger.best_score() != best;
        let fact = findings.fact.map(|fact| fact.rounded_up(knowledge.site.orbits.grain));
        let Some(fact) = fact else { return Ok(has_better_board) };
        self.ledger.record(open.case.size, &fact)?;
        // A bound is worked out again in no time.
        if let Some(state) = state.filter(|_| !matches!(fact.reason, Reason::NoStart | Reason::Bound(_))) {
            state.memory().note_fact(open.case.size, &fact);
        }
        knowledge.remember(fact);
        let has_moved = self.ledger.open_at(open.index) != Some(*open);
        self.has_bound_moved_last |= has_moved;
        Ok(has_better_board || has_moved)
    }

    fn search_locally(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.local.has_begun, true) {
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
