//! Combines two answers for one target.

use std::collections::{BTreeMap, btree_map::Entry};

use crate::{Answer, Result, Target, error::refuse};

/// The best board and the best bound for each target.
#[derive(Debug, Default)]
pub(super) struct Best(pub BTreeMap<Target, Answer>);

impl Best {
    /// Merges in an answer to the same query, and returns the result if it is an improvement.
    pub fn add(&mut self, new: Answer) -> Result<Option<&Answer>> {
        let old = match self.0.entry(new.target) {
            Entry::Vacant(slot) => return Ok(Some(slot.insert(new))),
            Entry::Occupied(slot) => slot.into_mut(),
        };
        let key = |answer: &Answer| answer.board().map(|board| answer.problem.key_of(board));
        let has_better_board = key(&new).is_some_and(|new| key(old).is_none_or(|old| new < old));
        let best_key = if has_better_board { key(&new) } else { key(old) };
        // Each bound holds for an optimal board, so the larger of two does.
        let least =
            old.least.zip(new.least).map(|(a, b)| std::array::from_fn(|index| a[index].max(b[index])));
        match (best_key, least) {
            (Some(_), None) => refuse!(
                "contradiction: one record has a board for {}, and another calls it impossible",
                new.target
            ),
            (Some(key), Some(least)) if key < least => {
                refuse!("contradiction: a board for {} beats another record's lower bound", new.target)
            }
            _ if least == old.least && !has_better_board => return Ok(None),
            _ => {}
        }
        if key(&new) == best_key && new.least == least {
            *old = new;
        } else {
            let (board, bound) = if has_better_board { (&new, &*old) } else { (&*old, &new) };
            let method = format!("merged: board from ({}); bound from ({})", board.method, bound.method);
            *old = Answer { least, method, ..board.clone() };
            if old.is_settled() {
                old.reason = None;
            }
        }
        Ok(Some(old))
    }
}
