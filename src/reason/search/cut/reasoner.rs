//! The cut search as a reasoner: where it applies, and which goals it sets.

use super::{
    goal::Goal,
    network::Network,
    search::{Search, Shared},
    stride::Stride,
};
use crate::{
    base::{Result, lock},
    board::Walls,
    ledger::{Fact, LowerBound, Reason},
    reason::{
        reasoner::{Findings, Fit, Progress, Question, Reasoner, Slice, Support, WHOLE_SHARE},
        search::colour,
    },
};

const NAME: &str = "cut search";
/// The other searches settle most cases in less than the first few rounds take, so they get this
/// much work first, for each edge of the site.
const WAIT_PER_EDGE: u64 = 100;
/// Fewer rounds do not pay for loading the lanes.
const LEAST_ROUNDS: u64 = 4;
/// A wide goal reaches outward by an eighth of the edges that it keeps or loses, whichever are fewer.
const OUTWARD_DIVISOR: usize = 8;

#[derive(Default)]
pub(crate) struct CutSearch {
    search: Option<Search>,
    stride: Stride,
    /// Work from slices that were too small to use.
    saved: u64,
}

impl Reasoner for CutSearch {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        let (site, pair) = (question.site(), question.pair);
        let fits = Network::suits(site) && pair.edges <= site.edges;
        let is_due = question.work_done >= WAIT_PER_EDGE * site.edges as u64;
        if !(fits && is_due && pair.degree > 0 && question.most_walls.is_some()) {
            return Support::No;
        }
        // It joins whichever race is on, since small components are the other searches' strength.
        Support::Race(
            if colour::suits(question.knowledge) { Fit::Specialised } else { Fit::General },
            WHOLE_SHARE,
        )
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        self.saved += slice.work;
        let is_enough = self.saved >= LEAST_ROUNDS * Network::work_per_round(question.site());
        let Some(Walls(most)) = question.most_walls.filter(|_| is_enough) else {
            return Ok(Findings::default());
        };
        let mut search =
            self.carry_on(question, Walls(most + 1)).unwrap_or_else(|| self.begin(question, Walls(most + 1)));
        let progress =
            search.resume(Slice { work: std::mem::take(&mut self.saved), ..slice }, question.sieve);
        question.meter.add_nodes(search.take_nodes());
        let placement = match progress {
            Progress::Found(placement) => Some(placement),
            Progress::Paused => None,
            Progress::Exhausted => {
                self.stride.learn(search.rounds());
                let (Goal { least_edges, most_edges, lower_bound }, degree) =
                    (search.goal(), question.pair.degree);
                let degrees = if search.is_by_start { degree..=degree } else { 1..=usize::MAX };
                let (edges, lower_bound) = (least_edges..=most_edges, LowerBound::AtLeast(lower_bound));
                if !question.sieve.is_open() {
                    return Ok(question.conclude(lower_bound, Reason::Search(NAME)));
                }
                return Ok(Some(Fact::new(degrees, edges, lower_bound, Reason::Search(NAME))).into());
            }
        };
        self.search = Some(search);
        Ok(Findings { placement, ..Findings::default() })
    }
}

impl CutSearch {
    /// The paused search, if it can still raise the bound. A lower bound of `closing` ends the case.
    fn carry_on(&mut self, question: &Question, closing: Walls) -> Option<Search> {
        let mut search =
            self.search.take().filter(|search| search.goal().lower_bound > question.least_walls)?;
        let lower_bound = closing.min(search.goal().lower_bound);
        search.lower_aim(self.stride.reconsider(lower_bound, question.least_walls, search.rounds()));
        Some(search)
    }

    /// Leaves the start and connectivity out for as long as that can raise the bound.
    fn begin(&self, question: &Question, closing: Walls) -> Search {
        let (knowledge, pair) = (question.knowledge, question.pair);
        let shared = knowledge.table(|| Shared::new(knowledge.site.clone()));
        let fewest_walls = lock(&shared.fewest_walls).clone();
        let lower_bound = self.stride.lower_bound(question.least_walls, closing);
        let mut goal = Goal { least_edges: pair.edges, most_edges: pair.edges, lower_bound };
        // If a known set has these edges and at most `least_walls` walls, no proof can ignore the start.
        // With a sieve, a set with exactly so many walls is passed over instead.
        let is_open = question.sieve.is_open();
        let is_by_start = fewest_walls[pair.edges] < Walls(question.least_walls.0 + usize::from(is_open));
        if is_open && !is_by_start {
            // The lower bound first, so that no edges are given up for a set that is above it anyway.
            goal.exclude(pair.edges, fewest_walls[pair.edges], pair.edges);
            widen(&mut goal, question, &shared);
            (0..).zip(fewest_walls).for_each(|(edges, walls)| goal.exclude(edges, walls, pair.edges));
        }
        question.announce(NAME, Some(Walls(goal.lower_bound.0 - 1)));
        Search::new(shared, pair, goal, is_by_start)
    }
}

/// Among many targets, makes the goal a range of edges, so that its proof serves later ones. More walls
/// are needed toward half of the site's edges, so that way the range is nearly free. Outward it is not.
fn widen(goal: &mut Goal, question: &Question, shared: &Shared) {
    let (site, edges) = (question.site(), question.pair.edges);
    let mut asked = lock(&shared.asked_edges);
    asked.insert(edges);
    // One target has at most one pair for each degree.
    if asked.len() > site.max_degree() {
        let outward = edges.min(site.edges - edges) / OUTWARD_DIVISOR;
        goal.least_edges = (edges - outward).min(site.edges / 2).max(1);
        goal.most_edges = (edges + outward).max(site.edges / 2);
    }
}
