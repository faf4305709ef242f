//! What is known about each size, kept from one target to the next.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock},
};

use crate::{
    Size,
    board::Site,
    query::Problem,
    search::{Core, Isoperimetry},
    stop::Stop,
};

/// Larger sizes are kept only if the query has no other.
const KEPT_SQUARES: usize = 1024;

pub(super) struct Known {
    pub site: Arc<Site>,
    /// By number of walls. No square has more disjoint paths than moves.
    cores: Vec<OnceLock<Core>>,
    isoperimetry: OnceLock<Isoperimetry>,
}

impl Known {
    pub fn core(&self, walls: usize, stop: &Stop) -> Option<Core> {
        let slot = self.cores.get(walls)?;
        slot.get().copied().or_else(|| {
            let core = Core::new(&self.site, walls, stop);
            (!stop.reached()).then(|| *slot.get_or_init(|| core))
        })
    }

    pub fn isoperimetry(&self, stop: &Stop) -> Option<&Isoperimetry> {
        self.isoperimetry.get().or_else(|| {
            Isoperimetry::new(&self.site, stop).map(|made| self.isoperimetry.get_or_init(|| made))
        })
    }
}

#[derive(Default)]
pub(super) struct Sites(Mutex<HashMap<Size, Arc<Known>>>);

impl Sites {
    pub fn get(&self, problem: &Problem, size: Size) -> Arc<Known> {
        let kept = || self.0.lock().expect("no thread panics with the lock");
        if let Some(known) = kept().get(&size) {
            return known.clone();
        }
        let site = Arc::new(problem.site(size));
        let cores = (0..site.max_degree()).map(|_| OnceLock::new()).collect();
        let known = Arc::new(Known { site, cores, isoperimetry: OnceLock::new() });
        if size == problem.size || size.area() <= KEPT_SQUARES {
            kept().insert(size, known.clone());
        }
        known
    }
}
