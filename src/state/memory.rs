//! What a state knows of its targets. Boards and facts do not depend on how a search works, so every release can use them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    base::{Error, Result},
    board::{Board, Size, Walls},
    ledger::{Fact, Finder, Ledger, LowerBound, Reason},
    problem::{Problem, Score},
    text::board_from_rows,
    value::{Pair, Target},
};

/// What the local search has had for one target, in the units of a slice. A later run goes on from there,
/// and so neither repeats it nor gives it a fresh share of the time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LocalWork {
    pub spent: u64,
    /// What had been spent when the best board was found.
    pub spent_on_best: u64,
}

/// By their reasoners.
pub(crate) type Bookmarks = BTreeMap<String, Value>;

/// Where the searches of one case stood.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PausedCase {
    pub size: Size,
    pub pair: Pair,
    pub spent: u64,
    /// The bookmarks hold for no other limit.
    pub most_squares: Option<usize>,
    pub bookmarks: Bookmarks,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedTarget {
    pub target: Target,
    board: Option<Vec<String>>,
    found_by: String,
    settled: bool,
    local_search: LocalWork,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    paused: Vec<PausedCase>,
}

/// Which placements a fact is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Subject {
    size: Size,
    degrees: [u32; 2],
    edges: [u32; 2],
    most_squares: Option<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedFact {
    #[serde(flatten)]
    subject: Subject,
    walls: LowerBound,
    reason: String,
}

#[derive(Default)]
struct Attempt {
    best: Option<(Score, Board)>,
    found_by: String,
    is_settled: bool,
    local_work: LocalWork,
    paused: Vec<PausedCase>,
}

#[derive(Default)]
pub(crate) struct Memory {
    /// The targets that needed a search.
    attempts: BTreeMap<Target, Attempt>,
    /// The strongest for each subject, with its reason, by the one pair that it is about, if it is.
    facts: BTreeMap<Option<Pair>, BTreeMap<Subject, (LowerBound, String)>>,
}

impl Subject {
    fn of(size: Size, fact: &Fact) -> Self {
        let ends = |range: &std::ops::RangeInclusive<usize>| {
            [range.start(), range.end()].map(|&end| u32::try_from(end).unwrap_or(u32::MAX))
        };
        Self { size, degrees: ends(&fact.degrees), edges: ends(&fact.edges), most_squares: fact.most_squares }
    }

    fn only_pair(&self) -> Option<Pair> {
        let Self { degrees: [degree, most_degree], edges: [edges, most_edges], .. } = *self;
        ((degree, edges) == (most_degree, most_edges))
            .then_some(Pair { degree: degree as usize, edges: edges as usize })
    }

    fn fact(&self, lower_bound: LowerBound, reason: &str) -> Fact {
        let [degrees, edges] = [self.degrees, self.edges].map(|[least, most]| least as usize..=most as usize);
        Fact::new(degrees, edges, lower_bound, Reason::Earlier(reason.to_owned())).within(self.most_squares)
    }
}

impl Attempt {
    fn offer(&mut self, score: Score, board: &Board, found_by: impl ToString) {
        if self.best.as_ref().is_none_or(|(kept, _)| score < *kept) {
            (self.best, self.found_by) = (Some((score, board.clone())), found_by.to_string());
        }
    }

    fn saved(&self, target: Target) -> SavedTarget {
        SavedTarget {
            target,
            board: self.best.as_ref().map(|(_, board)| board.rows()),
            found_by: self.found_by.clone(),
            settled: self.is_settled,
            local_search: self.local_work,
            paused: self.paused.clone(),
        }
    }
}

impl Memory {
    /// Adds what a file has, and evaluates each of its boards again. Of two tries at a target, the longer says where to go on.
    pub(super) fn absorb(
        &mut self,
        problem: &Problem,
        targets: Vec<SavedTarget>,
        facts: Vec<SavedFact>,
    ) -> Result<()> {
        let length = |local: LocalWork, paused: &[PausedCase]| {
            (local.spent, paused.iter().fold(0, |sum, case| case.spent.saturating_add(sum)))
        };
        for SavedTarget { target, board, found_by, settled, local_search, paused } in targets {
            let attempt = self.attempts.entry(target).or_default();
            if let Some(rows) = board {
                let found = problem.check(board_from_rows(&rows)?, target).map_err(Error::Input)?;
                attempt.offer(problem.score_of(&found), found.board(), found_by);
            }
            attempt.is_settled |= settled;
            if length(local_search, &paused) >= length(attempt.local_work, &attempt.paused) {
                (attempt.local_work, attempt.paused) = (local_search, paused);
            }
        }
        facts.into_iter().for_each(|fact| self.raise(fact.subject, fact.walls, fact.reason));
        Ok(())
    }

    /// The facts that may be about one of the `pairs`.
    fn facts_for(
        &self,
        pairs: impl Iterator<Item = Pair>,
    ) -> impl Iterator<Item = (&Subject, &(LowerBound, String))> {
        [None].into_iter().chain(pairs.map(Some)).filter_map(|pair| self.facts.get(&pair)).flatten()
    }

    pub(super) fn saved(&self) -> (Vec<SavedTarget>, Vec<SavedFact>) {
        self.saved_for(self.attempts.keys().copied(), self.facts.keys().flatten().copied())
    }

    /// Only these targets, in this order, and the facts for these pairs.
    pub(super) fn saved_for(
        &self,
        targets: impl Iterator<Item = Target>,
        pairs: impl Iterator<Item = Pair>,
    ) -> (Vec<SavedTarget>, Vec<SavedFact>) {
        let fact = |(&subject, (walls, reason)): (&Subject, &(LowerBound, String))| SavedFact {
            subject,
            walls: *walls,
            reason: reason.clone(),
        };
        let targets = targets.filter_map(|target| Some(self.attempts.get(&target)?.saved(target)));
        (targets.collect(), self.facts_for(pairs).map(fact).collect())
    }

    pub fn board(&self, target: Target) -> Option<(Board, Finder)> {
        let Attempt { best, found_by, .. } = self.attempts.get(&target)?;
        Some((best.as_ref()?.1.clone(), Finder::Earlier(found_by.clone())))
    }

    pub fn local_work(&self, target: Target) -> LocalWork {
        self.attempts.get(&target).map(|attempt| attempt.local_work).unwrap_or_default()
    }

    /// Whether it has had no local search, and is not the only target.
    pub fn is_untried_among_others(&self, target: Target) -> bool {
        self.attempts.len() > 1 && self.local_work(target).spent == 0
    }

    pub fn is_settled(&self, target: Target) -> bool {
        self.attempts.get(&target).is_some_and(|attempt| attempt.is_settled)
    }

    pub fn unsettled(&self) -> Vec<Target> {
        self.attempts.iter().filter(|(_, attempt)| !attempt.is_settled).map(|(&target, _)| target).collect()
    }

    pub fn paused(&self, target: Target) -> Vec<PausedCase> {
        self.attempts.get(&target).map(|attempt| attempt.paused.clone()).unwrap_or_default()
    }

    /// Whether a proof that `pair` needs so many `walls` on `size` would still be news for an unsettled target.
    pub fn wants(&self, size: Size, pair: Pair, walls: Walls) -> bool {
        let rules_out = |(subject, (known, _)): (&Subject, &(LowerBound, _))| {
            subject.size == size && *known >= LowerBound::AtLeast(walls) && subject.most_squares.is_none()
        };
        self.attempts.get(&pair.value()).is_some_and(|attempt| !attempt.is_settled)
            && !self.facts.get(&Some(pair)).into_iter().flatten().any(rules_out)
    }

    /// Gives the ledger each fact that may be about one of its `pairs`.
    pub fn recall(&self, pairs: &[Pair], ledger: &mut Ledger) -> Result<()> {
        let mut facts = self.facts_for(pairs.iter().copied());
        facts.try_for_each(|(subject, (walls, reason))| {
            ledger.record(subject.size, &subject.fact(*walls, reason))
        })
    }

    fn raise(&mut self, subject: Subject, walls: LowerBound, reason: impl ToString) {
        let facts = self.facts.entry(subject.only_pair()).or_default();
        if facts.get(&subject).is_none_or(|(known, _)| *known < walls) {
            facts.insert(subject, (walls, reason.to_string()));
        }
    }

    pub fn note_fact(&mut self, size: Size, fact: &Fact) {
        self.raise(Subject::of(size, fact), fact.lower_bound, &fact.reason);
    }

    pub fn note_attempt(&mut self, target: Target, ledger: &Ledger, is_settled: bool, local_work: LocalWork) {
        let attempt = self.attempts.entry(target).or_default();
        (attempt.is_settled, attempt.local_work) = (is_settled, local_work);
        if let Some((score, (found, finder))) = ledger.best_score().zip(ledger.best()) {
            attempt.offer(score, found.board(), finder);
        }
        if is_settled {
            attempt.paused.clear();
        }
    }

    pub fn note_paused(&mut self, target: Target, paused: Vec<PausedCase>) {
        self.attempts.entry(target).or_default().paused = paused;
    }
}
