//! Checks a certificate, with no search.

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use serde::Deserialize;

use super::{
    certificate::{Evidence, INDEX, IndexEntry, Obligation},
    drat::{Rejection, check_drat},
};
use crate::{
    base::{Cancel, Error, Result, Stop, StopCause, limits, refuse, thread_count, try_map},
    board::{Site, square_name},
    model::{Encoding, Statement},
    problem::{Problem, Status},
    proof::{Answer, Bound, Record},
    text::{check_format, read_text},
};

/// The verdict on a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the claim is proven.
    pub accepted: bool,
    /// What exactly is proven, or the first thing that is wrong.
    pub explanation: String,
}

#[derive(Deserialize)]
struct Index<'a> {
    claim: Record<'a>,
    cases: Vec<IndexEntry>,
}

/// Checks the certificate in `folder`. Fails only if there is no index to read.
pub fn verify(folder: &Path) -> Result<Verification> {
    verify_cancellable(folder, &Cancel::default())
}

/// As [`verify`], but fails with [`Error::Stopped`] once `cancel` is raised.
pub fn verify_cancellable(folder: &Path, cancel: &Cancel) -> Result<Verification> {
    let path = folder.join(INDEX);
    let text = File::open(&path).map_err(Error::file("read", &path)).and_then(read_text)?;
    Ok(match check(folder, &text, &Stop::on(cancel)) {
        Ok(explanation) => Verification { accepted: true, explanation },
        Err(stopped @ Error::Stopped(_)) => return Err(stopped),
        Err(fault) => Verification { accepted: false, explanation: fault.to_string() },
    })
}

fn check(folder: &Path, text: &str, stop: &Stop) -> Result<String> {
    let malformed = |error| Error::Input(format!("{INDEX} is malformed: {error}"));
    #[derive(Deserialize)]
    struct Version {
        format: Option<u64>,
    }
    check_format(serde_json::from_str::<Version>(text).map_err(malformed)?.format)?;
    let index: Index = serde_json::from_str(text).map_err(malformed)?;
    let answer = index.claim.into_answer().map_err(|error| error.at("the claim"))?;
    if !answer.problem().objectives.is_empty()
        || answer.problem().rules.torus
            && answer.board().is_none()
            && !answer.problem().pairs(answer.target()).is_empty()
    {
        answer.problem().check_searchable()?;
    }
    if answer.provable().least() != answer.least() {
        refuse!("the claim bounds an objective after one that is not proven least, which no case can show");
    }
    let claim = describe(&answer)?;
    let given: HashMap<Obligation, &Evidence> =
        index.cases.iter().map(|entry| (entry.case, &entry.evidence)).collect();
    let cases = Obligation::required_by(&answer);
    let lacking: Vec<&Obligation> = cases
        .iter()
        .filter(|case| given.get(case).is_none_or(|&evidence| *evidence == Evidence::Unproven))
        .collect();
    if let Some(first) = lacking.first() {
        refuse!(
            "{} of the {} cases that the claim needs have no proof; the first is {first}",
            lacking.len(),
            cases.len()
        );
    }
    let proofs = try_map(thread_count(0)?, &cases, |&case| {
        check_case(folder, answer.problem(), case, given[&case], stop)
            .map_err(|error| error.at(format_args!("case {case}")))
    })?;
    let proofs = proofs.into_iter().filter(|&has_proof| has_proof).count();
    Ok(format!("{claim} (cases by counting: {}; by DRAT proof: {proofs})", cases.len() - proofs))
}

fn describe(answer: &Answer) -> Result<String> {
    let subject = format!(
        "for the {} on {}, {}",
        answer.problem().rules.piece,
        answer.problem().scope(),
        answer.target()
    );
    let subject = if answer.problem().pins.is_empty() {
        subject
    } else {
        format!("under the query {}, {subject}", answer.problem())
    };
    let list = |value: fn(&Bound) -> usize| {
        answer
            .objectives()
            .iter()
            .map(|bound| format!("{} {}", bound.name, value(bound)))
            .collect::<Vec<_>>()
            .join(", then ")
    };
    let (least, best) = (list(|bound| bound.lower_bound), list(|bound| bound.value.unwrap_or(0)));
    Ok(match answer.status() {
        Status::Infeasible => format!("{subject} is impossible"),
        Status::Optimal => format!("{subject} needs exactly {least}"),
        Status::Feasible if least.is_empty() => format!("{subject} is achieved by the witness"),
        Status::Feasible => {
            format!("{subject} is achieved with {best}, and nothing beats {least}; optimality is not claimed")
        }
        Status::Unknown => refuse!("the certificate claims nothing"),
    })
}

/// Returns whether the case rests on a DRAT proof.
fn check_case(
    folder: &Path,
    problem: &Problem,
    case: Obligation,
    evidence: &Evidence,
    stop: &Stop,
) -> Result<bool> {
    stop.check()?;
    let Evidence::Sat { starts, cuts } = evidence else {
        if case.counting(problem).as_ref() != Some(evidence) {
            refuse!("counting does not rule it out in the way stated");
        }
        return Ok(false);
    };
    case.size.check_area(limits::MODEL_SQUARES, "a SAT model")?;
    let site = problem.site(case.size);
    check_starts(&site, case, starts)?;
    let statement = Statement {
        site: &site,
        pairs: vec![case.pair()],
        starts: starts.clone(),
        most_walls: case.most_walls(problem),
    };
    let mut encoding = Encoding::new(statement, stop)?.ok_or(StopCause::Cancelled)?;
    for (number, island) in (1..).zip(cuts) {
        if !encoding.is_valid_cut(island) || encoding.cnf.clause_count > limits::CLAUSES {
            refuse!(
                "cut {number} is not sound: it must list, in order, squares that have fewer than {} edges among them",
                case.edges
            );
        }
        encoding.add_cut(island);
    }
    // Outside checkers read the file, so it must be the very formula that the case gives.
    let (formula, proof) = (folder.join(case.file_name("cnf")), folder.join(case.file_name("drat")));
    let (mut rebuilt, mut stored) = (Vec::new(), Vec::new());
    let read = encoding
        .cnf
        .write_dimacs(&mut rebuilt)
        .and_then(|()| File::open(&formula)?.take(2 * rebuilt.len() as u64).read_to_end(&mut stored));
    read.map_err(Error::file("read", &formula))?;
    stored.retain(|&byte| byte != b'\r');
    if stored != rebuilt {
        refuse!("{} is not the formula of this case", case.file_name("cnf"));
    }
    match check_drat(&encoding.cnf, File::open(&proof).map_err(Error::file("read", &proof))?, stop) {
        Ok(()) => Ok(true),
        Err(Rejection::Invalid(fault)) => refuse!("{}: {fault}", case.file_name("drat")),
        Err(Rejection::Stopped) => Err(StopCause::Cancelled.into()),
    }
}

/// Checks the symmetry rule: every possible start is the image of a listed one, under a map
/// that is shown here, edge by edge, to keep the graph and the pins.
fn check_starts(site: &Site, case: Obligation, starts: &[usize]) -> Result<()> {
    if case.edges > site.edges
        || !starts.is_sorted_by(|a, b| a < b)
        || starts.iter().any(|&start| start >= site.area())
    {
        refuse!("the starts must be squares of the board, in order, and the board must have the edges");
    }
    let mut covered = vec![false; site.area()];
    for symmetry in site.symmetries() {
        let keeps = |square: usize| {
            let (image, traits) = (symmetry.apply(square), |square| {
                (site.is_blocked(square), site.may_be_wall(square), site.may_start(square))
            });
            traits(image) == traits(square)
                && site
                    .neighbours(square)
                    .all(|near| site.neighbours(image).any(|other| other == symmetry.apply(near)))
        };
        let all: Vec<usize> = (0..site.area()).collect();
        if starts.iter().any(|&start| !covered[symmetry.apply(start)])
            && symmetry.image(&all) == all
            && all.into_iter().all(keeps)
        {
            starts.iter().for_each(|&start| covered[symmetry.apply(start)] = true);
        }
    }
    match (0..site.area()).find(|&square| !covered[square] && site.can_start(square, case.degree, case.edges))
    {
        Some(square) => refuse!(
            "the start {} is left out, and no symmetry maps a listed start to it",
            square_name(site.size(), square)
        ),
        None => Ok(()),
    }
}
