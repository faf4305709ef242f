//! Deals the open nodes of searches out into parts, and works on one part.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use super::{
    reasoner::closing_search,
    saved::{Given, SavedCuts, SavedNode, SavedSearch},
    search::Search,
    shared::Shared,
    unfinished::Unfinished,
};
use crate::{
    base::{Result, Stop, lock},
    board::{Size, Walls},
    ledger::Case,
    reason::reasoner::{Progress, Question, Sieve, SiteKnowledge, Slice},
};

/// Subtrees with one bound still differ a lot in size. So many of them in a part even that out.
const NODES_PER_PART: usize = 32;
/// More would make a state slow to save.
const MOST_NODES: usize = 16_000;

/// The searches whose ends would close the open cases of a state.
#[derive(Default)]
pub(crate) struct Assignment(Vec<Arc<Search>>);

/// By how many walls the search's largest node is short of being pruned.
fn widest_gap(search: &Search) -> Option<f64> {
    let (network, least) =
        (&search.shared.network, lock(&search.open).nodes.iter().map(|node| node.least_cost).min()?);
    Some(f64::from(search.goal().most_cost(network) - least) / f64::from(network.wall))
}

impl Assignment {
    /// Adds the searches for cases whose sieves are open. One that no cut search suits is left out. In a table, a search serves many cases.
    pub fn close(&mut self, mut questions: Vec<Question>, is_table: bool) {
        // A range reaches inward, so the outermost case of each step of the staircase must set it.
        questions.sort_by_key(|question| Reverse(question.pair.edges.abs_diff(question.site().edges / 2)));
        for question in questions {
            let case = Case { size: question.site().size(), pair: question.pair };
            if question.most_walls.is_some_and(|most| !self.serves(case, most))
                && let Some(search) = closing_search(question, is_table)
                && !self.0.iter().any(|known| Arc::ptr_eq(known, &search))
            {
                self.0.push(search);
            }
        }
    }

    /// Whether the end of one of the searches will raise a case above `least_walls`, or give it a better board.
    pub fn serves(&self, Case { size, pair }: Case, least_walls: Walls) -> bool {
        self.0.iter().any(|search| {
            search.shared.network.site.size() == size
                && (search.manner.lists() || search.pair == pair)
                && search.goal().has_edges(pair.edges)
                && search.goal().lower_bound > least_walls
        })
    }

    /// Whether no case had a search.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn open_nodes(&self) -> usize {
        self.0.iter().map(|search| lock(&search.open).nodes.len()).sum()
    }

    /// Fans the searches out, and deals their nodes into at most `count` parts. There are none if that ended them all.
    pub fn deal(&self, count: usize, stop: &Stop) -> Result<Vec<BTreeMap<Size, SavedCuts>>> {
        while self.open_nodes() < (count * NODES_PER_PART).min(MOST_NODES).max(count) {
            stop.check()?;
            let gaps = self.0.iter().filter_map(|search| Some((widest_gap(search)?, search)));
            let Some((_, widest)) = gaps.max_by(|(a, _), (b, _)| a.total_cmp(b)) else { break };
            widest.fan_out();
        }
        let mut parts = vec![BTreeMap::<Size, SavedCuts>::new(); count.min(self.open_nodes())];
        let mut turns = (0..parts.len()).cycle();
        for search in &self.0 {
            let (network, outline, open) =
                (&search.shared.network, SavedSearch::outline(search), &mut *lock(&search.open));
            open.draw_sample();
            let (mut by_size, mut hands) =
                (Vec::from_iter(&open.nodes), BTreeMap::<usize, Vec<SavedNode>>::new());
            by_size.sort_by_key(|node| Reverse(node.least_cost));
            for (node, part) in by_size.into_iter().zip(&mut turns) {
                hands.entry(part).or_default().push(SavedNode::of(network, node));
            }
            for (part, open) in hands {
                parts[part]
                    .entry(network.site.size())
                    .or_default()
                    .searches
                    .push(SavedSearch { open, ..outline.clone() });
            }
        }
        Ok(parts)
    }
}

/// One site's share of a part, while it is worked on.
pub(crate) struct Task {
    pub knowledge: SiteKnowledge,
    shared: Arc<Shared>,
    /// Each with what it was given.
    searches: Vec<(Arc<Search>, Given)>,
}

impl Task {
    pub fn new(knowledge: SiteKnowledge, part: &SavedCuts) -> Result<Self> {
        let shared = Shared::of(&knowledge)?;
        part.restore_finds(&shared)?;
        let restore = |saved: &SavedSearch| {
            Ok((Arc::new(saved.restore(&shared)?), Given { goal: saved.goal, nodes: saved.open.clone() }))
        };
        let searches: Vec<_> = part.searches.iter().map(restore).collect::<Result<_>>()?;
        lock(&knowledge.table(Unfinished::default).searches)
            .extend(searches.iter().map(|(search, _)| search.clone()));
        Ok(Self { knowledge, shared, searches })
    }

    /// The nodes that are done, and those that are open.
    pub fn nodes(&self) -> (u64, usize) {
        let count = |(done, left), (search, _): &(Arc<Search>, _)| {
            let open = lock(&search.open);
            (done + open.done, left + open.nodes.len())
        };
        self.searches.iter().fold((0, 0), count)
    }

    /// Works for one slice. Returns whether a goal now allows fewer walls, or `None` if no node is left.
    pub fn advance(&self, slice: Slice) -> Option<bool> {
        let (search, _) = self.searches.iter().find(|(search, _)| !lock(&search.open).is_over())?;
        let aim = search.goal().lower_bound;
        if let (Progress::Found(_), _) = search.resume(slice, Sieve::default(), false) {
            // A board for one pair of a target makes a longer proof needless for the others too.
            let rivals = self.searches.iter().filter(|(other, _)| other.pair.value() == search.pair.value());
            rivals.for_each(|(other, _)| other.lower_aim(search.goal().lower_bound));
        }
        Some(search.goal().lower_bound < aim)
    }

    /// All that was found, and what is left of the nodes.
    pub fn result(&self) -> SavedCuts {
        let result = |(search, given): &(Arc<Search>, Given)| SavedSearch {
            given: Some(given.clone()),
            ..SavedSearch::of(search)
        };
        SavedCuts {
            searches: self.searches.iter().map(result).collect(),
            ..SavedCuts::finds(&self.shared, |_| true)
        }
    }

    /// A result that speaks for no node, and only tells other parts how the goals have narrowed.
    pub fn news(&self) -> SavedCuts {
        let news = |(search, given): &(Arc<Search>, Given)| SavedSearch {
            given: Some(Given { goal: given.goal, nodes: Vec::new() }),
            ..SavedSearch::outline(search)
        };
        let is_own = |pair| self.searches.iter().any(|(search, _)| search.pair == pair);
        SavedCuts {
            searches: self.searches.iter().map(news).collect(),
            ..SavedCuts::finds(&self.shared, is_own)
        }
    }
}
