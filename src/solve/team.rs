//! The reasoners of one case, and the order of their turns.

use std::cmp::Reverse;

use super::schedule::next_slice;
use crate::{
    base::{Error, Result, Workers},
    board::Walls,
    reason::{Findings, Question, Reasoner, Roster, Slice, Support, WHOLE_SHARE},
};

#[derive(Default)]
pub(super) struct Team {
    /// The roster, as far as it has been needed. Most cases fall to the first few bounds.
    members: Vec<Box<dyn Reasoner>>,
    /// The limit on walls of the race that was last announced.
    announced: Option<Option<Walls>>,
}

impl Team {
    /// Gives each reasoner that supports the question a turn, until the question is out of date.
    /// `accept` takes findings and says whether it is. Returns the work to charge for the turn.
    pub fn take_turn(
        &mut self,
        roster: &Roster,
        question: &Question,
        spent: u64,
        workers: &Workers,
        mut accept: impl FnMut(&dyn Reasoner, Findings) -> Result<bool>,
    ) -> Result<u64> {
        let mut ask = |member: &mut dyn Reasoner, slice| {
            let findings = member.advance(question, slice)?;
            accept(member, findings)
        };
        let (slice, mut racers) = (next_slice(spent, workers), Vec::new());
        for index in 0.. {
            if index == self.members.len() {
                let Some(member) = roster.recruit(index) else { break };
                self.members.push(member);
            }
            let member = self.members[index].as_mut();
            match member.supports(question) {
                Support::No => {}
                Support::Bound if ask(member, slice)? => return Ok(0),
                Support::Bound => {}
                Support::Race(fit, share) => racers.push((fit, share, index)),
                // Its work is not counted, so the cases of one score simply take turns.
                Support::Alone => return ask(member, Slice { workers, ..slice }).map(|_| 1),
            }
        }
        racers.sort_by_key(|&(fit, share, _)| Reverse((fit, share)));
        let Some(&(best_fit, _, favourite)) = racers.first() else {
            return Err(Error::Internal("no search supports this case".to_owned()));
        };
        let limit = question.lowest_limit();
        if self.announced.replace(limit) != Some(limit) {
            question.announce(&self.members[favourite].name(), limit);
        }
        let mut charged = 0;
        for (_, share, index) in racers.into_iter().take_while(|&(fit, ..)| fit == best_fit) {
            let work = slice.work * share / WHOLE_SHARE;
            if ask(self.members[index].as_mut(), Slice { work, ..slice })? {
                break;
            }
            charged += work;
        }
        Ok(charged)
    }
}
