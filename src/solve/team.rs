//! The reasoners of one case, and the order of their turns.

use std::{cmp::Reverse, ops::ControlFlow, time::Duration};

use super::schedule::{handicapped, next_slice};
use crate::{
    base::{Instant, Result, Workers, refuse},
    board::Walls,
    reason::{Findings, Fit, Question, Reasoner, Roster, Slice, Support, WHOLE_SHARE},
    state::Bookmarks,
};

/// A search that has had less time is quicker to begin again than its bookmark is to carry along.
const WORTH_KEEPING: Duration = Duration::from_millis(100);

struct Member {
    reasoner: Box<dyn Reasoner>,
    time: Duration,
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
    /// From an earlier run, until their members take them up, with the limit on squares that they hold for. The bounds may have to raise
    /// this run's limit to that first.
    earlier: (Option<usize>, Bookmarks),
}

/// Takes a reasoner's findings, and says whether the question is now out of date.
pub(super) trait Accept: FnMut(&dyn Reasoner, Findings) -> Result<bool> {}

impl<F: FnMut(&dyn Reasoner, Findings) -> Result<bool>> Accept for F {}

/// A search that would take part, with its claim on the slice and its place in the team.
type Racer = (Fit, u64, usize);

impl Team {
    pub fn resuming(most_squares: Option<usize>, bookmarks: Bookmarks) -> Self {
        Self { earlier: (most_squares, bookmarks), ..Self::default() }
    }

    /// What [`resuming`](Self::resuming) takes.
    pub fn paused(&self) -> (Option<usize>, Bookmarks) {
        let members = self.members.iter().enumerate().filter(|(_, member)| member.time >= WORTH_KEEPING);
        let own = members.filter_map(|(index, member)| Some((self.key(index), member.reasoner.bookmark()?)));
        let (own, (limit, unused)) = (Bookmarks::from_iter(own), self.earlier.clone());
        if own.is_empty() || limit == self.most_squares {
            (limit, unused.into_iter().chain(own).collect())
        } else {
            (self.most_squares, own)
        }
    }

    /// The variants of a search have one name, so they are numbered.
    fn key(&self, index: usize) -> String {
        let name = self.members[index].reasoner.name();
        let variant = self.members[..=index].iter().filter(|member| member.reasoner.name() == name).count();
        format!("{name} {variant}")
    }

    fn ask(
        &mut self,
        index: usize,
        question: &Question,
        slice: Slice,
        accept: &mut impl Accept,
    ) -> Result<bool> {
        let key =
            (self.earlier.0 == self.most_squares && !self.earlier.1.is_empty()).then(|| self.key(index));
        let (bookmark, member) = (key.and_then(|key| self.earlier.1.remove(&key)), &mut self.members[index]);
        let (began, turn) = (Instant::now(), question.meter.begin_turn());
        let findings =
            member.reasoner.advance(&Question { bookmark: bookmark.as_ref(), ..*question }, slice)?;
        question.meter.end_turn(turn, || member.reasoner.name());
        member.time += if bookmark.is_some() { WORTH_KEEPING } else { began.elapsed() };
        accept(member.reasoner.as_ref(), findings)
    }

    /// Asks the bounds, until the question is out of date, or else a back end. If the turn is not over
    /// then, it returns the searches that would race.
    pub fn ask_bounds(
        &mut self,
        roster: &Roster,
        question: &Question,
        workers: &Workers,
        accept: &mut impl Accept,
    ) -> Result<ControlFlow<u64, Vec<Racer>>> {
        if self.most_squares != question.sieve.most_squares {
            *self = Self {
                most_squares: question.sieve.most_squares,
                earlier: std::mem::take(&mut self.earlier),
                ..Self::default()
            };
        }
        let (slice, mut racers) = (next_slice(question.work_done, workers), Vec::new());
        for index in 0.. {
            if index == self.members.len() {
                let Some(reasoner) = roster.recruit(index) else { break };
                self.members.push(Member { reasoner, time: Duration::ZERO, defeats: 0 });
            }
            let Member { reasoner, defeats, .. } = &self.members[index];
            match (reasoner.supports(question), *defeats) {
                (Support::No, _) => {}
                (Support::Bound, _) if self.ask(index, question, slice, accept)? => {
                    return Ok(ControlFlow::Break(0));
                }
                (Support::Bound, _) => {}
                (Support::Race(fit, share), defeats) => {
                    racers.push((fit, handicapped(slice.work * share, defeats), index))
                }
                // Its work is not counted, so the cases of one score simply take turns.
                (Support::Alone, _) => {
                    return self
                        .ask(index, question, Slice { workers, ..slice }, accept)
                        .map(|_| ControlFlow::Break(1));
                }
            }
        }
        Ok(ControlFlow::Continue(racers))
    }

    /// Gives each reasoner that supports the question a turn, until the question is out of date.
    /// Returns the work to charge for the turn.
    pub fn take_turn(
        &mut self,
        roster: &Roster,
        question: &Question,
        workers: &Workers,
        mut accept: impl Accept,
    ) -> Result<u64> {
        let mut racers = match self.ask_bounds(roster, question, workers, &mut accept)? {
            ControlFlow::Break(work) => return Ok(work),
            ControlFlow::Continue(racers) => racers,
        };
        let slice = next_slice(question.work_done, workers);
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
            if self.ask(index, question, Slice { work, ..slice }, &mut accept)? {
                racers.iter().for_each(|&(.., racer)| self.members[racer].defeats += 1);
                self.members[index].defeats = 0;
                break;
            }
            charged += work;
        }
        Ok(charged)
    }
}
