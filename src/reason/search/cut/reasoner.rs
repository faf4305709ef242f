//! The cut search as a reasoner: where it applies, and which goals it sets.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{
    archive::Archive,
    goal::Goal,
    network::Network,
    node::most_grown_edges,
    saved::SavedSearch,
    search::{Manner, Search},
    shared::Shared,
    stride::Stride,
    unfinished::Unfinished,
};
use crate::{
    base::{Result, lock},
    board::Walls,
    ledger::{Fact, LowerBound, Reason},
    reason::{
        reasoner::{
            Findings, Fit, Forecast, Progress, Question, Reasoner, Slice, Support, TINY_EDGES, WHOLE_SHARE,
        },
        search::colour,
    },
};

const NAME: &str = "cut search";
/// The other searches settle most cases in less than it takes to set this one up, so they get this
/// much work first, for each edge of the site.
const WAIT_PER_EDGE: u64 = 100;
/// The two-colour search keeps up while the set's edges times the site's squares are at most this.
const TINY_EDGES_TIMES_SQUARES: usize = 2600;
/// Where it is nearly sure to win, the others still get a little: they are far quicker on the rare case that it cannot do.
const FAVOURITE_SHARE: u64 = 32 * WHOLE_SHARE;
/// A wide goal reaches outward by an eighth of the edges that it keeps or loses, whichever are fewer.
const OUTWARD_DIVISOR: usize = 8;

/// The most unfinished searches that a site holds, unless its work is kept.
const MOST_UNFINISHED: usize = 64;

/// With `GROWS`, it grows connected sets from one square, which pays when they are small.
#[derive(Default)]
pub(crate) struct CutSearch<const GROWS: bool> {
    /// Held from the first search on, since the driver does not keep every site's knowledge between turns.
    shared: Option<Arc<Shared>>,
    search: Option<Arc<Search>>,
    /// Whether the search was begun for another case, or in another run. Only its owner may lose patience with it.
    is_guest: bool,
    /// Whether the search has a sieve, and so is not among those that the site keeps.
    is_sieved: bool,
    stride: Stride,
}

impl<const GROWS: bool> Reasoner for CutSearch<GROWS> {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        if !Self::suits(question) {
            return Support::No;
        }
        if self.has_news(question) {
            return Support::Bound;
        }
        if question.work_done < WAIT_PER_EDGE * question.site().edges as u64 {
            return Support::No;
        }
        let fit = if colour::suits(question.knowledge) { Fit::Specialised } else { Fit::General };
        Support::Race(fit, if is_favourite(question) { FAVOURITE_SHARE } else { WHOLE_SHARE })
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        self.is_sieved = !question.sieve.is_open();
        question.follow_bookmark(|saved: SavedSearch| {
            self.search = Some(Arc::new(saved.restore(&Shared::of(question.knowledge).ok()?).ok()?));
            self.is_guest = true;
            (saved.pair == question.pair).then_some(())
        })?;
        if let Some(findings) = self.look_up(question) {
            return Ok(findings);
        }
        let Some(closing) = question.most_walls.map(|Walls(most)| Walls(most + 1)) else {
            return Ok(Findings::default());
        };
        let search = self
            .carry_on(question, closing)
            .map_or_else(|| self.begin(question, closing, Reach::Outward), Ok)?;
        // Not sooner: a beginning is announced, and whoever hears of it may want to save.
        let unfinished = question.knowledge.table(Unfinished::default);
        let _turn = unfinished.turn();
        let (progress, nodes) = match question.sieve.is_open().then(|| search.prepare_sample(slice)) {
            Some(fanned @ 1..) => (Progress::Paused, fanned),
            // This case holds it, and perhaps the site. A third holder is another case.
            _ => search.resume(slice, question.sieve, Arc::strong_count(&search) > 2),
        };
        question.meter.add_nodes(nodes);
        let (lower_bound, done) = (search.goal().lower_bound, search.nodes());
        let forecast = lock(&search.open).forecast().map(|left| Forecast { lower_bound, done, left });
        if progress == Progress::Exhausted {
            self.stride.learn(done);
            if !question.sieve.is_open() {
                return Ok(question.conclude(LowerBound::AtLeast(lower_bound), Reason::Search(NAME)));
            }
            unfinished.conclude(&search);
        } else {
            self.search = Some(search);
        }
        Ok(match progress {
            Progress::Found(placement) if !question.sieve.is_open() => {
                Findings { placement: Some(placement), ..Findings::default() }
            }
            _ => self.look_up(question).unwrap_or(Findings { forecast, ..Findings::default() }),
        })
    }

    fn bookmark(&self) -> Option<Value> {
        self.search.as_deref().filter(|_| self.is_sieved).map(|search| json!(SavedSearch::of(search)))
    }
}

/// The search that would close a case whose sieve is open, if one suits it. With `is_among_many`, it serves others too.
pub(super) fn closing_search(question: Question, is_among_many: bool) -> Option<Arc<Search>> {
    let most_walls = question.most_walls?;
    let (question, closing) = (&Question { least_walls: most_walls, ..question }, Walls(most_walls.0 + 1));
    let reach = if is_among_many { Reach::Inward } else { Reach::Nowhere };
    if CutSearch::<false>::suits(question) {
        return CutSearch::<false>::default().begin(question, closing, reach).ok();
    }
    CutSearch::<true>::suits(question)
        .then(|| CutSearch::<true>::default().begin(question, closing, reach))?
        .ok()
}

impl<const GROWS: bool> CutSearch<GROWS> {
    fn suits(question: &Question) -> bool {
        let (site, pair, is_open) = (question.site(), question.pair, question.sieve.is_open());
        let grown_edges = most_grown_edges(site);
        // Between half of those edges and all of them, both variants race.
        let is_own = if GROWS {
            is_open && pair.edges <= grown_edges
        } else {
            !is_open || 2 * pair.edges > grown_edges
        };
        is_own
            && Network::suits(site)
            && pair.edges <= site.edges
            && pair.degree > 0
            && question.most_walls.is_some()
    }

    fn archive(&self, question: &Question) -> Arc<Mutex<Archive>> {
        self.shared
            .as_ref()
            .map_or_else(|| question.knowledge.table(Mutex::default), |shared| shared.archive.clone())
    }

    /// Whether the archive has a better board or a higher bound than the question knows.
    fn has_news(&self, question: &Question) -> bool {
        let archive = self.archive(question);
        let archive = lock(&archive);
        has_better_board(&archive, question) || archive.lower_bound(question.pair) > question.least_walls
    }

    /// That board, or else that bound.
    fn look_up(&self, question: &Question) -> Option<Findings> {
        let (archive, pair) = (self.archive(question), question.pair);
        let archive = lock(&archive);
        if has_better_board(&archive, question) {
            return Some(Findings {
                placement: archive.placement(question.site(), pair),
                ..Findings::default()
            });
        }
        let lower_bound = archive.lower_bound(pair);
        let fact = Fact::about(pair, LowerBound::AtLeast(lower_bound), Reason::Search(NAME));
        (lower_bound > question.least_walls).then(|| Some(fact).into())
    }

    /// The paused search, if it can still raise the bound. A lower bound of `closing` ends the case.
    fn carry_on(&mut self, question: &Question, closing: Walls) -> Option<Arc<Search>> {
        let search = self.search.take()?;
        if search.pair == question.pair {
            search.lower_aim(closing);
        }
        let (goal, left) = (search.goal(), lock(&search.open).forecast());
        if !self.is_guest && goal.lower_bound > question.least_walls {
            search.lower_aim(self.stride.reconsider(
                goal.lower_bound,
                question.least_walls,
                search.nodes(),
                left,
            ));
        }
        serves(goal, question, closing).then_some(search)
    }

    /// Joins an unfinished search, or else begins one. That leaves the start and connectivity out for as long as it can.
    fn begin(&mut self, question: &Question, closing: Walls, reach: Reach) -> Result<Arc<Search>> {
        let Question { knowledge, pair, .. } = *question;
        let shared = self.shared.take().map_or_else(|| Shared::of(knowledge), Ok)?;
        self.shared = Some(shared.clone());
        let crowd = lock(&shared.crowds)[pair.edges];
        let manner = match question.sieve.is_open() {
            true if question.least_walls < crowd.countless && GROWS => Manner::Growing,
            true if question.least_walls < crowd.countless => Manner::Listing,
            false if question.least_walls <= crowd.fewest_walls => Manner::Refuting,
            _ => Manner::ByStart,
        };
        let lower_bound = self.stride.lower_bound(question.least_walls, closing);
        let mut goal = Goal { least_edges: pair.edges, most_edges: pair.edges, lower_bound };
        let unfinished = knowledge.table(Unfinished::default);
        let mut searches = lock(&unfinished.searches);
        let usable = searches.iter().filter(|search| {
            question.sieve.is_open() && search.manner == manner && (manner.lists() || search.pair == pair)
        });
        usable.clone().filter(|search| search.pair == pair).for_each(|own| own.lower_aim(closing));
        let serving = usable.filter(|search| serves(search.goal(), question, closing));
        let joined = serving.max_by_key(|search| search.goal().lower_bound).cloned();
        self.is_guest = joined.is_some();
        if let Some(search) = joined {
            return Ok(search);
        }
        if manner.lists() {
            goal.lower_bound = lower_bound.min(crowd.countless);
            widen(&mut goal, question, &shared, reach);
            // The relaxation must not be free to leave most of the board inside.
            if GROWS {
                goal.most_edges = goal.most_edges.min(2 * pair.edges);
            }
        }
        let search = Arc::new(Search::new(shared.clone(), pair, goal, manner));
        if goal.is_wide() || knowledge.is_kept && question.sieve.is_open() {
            searches.push(search.clone());
            if searches.len() > MOST_UNFINISHED && !knowledge.is_kept {
                searches.remove(0);
            }
        }
        drop(searches);
        question.announce(NAME, Some(Walls(goal.lower_bound.0 - 1)));
        Ok(search)
    }
}

/// Whether the other searches have next to no chance.
fn is_favourite(question: &Question) -> bool {
    let (site, edges, Walls(walls)) = (question.site(), question.pair.edges, question.least_walls);
    let is_tiny = edges <= TINY_EDGES || edges * site.area() <= TINY_EDGES_TIMES_SQUARES;
    // With a wall on every third square, hardly a track is free of them. On a torus, where no side saves walls, that happens sooner.
    let squares_per_wall = if site.geometry.shape.wraps() == [false; 2] { 3 } else { 6 };
    let is_crowded = squares_per_wall * walls >= site.area();
    // With about as few walls as a start has moves, its degree is what matters, and the bound does not see it.
    let is_bare = walls <= site.max_degree() + 1;
    question.sieve.is_open() && !(is_tiny || is_crowded || is_bare)
}

fn has_better_board(archive: &Archive, question: &Question) -> bool {
    question.sieve.is_open()
        && archive.fewest_walls(question.pair).is_some_and(|walls| Some(walls) <= question.most_walls)
}

/// Whether refuting a goal would move the question's case, and is no harder than closing it.
fn serves(goal: Goal, question: &Question, closing: Walls) -> bool {
    goal.has_edges(question.pair.edges)
        && question.least_walls < goal.lower_bound
        && goal.lower_bound <= closing
}

/// Which other edges a goal takes in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Nowhere,
    /// Those up to half of the site's.
    Inward,
    /// Those too and a few the other way, once the site has had several targets.
    Outward,
}

/// Among many targets, makes the goal a range of edges, so that its proof serves later ones. More walls
/// are needed toward half of the site's edges, so that way the range is nearly free. Outward it is not.
fn widen(goal: &mut Goal, question: &Question, shared: &Shared, reach: Reach) {
    let (site, edges) = (question.site(), question.pair.edges);
    let mut asked = lock(&shared.asked_edges);
    asked.insert(edges);
    // One target has at most one pair for each degree.
    if reach == Reach::Inward || reach == Reach::Outward && asked.len() > site.max_degree() {
        let outward =
            if reach == Reach::Outward { edges.min(site.edges - edges) / OUTWARD_DIVISOR } else { 0 };
        goal.least_edges = (edges - outward).min(site.edges / 2).max(1);
        goal.most_edges = (edges + outward).max(site.edges / 2);
        for (other, crowd) in lock(&shared.crowds).iter().enumerate().filter(|&(other, _)| other != edges) {
            goal.exclude(other, crowd.limit(site, other, edges), edges);
        }
        let lower_bound = goal.lower_bound;
        for done in lock(&shared.archive).refuted().filter(|done| done.lower_bound >= lower_bound) {
            let nearest = edges.clamp(done.least_edges, done.most_edges);
            // Another thread may just have refuted these very edges.
            if nearest != edges {
                goal.exclude(nearest, Walls(0), edges);
            }
        }
    }
}
