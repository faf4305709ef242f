//! What is known about each size, kept from one target to the next.

use std::{
    any::Any,
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use crate::{
    base::lock,
    board::{Site, Size, Walls},
    ledger::Fact,
    problem::Problem,
    value::Pair,
};

/// Larger sizes are kept only if the query has no other.
const KEPT_SQUARES: usize = 1024;

/// At most one value of each type.
#[derive(Default)]
pub(super) struct Tables(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

fn find<T: Any + Send + Sync>(tables: &[Arc<dyn Any + Send + Sync>]) -> Option<Arc<T>> {
    tables.iter().find(|&table| table.as_ref().is::<T>())?.clone().downcast().ok()
}

impl Tables {
    pub fn existing<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        find(&lock(&self.0))
    }

    pub fn get<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let mut tables = lock(&self.0);
        find(&tables).unwrap_or_else(|| {
            let table = Arc::new(make());
            tables.push(table.clone());
            table
        })
    }
}

/// A site, with what reasoners have worked out and proven about it.
pub(crate) struct SiteKnowledge {
    pub site: Arc<Site>,
    /// Whether its unfinished searches are saved for a later run.
    pub is_kept: bool,
    facts: Mutex<Vec<Fact>>,
    tables: Tables,
    common_tables: Arc<Tables>,
}

impl SiteKnowledge {
    pub fn new(site: Site) -> Self {
        let (facts, tables, common_tables) = Default::default();
        Self { site: Arc::new(site), is_kept: false, facts, tables, common_tables }
    }

    /// The site's one value of type `T`, which a reasoner defines for itself. `make` runs under
    /// a lock, so slow work belongs in a `OnceLock` inside the table.
    pub fn table<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        self.tables.get(make)
    }

    /// That value, if it has been made.
    pub fn existing_table<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.tables.existing()
    }

    /// As [`table`](Self::table), but one value for all the sizes of a problem.
    pub fn common_table<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        self.common_tables.get(make)
    }

    /// Keeps a fact if it can serve another target.
    pub fn remember(&self, fact: Fact) {
        if fact.is_general() {
            let mut facts = lock(&self.facts);
            if !facts.contains(&fact) {
                facts.push(fact);
            }
        }
    }

    /// The strongest kept fact that leaves `pair` no placement within `limit`.
    pub fn recall(&self, pair: Pair, limit: Option<Walls>) -> Option<Fact> {
        let facts = lock(&self.facts);
        facts.iter().filter(|fact| fact.rules_out(pair, limit)).max_by_key(|fact| fact.lower_bound).cloned()
    }
}

/// The sites of one problem. Its objectives make no difference to them.
#[derive(Default)]
pub(crate) struct SiteCache {
    sites: Mutex<BTreeMap<Size, Arc<SiteKnowledge>>>,
    pub(super) common_tables: Arc<Tables>,
    is_kept: bool,
}

impl SiteCache {
    /// One whose sites are saved for a later run.
    pub fn kept() -> Self {
        Self { is_kept: true, ..Self::default() }
    }

    pub fn all(&self) -> Vec<Arc<SiteKnowledge>> {
        lock(&self.sites).values().cloned().collect()
    }

    pub fn get(&self, problem: &Problem, size: Size) -> Arc<SiteKnowledge> {
        if let Some(knowledge) = lock(&self.sites).get(&size) {
            return knowledge.clone();
        }
        let is_cached = size == problem.size || size.area() <= KEPT_SQUARES;
        let knowledge = Arc::new(SiteKnowledge {
            is_kept: self.is_kept && is_cached,
            common_tables: self.common_tables.clone(),
            ..SiteKnowledge::new(problem.site(size))
        });
        if !is_cached {
            return knowledge;
        }
        lock(&self.sites).entry(size).or_insert(knowledge).clone()
    }
}
