//! Reads the squares' variables from the solution files of ILP solvers.

use std::collections::HashMap;

use crate::{
    base::{Error, Result, quote, refuse},
    board::Size,
    model::linear::rows::square_variables,
};

/// How far from 0 or 1 a floating-point solver's binary variable may be.
const TOLERANCE: f64 = 1e-5;

/// A value as a file gives it.
struct Entry<'a> {
    line: usize,
    variable: usize,
    value: &'a str,
}

/// The index of each variable of the squares, by name.
type Names = HashMap<String, usize>;

/// The squares' variables. Those not listed are 0. `None` if none is listed.
pub(crate) fn listed_values(text: &str, size: Size) -> Result<Option<Vec<bool>>> {
    let count = 3 * size.area();
    let mut names: Names = square_variables(size).zip(0..).collect();
    // SCIP keeps an OPB file's names.
    names.extend((0..count).map(|index| (format!("x{}", index + 1), index)));
    let document;
    let entries = if text.trim_start().starts_with('<') {
        document = roxmltree::Document::parse(text.trim_start())
            .map_err(|error| Error::Input(format!("the XML is broken: {error}")))?;
        from_xml(&document, &names)
    } else if text.lines().any(|line| line.starts_with("s bas ") || line.starts_with("s ipt ")) {
        refuse!("this is a solution of the LP relaxation, which is no board");
    } else if text.lines().any(|line| line.starts_with("s mip ")) {
        by_column_number(text, count)
    } else if text.lines().any(|line| line.split_whitespace().next_back() == Some("Name")) {
        name_last(text, &names)
    } else {
        name_first(text, &names)
    };
    let mut values = vec![None; count];
    for Entry { line, variable, value } in &entries {
        // Only the first listing counts: dual values, or other solutions, may follow it.
        if values[*variable].is_none() {
            let is = |bit: f64| value.parse::<f64>().is_ok_and(|value| (value - bit).abs() <= TOLERANCE);
            if !is(0.0) && !is(1.0) {
                let name = square_variables(size).nth(*variable).unwrap_or_default();
                refuse!(
                    "line {line}: {name} is {}, but must be 0 or 1; a fractional solution is no board",
                    quote(value)
                );
            }
            values[*variable] = Some(is(1.0));
        }
    }
    Ok((!entries.is_empty()).then(|| values.into_iter().map(|value| value == Some(true)).collect()))
}

/// The line on which a solver says that it has no solution.
pub(crate) fn admission(text: &str) -> Option<&str> {
    const PHRASES: [&str; 6] = [
        "infeasible",
        "unsatisfiable",
        "no integer solution",
        "no solution available",
        "integer empty",
        "integer undefined",
    ];
    text.lines().map(str::trim).find(|line| {
        let lower = line.to_lowercase();
        matches!(words(line)[..], ["s", "mip", _, _, "n" | "u", ..])
            || !line.starts_with("c ") && PHRASES.iter().any(|phrase| lower.contains(phrase))
    })
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// A name and then its value, as CBC, SCIP, `glpsol -o` and HiGHS's styles 0, 3 and 4 write.
fn name_first<'a>(text: &'a str, names: &Names) -> Vec<Entry<'a>> {
    // GLPK stars its integer columns, and breaks the line after a long name.
    let mut words = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
        .filter(|(_, word)| *word != "*");
    std::iter::from_fn(|| {
        let (line, &variable) = words.find_map(|(line, word)| Some((line, names.get(word)?)))?;
        Some(Entry { line, variable, value: words.next().map_or("", |(_, word)| word) })
    })
    .collect()
}

/// HiGHS's style 1: index, lower bound, upper bound, value, type and name.
fn name_last<'a>(text: &'a str, names: &Names) -> Vec<Entry<'a>> {
    let entry = |(line, text)| match words(text)[..] {
        [_, _, _, value, _, name] => Some(Entry { line, variable: *names.get(name)?, value }),
        _ => None,
    };
    (1..).zip(text.lines()).filter_map(entry).collect()
}

/// `glpsol -w` and HiGHS's style 2. The squares' variables are the first columns of our files.
fn by_column_number(text: &str, count: usize) -> Vec<Entry<'_>> {
    let entry = |(line, text)| match words(text)[..] {
        ["j", column, value] => {
            let variable =
                column.parse::<usize>().ok()?.checked_sub(1).filter(|&variable| variable < count)?;
            Some(Entry { line, variable, value })
        }
        _ => None,
    };
    (1..).zip(text.lines()).filter_map(entry).collect()
}

/// CPLEX's XML. Of a pool of solutions, the first is the best.
fn from_xml<'a>(document: &'a roxmltree::Document, names: &Names) -> Vec<Entry<'a>> {
    let first = document.descendants().find(|node| node.has_tag_name("variables"));
    let (text, mut line, mut counted) = (document.input_text(), 1, 0);
    let entry = |node: roxmltree::Node<'a, '_>| {
        line += text[counted..node.range().start].matches('\n').count();
        counted = node.range().start;
        Some(Entry {
            line,
            variable: *names.get(node.attribute("name")?)?,
            value: node.attribute("value").unwrap_or(""),
        })
    };
    first.into_iter().flat_map(|variables| variables.children()).filter_map(entry).collect()
}
