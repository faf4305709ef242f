//! The tables of `report --summary`.

use std::collections::BTreeSet;

use returned_knight::Overview;

use crate::cli::output::{Cells, cell, typeset};

/// For people, a row names at most so many targets with the largest optimum.
const MOST_NAMED: usize = 2;
const OPTIMA: &str = "fractions with each optimum";

fn listed<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// The columns that say which query a row is for.
fn query(overview: &Overview) -> Cells {
    vec![
        cell("size", Some(overview.size())),
        cell("piece", Some(&overview.rules().piece)),
        cell("terms", Some(overview.terms().join("; "))),
        cell("objective", overview.objective()),
    ]
}

fn totals(overview: &Overview) -> Cells {
    let Overview { values, proven, impossible, unknown, .. } = *overview;
    let counts = [("values", values), ("proven", proven), ("impossible", impossible), ("unknown", unknown)];
    counts
        .into_iter()
        .map(|(name, count)| cell(name, Some(count)))
        .chain([cell("largest", overview.largest())])
        .collect()
}

/// With a column for each optimum that any of them has.
pub fn for_programs(overviews: &[Overview]) -> impl Iterator<Item = Cells> {
    let optima = BTreeSet::from_iter(overviews.iter().flat_map(|overview| overview.optima.keys()));
    overviews.iter().map(move |overview| {
        let counts = optima
            .iter()
            .map(|optimum| cell(format!("optimum_{optimum}"), overview.optima.get(optimum).or(Some(&0))));
        [
            query(overview),
            totals(overview),
            vec![cell("largest_at", Some(listed(&overview.largest_at, " ")))],
            counts.collect(),
        ]
        .concat()
    })
}

/// For people, the terms follow the size, which they may qualify.
fn heading(overview: &Overview) -> Cells {
    let mut cells = query(overview);
    cells.swap(1, 2);
    cells
}

/// Without the counts that are 0 in every row, and with nothing called proven where nothing is minimised.
fn for_people(overviews: &[Overview]) -> Vec<Cells> {
    let row = |overview: &Overview| {
        let at = match &overview.largest_at[..] {
            [first, rest @ ..] if rest.len() >= MOST_NAMED => format!("{first} and {} more", rest.len()),
            all => listed(all, ", "),
        };
        let mut cells = [heading(overview), totals(overview), vec![cell("at", Some(at))]].concat();
        let is_idle = |name: &str| {
            overviews.iter().all(|other| totals(other).contains(&cell(name.to_owned(), Some(0))))
        };
        cells.retain(|(name, _)| !["impossible", "unknown"].contains(&&**name) || !is_idle(name));
        cells
            .iter_mut()
            .filter(|(name, _)| name == "proven" && overview.objective().is_none())
            .for_each(|(_, text)| text.clear());
        cells
    };
    overviews.iter().map(row).collect()
}

pub fn text(overviews: &[Overview]) -> String {
    let mut rows = for_people(overviews);
    for (row, overview) in rows.iter_mut().zip(overviews) {
        let counts = overview.optima.iter().map(|(optimum, count)| format!("{optimum}:{count}"));
        row.push(cell(OPTIMA, Some(listed(counts, " "))));
    }
    typeset::aligned(&rows)
}

/// The counts of each optimum would not fit beside the rest, and so are a second table.
pub fn latex(overviews: &[Overview]) -> String {
    let row = |overview: &Overview| {
        let counts = overview.optima.iter().map(|(optimum, count)| format!("{optimum}:\u{a0}{count}"));
        [heading(overview)[..3].to_vec(), vec![cell(OPTIMA, Some(listed(counts, ", ")))]].concat()
    };
    let optima: Vec<Cells> =
        overviews.iter().filter(|overview| !overview.optima.is_empty()).map(row).collect();
    typeset::latex(&[&for_people(overviews)[..], &optima][..if optima.is_empty() { 1 } else { 2 }])
}
