//! Checks a certificate, with no search.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use serde::Serialize;

use super::{
    case::{Claim, Counter},
    certificate::{Contents, read_index},
    extent::Extent,
    proofs::{Proof, Shelf},
    recheck::recheck,
    support::Support,
    table::{Table, read_table},
    wording::describe_scope,
};
use crate::{
    base::{Cancel, Error, Result, Stop, refuse, thread_count, try_map},
    problem::Problem,
};

/// The verdict on a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Whether there is a claim, and every claim is proven.
    pub accepted: bool,
    /// What exactly is proven, or the first thing that is wrong.
    pub explanation: String,
    /// The verdict on each claim; none if the certificate is malformed.
    pub rows: Vec<RowVerdict>,
}

/// The verdict on one claim. It serialises as the JSON that the command prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RowVerdict {
    /// The target, or the pair of a hole in a spectrum.
    pub row: String,
    /// Whether the claim is proven.
    pub covered: bool,
    /// What is proven, or what is wrong.
    pub explanation: String,
}

/// Checks the certificate in `folder`. Fails only if there is no index to read.
pub fn verify(folder: &Path) -> Result<Verification> {
    verify_cancellable(folder, &Cancel::default())
}

/// As [`verify`], but fails with [`Error::Stopped`] once `cancel` is raised.
pub fn verify_cancellable(folder: &Path, cancel: &Cancel) -> Result<Verification> {
    verify_rows(folder, None, cancel, |_, _| {})
}

/// As [`verify_cancellable`], and tells `progress` how many proofs are checked, and of how many.
///
/// `table` is CSV as `report` writes it. Its rows then take the place of the certificate's own
/// claims, under the certificate's query. A table that cannot be read is an error.
pub fn verify_rows(
    folder: &Path,
    table: Option<&str>,
    cancel: &Cancel,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Verification> {
    let read = Contents::read(folder, &read_index(folder)?)
        .and_then(|contents| Ok((contents.shelf(folder)?, contents)));
    let (shelf, mut contents) = match read {
        Ok(read) => read,
        Err(fault) => {
            return Ok(Verification { accepted: false, explanation: fault.to_string(), rows: Vec::new() });
        }
    };
    let (claims, unchecked): (Vec<(String, Result<Claim>)>, _) = match table {
        None => (contents.claims.drain(..).map(|claim| (claim.to_string(), Ok(claim))).collect(), Vec::new()),
        Some(text) => {
            let Table { rows, unchecked } =
                read_table(text, &contents.problem).map_err(|error| error.at("the table"))?;
            (
                rows.into_iter()
                    .map(|(target, answer)| (target.to_string(), answer.map(Claim::Answer)))
                    .collect(),
                unchecked,
            )
        }
    };
    let (problem, listed) = (&*contents.problem, contents.cases.as_deref().filter(|_| table.is_none()));
    let stop = Stop::on(cancel);
    let (mut counter, mut rows, mut extent) = (Counter::new(problem, &stop), Vec::new(), Extent::default());
    for (name, claim) in claims {
        claim.iter().for_each(|claim| extent.add(claim));
        rows.push((name, claim.and_then(|claim| Support::of(&claim, problem, listed, &shelf, &mut counter))));
        stop.check()?;
    }

    let supports = rows.iter().filter_map(|(_, support)| support.as_ref().ok());
    let needed: BTreeSet<usize> = supports.flat_map(|support| support.proofs.keys().copied()).collect();
    let (needed, done) = (Vec::from_iter(needed), AtomicUsize::new(0));
    let faults = try_map(thread_count(0)?, &needed, |&place| {
        let checked = recheck(folder, contents.format, problem, &shelf.proofs()[place], &stop);
        progress(done.fetch_add(1, Relaxed) + 1, needed.len());
        match checked {
            Err(Error::Stopped(cause)) => Err(stop.cause().unwrap_or(cause).into()),
            checked => Ok(checked.err().map(|fault| (place, fault.to_string()))),
        }
    })?;
    let faults: HashMap<usize, String> = faults.into_iter().flatten().collect();
    let mut found = conclude(problem, rows, &shelf, &faults, listed.is_some());
    if found.accepted && listed.is_none() {
        found.explanation += &format!("; {}", extent.describe(problem, &mut counter));
        found.explanation.extend(unchecked.iter().map(|name| format!("; the column {name} is not checked")));
    }
    Ok(found)
}

/// `faults` has what is wrong with each proof that failed.
fn conclude(
    problem: &Problem,
    supports: Vec<(String, Result<Support>)>,
    shelf: &Shelf,
    faults: &HashMap<usize, String>,
    is_single: bool,
) -> Verification {
    let (mut counted, mut by_drat, mut by_planes, mut open) = (0, 0, 0, 0);
    let mut names = HashSet::new();
    let mut judge = |support: Support, is_new: bool| {
        if let Some((case, fault)) =
            support.proofs.iter().find_map(|(place, (case, _))| Some((case, faults.get(place)?)))
        {
            refuse!("case {case}: {fault}");
        }
        if !is_new {
            return Ok(support.words);
        }
        counted += support.counted;
        open += usize::from(support.is_open);
        for (place, (_, cases)) in support.proofs {
            *(if matches!(shelf.proofs()[place], Proof::Sat(_)) { &mut by_drat } else { &mut by_planes }) +=
                cases;
        }
        Ok(support.words)
    };
    let verdict = |(row, support): (String, Result<Support>)| {
        let is_new = names.insert(row.clone());
        let judged = support.and_then(|support| judge(support, is_new));
        RowVerdict {
            row,
            covered: judged.is_ok(),
            explanation: judged.unwrap_or_else(|fault| fault.to_string()),
        }
    };
    let rows: Vec<RowVerdict> = supports.into_iter().map(verdict).collect();
    // Rows for one target count once, and are covered only if each of them is.
    let uncovered: HashSet<&str> = rows.iter().filter(|row| !row.covered).map(|row| &*row.row).collect();
    let (scope, distinct, covered) = (describe_scope(problem), names.len(), names.len() - uncovered.len());
    let repeats = rows.len() - distinct;
    let repeats =
        if repeats > 0 { format!("; repeated rows, which count once: {repeats}") } else { String::new() };
    let planes = if by_planes > 0 { format!("; by cutting planes: {by_planes}") } else { String::new() };
    let tally = format!("(cases by counting: {counted}; by DRAT proof: {by_drat}{planes})");
    let goal: Vec<String> = problem.objectives.iter().map(ToString::to_string).collect();
    let goal = if goal.is_empty() { String::new() } else { format!(", minimising {}", goal.join(", then ")) };
    let but = if open > 0 { format!(", but {open} of them claim no optimum") } else { String::new() };
    let explanation = match (rows.iter().find(|row| !row.covered), rows.first()) {
        (_, None) => "there are no rows to check".to_owned(),
        (Some(row), _) if is_single => row.explanation.clone(),
        (None, Some(row)) if is_single => format!("{scope}, {} {tally}", row.explanation),
        (Some(RowVerdict { row, explanation, .. }), _) => format!(
            "{scope}{goal}, {covered} of {distinct} rows are covered{but}; the first that is not is {row}: {explanation}"
        ),
        (None, _) => format!("{scope}{goal}, {covered} of {covered} rows are covered{but} {tally}{repeats}"),
    };
    Verification { accepted: covered > 0 && covered == distinct, explanation, rows }
}
