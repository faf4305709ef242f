//! Merges results files.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Read,
    sync::Arc,
};

use super::{
    family::Shard,
    results::{Header, Line, Scope, read_results_or_text},
    table::read_table,
};
use crate::{
    base::{Result, refuse},
    board::Size,
    ledger::{Answer, BestAnswers},
    problem::{Objective, Problem, Query},
    render::page,
    value::Target,
};

/// The results for one size.
#[derive(Debug)]
pub(super) struct Part {
    pub problem: Arc<Problem>,
    pub best: BestAnswers,
    /// By family, its size and its number of shards: the targets seen in each shard.
    shards: BTreeMap<(String, usize, usize), BTreeMap<usize, BTreeSet<Target>>>,
}

/// The best board and the best bound for each target, from any number of results files. They must be
/// about one query, but may ask it on several exact sizes.
///
/// Boards are evaluated again. Bounds are taken on trust, unless records contradict each other.
#[derive(Debug, Default)]
pub struct Report {
    /// By the number of their query, and then by size.
    pub(super) parts: BTreeMap<(usize, Size), Part>,
    is_mixed: bool,
    /// What the user has said that tables are about.
    tables: Query,
    /// About lines that could not be used.
    remarks: Vec<String>,
    /// About listings, of which only one board is kept, and about what a table was taken to mean.
    notes: Vec<String>,
}

impl Report {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty report that takes several queries, such as one for each piece, and keeps them apart. It is for
    /// their [`overviews`](Self::overviews).
    pub fn mixed() -> Self {
        Self { is_mixed: true, ..Self::default() }
    }

    /// Says what the tables that are added later are about, since CSV does not. They bring their own objectives. Without a size, or
    /// without rules, those are taken from each table's boards, with a [warning](Self::warnings).
    #[must_use]
    pub fn with_tables_about(self, query: Query) -> Self {
        Self { tables: query, ..self }
    }

    /// Adds what `atlas`, `spectrum`, `solve` or `report` wrote as JSON or CSV; `name` is for messages.
    pub fn add(&mut self, name: &str, input: impl Read) -> Result<()> {
        let (mut scopes, mut errors, mut equals) = (BTreeMap::<Size, Scope>::new(), 0, 0);
        let mut previous: Option<Answer> = None;
        let given = self.tables.clone();
        let mut visit = |line| {
            match line {
                Line::Header(Header { atlas, query, .. }) => {
                    self.part_for(&query)?.seen_in(&atlas);
                    scopes.insert(query.size, atlas);
                }
                Line::Answer(answer) => {
                    if let Some(scope) = scopes.get(&answer.problem().size) {
                        self.part_for(answer.problem())?.seen_in(scope).insert(answer.target());
                    } else {
                        equals += usize::from(
                            previous.replace(answer.clone()).is_some_and(|last| is_equal(&last, &answer)),
                        );
                    }
                    self.add_answer(answer)?;
                }
                Line::Error => errors += 1,
            }
            Ok(())
        };
        let (remarks, assumption) =
            match read_results_or_text(input, &mut visit).map_err(|error| error.at(name))? {
                Ok(ending) => (
                    Vec::from_iter(
                        ending.torn.map(|_| "the last line is incomplete, and was left out".to_owned()),
                    ),
                    None,
                ),
                Err(text) => {
                    let table = read_table(&text, &given).map_err(|error| error.at(name))?;
                    table
                        .answers
                        .into_iter()
                        .map(Line::Answer)
                        .try_for_each(visit)
                        .map_err(|error| error.at(name))?;
                    (table.remarks, table.assumption)
                }
            };
        self.remarks.extend(remarks.iter().map(|remark| format!("{name}: {remark}")));
        self.notes.extend(assumption.map(|assumption| format!("{name}: {assumption}")));
        self.remarks.extend((errors > 0).then(|| format!("{name}: error records left out: {errors}")));
        self.notes.extend((equals > 0).then(|| {
            format!(
                "{name}: a report keeps one board for each target; equally good boards left out: {equals}"
            )
        }));
        Ok(())
    }

    /// Adds one answer.
    pub fn add_answer(&mut self, mut answer: Answer) -> Result<()> {
        let part = self.part_for(answer.problem())?;
        answer.adopt(&part.problem);
        part.best.add(answer).map(drop)
    }

    /// Records with nothing to minimise can join those with objectives.
    fn part_for(&mut self, problem: &Problem) -> Result<&mut Part> {
        let joins = |ours: &Problem| {
            let (theirs, known) = (&problem.objectives, &ours.objectives);
            ours.is_like(problem) && (theirs == known || theirs.is_empty() || known.is_empty())
        };
        let like = self.parts.iter().find(|(_, part)| joins(&part.problem));
        let (query, ours) = match (like, self.parts.last_key_value()) {
            (Some((&(query, _), part)), _) => (query, &*part.problem),
            (None, Some((_, last))) if !self.is_mixed => {
                refuse!("this is about the query {problem}, but earlier records are about {}", last.problem)
            }
            (None, last) => (last.map_or(0, |(&(query, _), _)| query + 1), problem),
        };
        let (theirs, known) = (&problem.objectives, &ours.objectives);
        let objectives = if theirs.is_empty() { known } else { theirs }.clone();
        let aimed =
            |problem: &Problem| Arc::new(Problem { objectives: objectives.clone(), ..problem.clone() });
        if objectives != *known {
            for (_, part) in self.parts.iter_mut().filter(|((other, _), _)| *other == query) {
                part.problem = aimed(&part.problem);
                part.best.0.values_mut().for_each(|answer| answer.adopt(&part.problem));
            }
        }
        let new = || Part { problem: aimed(problem), best: BestAnswers::default(), shards: BTreeMap::new() };
        let part = self.parts.entry((query, problem.size)).or_insert_with(new);
        if part.problem.pins != problem.pins {
            refuse!("this is about the query {problem}, but earlier records are about {}", part.problem);
        }
        Ok(part)
    }

    /// The merged answers, by ascending size and then target.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.parts.values().flat_map(|part| part.best.0.values())
    }

    /// What the records minimise.
    pub fn objectives(&self) -> &[Objective] {
        self.parts.values().next().map_or(&[], |part| &part.problem.objectives)
    }

    /// The sizes that the records' queries name, in ascending order.
    pub fn sizes(&self) -> Vec<Size> {
        BTreeSet::from_iter(self.parts.keys().map(|&(_, size)| size)).into_iter().collect()
    }

    /// Forgets the other sizes. Fails if it lacks this one.
    pub fn keep_size(&mut self, size: Size) -> Result<()> {
        if !self.sizes().contains(&size) {
            refuse!("no record is about the size {size}");
        }
        self.parts.retain(|&(_, kept), _| kept == size);
        Ok(())
    }

    /// Whether any answer has a [count](Answer::count).
    pub fn has_counts(&self) -> bool {
        self.answers().any(|answer| answer.count().is_some())
    }

    /// Missing and unfinished shards, lines that were left out, and what a table was taken to be about.
    pub fn warnings(&self) -> Vec<String> {
        [self.gaps(), self.notes.clone()].concat()
    }

    /// The warnings that a target may be missing.
    pub(super) fn gaps(&self) -> Vec<String> {
        let mut gaps = self.remarks.clone();
        for ((_, size), part) in &self.parts {
            let place = if self.parts.len() > 1 { format!("{size}: ") } else { String::new() };
            gaps.extend(part.unfinished().into_iter().map(|warning| place.clone() + &warning));
        }
        gaps
    }

    /// One self-contained page to explore the results in. It shows one size: the largest.
    pub fn html(&self) -> String {
        let (mut warnings, part) = (self.warnings(), self.parts.values().next_back());
        warnings
            .extend((self.parts.len() > 1).then(|| "the results for smaller sizes are not shown".to_owned()));
        let problem = part.map(|part| part.problem.clone()).unwrap_or_default();
        page(&problem, part.into_iter().flat_map(|part| part.best.0.values()), &warnings)
    }
}

/// Whether two answers are different boards of one listing.
fn is_equal(a: &Answer, b: &Answer) -> bool {
    (a.target(), a.problem(), a.objectives()) == (b.target(), b.problem(), b.objectives())
        && a.board() != b.board()
}

impl Part {
    fn seen_in(&mut self, scope: &Scope) -> &mut BTreeSet<Target> {
        self.shards
            .entry((scope.family.clone(), scope.targets, scope.shard.count))
            .or_default()
            .entry(scope.shard.index)
            .or_default()
    }

    fn unfinished(&self) -> Vec<String> {
        let mut warnings = Vec::new();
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
}
