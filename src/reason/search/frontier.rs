//! Shares the open nodes of a depth-first search among workers.

use std::sync::Mutex;

use rayon_core::Scope;

use crate::{
    base::lock,
    board::Placement,
    reason::reasoner::{Progress, Slice},
};

/// The most nodes that a worker takes, and the most work that it does before it hands back
/// those that it has left.
#[derive(Clone, Copy)]
pub(crate) struct Portion {
    pub nodes: usize,
    pub work: u64,
}

/// What a descent cost, and the placement that ended it, if one did.
pub(crate) type Descent = (u64, Option<Placement>);

struct State<Node> {
    open: Vec<Node>,
    work_left: u64,
    /// Workers with no task. Nobody waits for a node: whoever has spare ones starts a task.
    idle: usize,
    found: Option<Placement>,
}

struct Frontier<Node, Descend> {
    state: Mutex<State<Node>>,
    portion: Portion,
    descend: Descend,
}

/// Works on the last nodes of `open` for one slice. `descend` gets a stack with some nodes and an
/// amount of work, and must leave on the stack every node that it has not dealt with.
pub(crate) fn explore<Node: Send>(
    open: &mut Vec<Node>,
    slice: Slice,
    portion: Portion,
    descend: impl Fn(&mut Vec<Node>, u64) -> Descent + Sync,
) -> Progress {
    let (pool, workers) = (slice.workers.pool(), slice.workers.count());
    let state = State {
        open: std::mem::take(open),
        work_left: slice.work * workers as u64,
        idle: workers - 1,
        found: None,
    };
    let portion = Portion { work: portion.work.min(slice.work), ..portion };
    let frontier = Frontier { state: Mutex::new(state), portion, descend };
    match pool {
        Some(pool) => pool.scope(|scope| frontier.work(Some(scope))),
        None => frontier.work(None),
    }
    let mut state = lock(&frontier.state);
    *open = std::mem::take(&mut state.open);
    match state.found.take() {
        Some(placement) => Progress::Found(placement),
        None if open.is_empty() => Progress::Exhausted,
        None => Progress::Paused,
    }
}

impl<Node: Send, Descend: Fn(&mut Vec<Node>, u64) -> Descent + Sync> Frontier<Node, Descend> {
    fn work<'s>(&'s self, scope: Option<&Scope<'s>>) {
        let (mut state, mut stack) = (lock(&self.state), Vec::new());
        while state.work_left > 0 && state.found.is_none() && !state.open.is_empty() {
            let fair_share = state.open.len().div_ceil(state.idle + 1);
            let first = state.open.len() - fair_share.min(self.portion.nodes);
            stack.extend(state.open.drain(first..));
            let allowance = state.work_left.min(self.portion.work);
            state.work_left -= allowance;
            if let Some(scope) = scope.filter(|_| state.idle > 0 && !state.open.is_empty()) {
                state.idle -= 1;
                scope.spawn(|scope| self.work(Some(scope)));
            }
            drop(state);
            let (spent, found) = (self.descend)(&mut stack, allowance);
            state = lock(&self.state);
            state.work_left = (state.work_left + allowance).saturating_sub(spent);
            state.open.append(&mut stack);
            state.found = state.found.take().or(found);
        }
        state.idle += 1;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::base::Workers;

    #[test]
    fn every_node_is_visited_once_whatever_the_workers_and_slices() {
        for (workers, work) in [(1, 7), (2, 100), (5, 3), (5, 20_000)] {
            let (workers, visited, mut open) = (Workers::new(workers), AtomicU64::new(0), vec![14_u32]);
            let descend = |stack: &mut Vec<u32>, allowance| {
                let mut spent = 0;
                while spent < allowance
                    && let Some(height) = stack.pop()
                {
                    stack.extend(height.checked_sub(1).into_iter().flat_map(|below| [below; 2]));
                    spent += 1;
                }
                visited.fetch_add(spent, Relaxed);
                (spent, None)
            };
            let portion = Portion { nodes: workers.count(), work: 1000 };
            while explore(&mut open, Slice { work, workers: &workers }, portion, descend) == Progress::Paused
            {
            }
            assert_eq!(visited.into_inner(), (1 << 15) - 1);
        }
    }
}
