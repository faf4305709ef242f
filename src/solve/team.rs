//! The reasoners of one case, and the order of their turns.

use std::cmp::Reverse;

use super::schedule::{handicapped, next_slice};
use crate::{
    base::{Result, Workers, refuse},
    board::Walls,
    reason::{Findings, Question, Reasoner, Roster, Slice, Support, WHOLE_SHARE},
};

struct Member {
    reasoner: Box<dyn Reasoner>,
    /// The races that others have won since it last won one.
    defeats: u32,
}

#[derive(Default)]
pub(super) struct Team {
    /// The roster, as far as it has been needed. Most cases fall to the first few bounds.
    members: Vec<Member>,
    /// What the members have been working within. Their state holds for no other limit.
    most_squares: Option<usize>,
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
        workers: &Workers,
        mut accept: impl FnMut(&dyn Reasoner, Findings) -> Result<bool>,
    ) -> Result<u64> {
        if self.most_squares != question.sieve.most_squares {
            *self = Self { most_squares: question.sieve.most_squares, ..Self::default() };
        }
        let mut ask = |member: &mut dyn Reasoner, slice| {
            let began = question.meter.begin_turn();
            let findings = member.advance(question, slice)?;
            question.meter.end_turn(began, || member.name());
            accept(member, findings)
        };
        let (slice, mut racers) = (next_slice(question.work_done, workers), Vec::new());
        for index in 0.. {
            if index == self.members.len() {
                let Some(reasoner) = roster.recruit(index) else { break };
                self.members.push(Member { reasoner, defeats: 0 });
            }
            let Member { reasoner, defeats } = &mut self.members[index];
            let member = reasoner.as_mut();
            match member.supports(question) {
                Support::No => {}
                Support::Bound if ask(member, slice)? => return Ok(0),
                Support::Bound => {}
                Support::Race(fit, share) => {
                    racers.push((fit, handicapped(slice.work * share, *defeats), index))
                }
                // Its work is not counted, so the cases of one score simply take turns.
                Support::Alone => return ask(member, Slice { workers, ..slice }).map(|_| 1),
            }
        }
        racers.sort_by_key(|&(fit, claim, _)| Reverse((fit, claim)));
        let Some(&(best_fit, highest_claim, favourite)) = racers.first() else {
            refuse!(Internal, "no search supports this case");
        };
        let limit = question.lowest_limit();
        if self.announced.replace(limit) != Some(limit) {
            question.announce(&self.members[favourite].reasoner.name(), limit);
        }
        racers.retain(|&(fit, ..)| fit == best_fit);
        let (mut charged, parts) = (0, WHOLE_SHARE.max(highest_claim / slice.work));
        for &(_, claim, index) in &racers {
            let work = claim.div_ceil(parts);
            if ask(self.members[index].reasoner.as_mut(), Slice { work, ..slice })? {
                racers.iter().for_each(|&(.., racer)| self.members[racer].defeats += 1);
                self.members[index].defeats = 0;
                break;
            }
            charged += work;
        }
        Ok(charged)
    }
}
