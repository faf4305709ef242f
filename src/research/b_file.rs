//! Sequences as the OEIS takes them. A b-file has no holes and no guesses.

use std::collections::BTreeMap;

use crate::{
    base::{Result, refuse},
    board::Sizes,
    problem::Problem,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Term {
    Value(u64),
    /// Written as −1.
    Impossible,
    /// Missing or unproven.
    Open,
}

/// It ends before the first open term.
pub(super) fn write(title: &str, terms: impl Iterator<Item = Result<(u64, Term)>>) -> Result<String> {
    let mut text = format!("# {title}.\n");
    for term in terms {
        text += &match term? {
            (index, Term::Value(value)) => format!("{index} {value}\n"),
            (index, Term::Impossible) => format!("{index} -1\n"),
            (index, Term::Open) => {
                return Ok(text + &format!("# Term {index} is missing or unproven, so the file ends here.\n"));
            }
        };
    }
    Ok(text)
}

/// Indexed by the side that changes. The title is the `subject`, the boards, and the `ending`.
pub(super) fn by_size<'a>(
    subject: &str,
    terms: impl Iterator<Item = (&'a Problem, Term)>,
    ending: &str,
) -> Result<String> {
    let terms: BTreeMap<_, _> = terms.map(|(problem, term)| (problem.size, (problem, term))).collect();
    let (Some((&first, &(problem, _))), Some(&last)) = (terms.first_key_value(), terms.keys().next_back())
    else {
        refuse!("a b-file needs at least one size")
    };
    let sizes = Sizes::range(first, last)
        .ok()
        .filter(|sizes| terms.keys().all(|&size| sizes.iter().any(|other| other == size)));
    let Some(sizes) = sizes.filter(|_| terms.values().all(|(other, _)| problem.is_like(other))) else {
        refuse!("a b-file by size needs one query, on sizes that are all square or that share a side")
    };
    let scope = problem.scope().replacen(&first.to_string(), &sizes.pattern(), 1);
    let term = |size| Ok((sizes.index(size) as u64, terms.get(&size).map_or(Term::Open, |&(_, term)| term)));
    write(&format!("{subject}, for the {} on {scope}{ending}", problem.rules.piece), sizes.iter().map(term))
}
