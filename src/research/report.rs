//! Merges results files.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{BufReader, Read},
    sync::Arc,
};

use super::{
    family::Shard,
    results::{Line, Scope, read_results},
};
use crate::{
    base::{Result, refuse},
    problem::{Objective, Problem, Status},
    proof::{Answer, BestAnswers},
    render::page,
    text::decoded,
    value::Target,
};

/// The best board and the best bound for each target, from any number of results files.
///
/// Boards are evaluated again. Bounds are taken on trust, unless records contradict each other.
#[derive(Debug, Default)]
pub struct Report {
    problem: Option<Arc<Problem>>,
    best: BestAnswers,
    /// By family, its size and its number of shards: the targets seen in each shard.
    shards: BTreeMap<(String, usize, usize), BTreeMap<usize, BTreeSet<Target>>>,
    remarks: Vec<String>,
}

impl Report {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds what `atlas`, `spectrum` or `solve` wrote as JSON; `name` is for messages.
    pub fn add(&mut self, name: &str, input: impl Read) -> Result<()> {
        let (mut shard, mut errors) = (None, 0);
        let visit = |line| {
            match line {
                Line::Header(header) => {
                    self.adopt(&Arc::new(header.query))?;
                    self.seen_in(shard.insert(header.atlas));
                }
                Line::Answer(mut answer) => {
                    answer.adopt(&self.adopt(answer.problem())?);
                    if let Some(shard) = &shard {
                        self.seen_in(shard).insert(answer.target());
                    }
                    self.best.add(answer)?;
                }
                Line::Error => errors += 1,
                Line::Torn(_) => {
                    self.remarks.push(format!("{name}: the last line is incomplete, and was left out"))
                }
            }
            Ok(())
        };
        read_results(BufReader::new(decoded(input)), visit).map_err(|error| error.at(name))?;
        self.remarks.extend((errors > 0).then(|| format!("{name}: {errors} error records were left out")));
        Ok(())
    }

    fn seen_in(&mut self, scope: &Scope) -> &mut BTreeSet<Target> {
        self.shards
            .entry((scope.family.clone(), scope.targets, scope.shard.count))
            .or_default()
            .entry(scope.shard.index)
            .or_default()
    }

    /// The report's query. Records with nothing to minimise can join those with objectives.
    fn adopt(&mut self, problem: &Arc<Problem>) -> Result<Arc<Problem>> {
        let ours = self.problem.get_or_insert_with(|| problem.clone());
        if ours.objectives.is_empty()
            && !problem.objectives.is_empty()
            && problem.without_objectives() == **ours
        {
            *ours = problem.clone();
            self.best.0.values_mut().for_each(|answer| answer.adopt(problem));
        }
        if problem != ours && **problem != ours.without_objectives() {
            refuse!("this is about the query {problem}, but earlier records are about {ours}");
        }
        Ok(ours.clone())
    }

    /// The merged answers, by ascending target.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.best.0.values()
    }

    /// What the records minimise.
    pub fn objectives(&self) -> &[Objective] {
        self.problem.as_ref().map_or(&[], |problem| &problem.objectives)
    }

    /// Missing and unfinished shards, and lines that were left out.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.remarks.clone();
        for (&(_, targets, count), seen) in &self.shards {
            let missing: Vec<usize> = (1..=count).filter(|index| !seen.contains_key(index)).collect();
            let spell = |run: &[usize]| match run {
                [first, _, .., last] => format!("{first}/{count} to {last}/{count}"),
                _ => run.iter().map(|index| format!("{index}/{count}")).collect::<Vec<_>>().join(", "),
            };
            let names: Vec<String> = missing.chunk_by(|a, b| a + 1 == *b).map(spell).collect();
            warnings.extend((!names.is_empty()).then(|| format!("missing shards: {}", names.join(", "))));
            for (&index, found) in seen {
                let shard = Shard { index, count };
                let due = shard.share(targets);
                warnings.extend((found.len() < due).then(|| {
                    let name = if count > 1 { format!("shard {shard}") } else { "the atlas".to_owned() };
                    format!("{name} is unfinished: it has {} of its {due} targets", found.len())
                }));
            }
        }
        warnings
    }

    /// An OEIS b-file of the first objective, with −1 for an impossible target.
    ///
    /// The index is the target, over whole targets; with `by_rank`, it is the position among
    /// all targets. A b-file has no holes and no guesses, so it ends before the first term that
    /// is missing or unproven.
    pub fn b_file(&self, by_rank: bool) -> Result<String> {
        let (Some(problem), Some(objective)) = (&self.problem, self.objectives().first()) else {
            refuse!("a b-file needs results that minimise something")
        };
        if by_rank && let Some(warning) = self.warnings().first() {
            refuse!("ranks would be wrong, because results are missing ({warning})");
        }
        let subject = if by_rank { "the n-th target, in ascending order" } else { "expected return time n" };
        let mut text = format!(
            "# Least {objective} for {subject}, for the {} on {}; -1 if impossible.\n",
            problem.rules.piece,
            problem.scope()
        );
        let mut expected = None;
        for (rank, answer) in
            (1..).zip(self.answers().filter(|answer| by_rank || answer.target().denominator() == 1))
        {
            let index = if by_rank { rank } else { answer.target().numerator() };
            let due = expected.replace(index + 1).unwrap_or(index);
            match answer.objectives().first() {
                Some(bound) if index == due && bound.value == Some(bound.lower_bound) => {
                    text += &format!("{index} {}\n", bound.lower_bound)
                }
                _ if index == due && answer.status() == Status::Infeasible => {
                    text += &format!("{index} -1\n")
                }
                _ => {
                    return Ok(
                        text + &format!("# Term {due} is missing or unproven, so the file ends here.\n")
                    );
                }
            }
        }
        Ok(text)
    }

    /// One self-contained page to explore the results in.
    pub fn html(&self) -> String {
        page(&self.problem.clone().unwrap_or_default(), self.answers(), &self.warnings())
    }
}
