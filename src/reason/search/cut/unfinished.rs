//! The searches of a site that outlive their case, so that another case, thread or run can carry them on.

use std::sync::{Arc, Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::search::{Manner, Search};
use crate::base::lock;

const UNPOISONED: &str = "no thread panics with the lock";

/// Every search with a wide goal and, where the work is kept, every other with an open sieve.
#[derive(Default)]
pub(super) struct Unfinished {
    pub searches: Mutex<Vec<Arc<Search>>>,
    turns: RwLock<()>,
}

impl Unfinished {
    /// To be held while nodes are out on loan.
    pub fn turn(&self) -> RwLockReadGuard<'_, ()> {
        self.turns.read().expect(UNPOISONED)
    }

    /// Waits until no node is on loan, and keeps it so. What is then written down misses none.
    pub fn pause(&self) -> RwLockWriteGuard<'_, ()> {
        self.turns.write().expect(UNPOISONED)
    }

    /// Files the goal of a search that has no node left, and drops the searches that this makes needless.
    pub fn conclude(&self, search: &Search) {
        let (goal, degree) =
            (search.goal(), (search.manner == Manner::ByStart).then_some(search.pair.degree));
        lock(&search.shared.archive).refute(goal, degree);
        lock(&self.searches).retain(|other| {
            let has_degree = degree.is_none() || (other.manner, other.pair) == (search.manner, search.pair);
            !(has_degree && goal.includes(other.goal()))
        });
    }
}
