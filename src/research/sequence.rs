//! A report as a sequence.

use std::time::Duration;

use super::{
    b_file::{Term, by_size, write},
    report::{Part, Report},
};
use crate::{
    base::{Result, refuse},
    ledger::Answer,
    problem::{Effort, Status},
    solve::Solver,
    value::Target,
};

/// For refuting the whole targets that the results lack: the time for all, and how many are tried.
const TIME_LIMIT: Duration = Duration::from_secs(10);
const MOST_MISSING: usize = 100_000;

/// What the terms are.
#[derive(Clone, Copy)]
enum Measure {
    FirstObjective,
    Count,
}

impl Measure {
    fn of(self, answer: &Answer) -> Term {
        let value = match self {
            _ if answer.status() == Status::Infeasible => return self.of_impossible(),
            Self::Count => answer.count().filter(|count| count.complete).map(|count| count.boards),
            Self::FirstObjective => {
                let bound = answer.objectives()[0];
                bound.value.filter(|&value| value == bound.lower_bound).map(|value| value as u64)
            }
        };
        value.map_or(Term::Open, Term::Value)
    }

    fn of_impossible(self) -> Term {
        match self {
            Self::FirstObjective => Term::Impossible,
            Self::Count => Term::Value(0),
        }
    }
}

impl Report {
    /// An OEIS b-file of the first objective, with −1 for an impossible target.
    ///
    /// The index is the target, over whole targets; with `by_rank`, it is the position among
    /// all targets. For one target on several sizes, it is the side that changes. A whole target that
    /// the results lack gets a short search, in case it is impossible. A b-file has no holes and no
    /// guesses, so it ends before the first term that is still missing or unproven.
    pub fn b_file(&self, by_rank: bool) -> Result<String> {
        let Some(objective) = self.objectives().first() else {
            refuse!("a b-file needs results that minimise something")
        };
        self.sequence(&format!("Least {objective}"), "; -1 if impossible", Measure::FirstObjective, by_rank)
    }

    /// As [`b_file`](Self::b_file), of the [counts](Answer::count). An impossible target has 0.
    pub fn b_file_of_counts(&self, by_rank: bool) -> Result<String> {
        if !self.has_counts() {
            refuse!("these results count no boards");
        }
        let goal: Vec<String> = self.objectives().iter().map(ToString::to_string).collect();
        let goal =
            if goal.is_empty() { String::new() } else { format!(" with least {}", goal.join(", then ")) };
        self.sequence(&format!("Number of boards{goal}, up to symmetry,"), "", Measure::Count, by_rank)
    }

    fn sequence(&self, subject: &str, ending: &str, measure: Measure, by_rank: bool) -> Result<String> {
        let [part] = self.parts.values().collect::<Vec<_>>()[..] else {
            return self.over_sizes(subject, ending, measure);
        };
        if by_rank && let Some(warning) = self.gaps().first() {
            refuse!("ranks would be wrong, because results are missing ({warning})");
        }
        let (problem, index) = (
            &part.problem,
            if by_rank { "the n-th target, in ascending order" } else { "expected return time n" },
        );
        let title =
            format!("{subject} for {index}, for the {} on {}{ending}", problem.rules.piece, problem.scope());
        if by_rank {
            return write(
                &title,
                (1..).zip(self.answers()).map(|(rank, answer)| Ok((rank, measure.of(answer)))),
            );
        }
        over_integers(&title, part, measure)
    }

    fn over_sizes(&self, subject: &str, ending: &str, measure: Measure) -> Result<String> {
        let mut targets = self.answers().map(Answer::target);
        let Some(target) = targets.next().filter(|&first| targets.all(|target| target == first)) else {
            refuse!("a b-file is of one target on several sizes, or of several targets on one size")
        };
        let term = |part: &Part| part.best.0.get(&target).map_or(Term::Open, |answer| measure.of(answer));
        let terms = self.parts.values().map(|part| (&*part.problem, term(part)));
        by_size(&format!("{subject} for expected return time {target}"), terms, ending)
    }
}

fn over_integers(title: &str, part: &Part, measure: Measure) -> Result<String> {
    let wholes =
        || part.best.0.keys().filter(|target| target.denominator() == 1).map(|target| target.numerator());
    let effort = Effort { time_limit: Some(TIME_LIMIT), threads: 1, ..Effort::default() };
    let (stop, solver, mut missing) =
        (effort.stop(), Solver::new(part.problem.without_objectives(), effort)?, 0);
    let term = |whole| {
        let target = Target::reduced(whole, 1);
        if let Some(answer) = part.best.0.get(&target) {
            return Ok((whole, measure.of(answer)));
        }
        missing += 1;
        let is_impossible = missing <= MOST_MISSING && solver.decide(target, &stop)? == Status::Infeasible;
        Ok((whole, if is_impossible { measure.of_impossible() } else { Term::Open }))
    };
    write(title, (wholes().next().unwrap_or(1)..=wholes().next_back().unwrap_or(0)).map(term))
}
