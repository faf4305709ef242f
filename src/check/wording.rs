//! Claims in words. What cannot be put in words here cannot be proven by cases.

use super::case::Claim;
use crate::{
    base::{Result, refuse},
    ledger::{Answer, Bound},
    problem::{Problem, Status},
};

/// The boards that a certificate is about.
pub(super) fn describe_scope(problem: &Problem) -> String {
    let scope = format!("for the {} on {}", problem.rules.piece, problem.scope());
    if problem.pins.has_squares() { format!("under the query {problem}, {scope}") } else { scope }
}

/// What holds if the claim's cases are empty.
pub(super) fn describe(claim: &Claim) -> Result<String> {
    match claim {
        Claim::Answer(answer) => describe_answer(answer),
        Claim::Hole(pair) if (1..=pair.edges).contains(&pair.degree) => Ok(format!("no board has {claim}")),
        Claim::Hole(_) => refuse!("a hole needs a degree from 1 to its edges"),
    }
}

fn describe_answer(answer: &Answer) -> Result<String> {
    if answer.provable().least() != answer.least() {
        refuse!("the claim bounds an objective after one that is not proven least, which no case can show");
    }
    let subject = answer.target();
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
