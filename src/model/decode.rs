//! Reads the values of variables from what solvers print.

use std::collections::HashMap;

use super::linear::square_variables;
use crate::{
    base::{Result, quote, refuse},
    board::Size,
};

/// How far from 0 or 1 a floating-point solver's binary variable may be.
const TOLERANCE: f64 = 1e-5;

/// Output in the style of the SAT, MaxSAT and pseudo-Boolean competitions.
pub(crate) struct SatOutput<'a> {
    /// The rest of the `s` line.
    pub status: Option<&'a str>,
    /// The first variables' values, if there are `v` lines. Those not named are false.
    pub values: Option<Vec<bool>>,
}

impl<'a> SatOutput<'a> {
    pub fn parse(text: &'a str, variables: usize) -> Result<Self> {
        let mut output = Self { status: None, values: None };
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if let Some(status) = line.strip_prefix("s ").map(str::trim) {
                if output.status.replace(status).is_some_and(|earlier| earlier != status) {
                    refuse!("line {number}: a second status contradicts the first");
                }
            } else if let Some(words) = line.strip_prefix("v ").map(str::trim) {
                let values = output.values.get_or_insert_with(|| vec![false; variables]);
                // MaxSAT solvers print one digit for each variable.
                if words.len() >= variables && words.bytes().all(|digit| matches!(digit, b'0' | b'1')) {
                    values.iter_mut().zip(words.bytes()).for_each(|(value, digit)| *value = digit == b'1');
                    continue;
                }
                for word in words.split_whitespace() {
                    let name = word.strip_prefix('-').unwrap_or(word);
                    let Ok(variable) = name.trim_start_matches('x').parse::<usize>() else {
                        refuse!("line {number}: {} is not a literal", quote(word))
                    };
                    if let Some(value) = values.get_mut(variable.wrapping_sub(1)) {
                        *value = name == word;
                    }
                }
            }
        }
        Ok(output)
    }
}

/// The squares' variables from a listing in which a name is followed by its value, as CBC, GLPK,
/// HiGHS and SCIP write. Those not listed are 0. `None` if no name occurs.
pub(crate) fn named_values(text: &str, size: Size) -> Result<Option<Vec<bool>>> {
    let mut unseen: HashMap<String, usize> = square_variables(size).zip(0..).collect();
    // SCIP keeps an OPB file's names.
    unseen.extend((0..3 * size.area()).map(|index| (format!("x{}", index + 1), index)));
    let mut values = None;
    // GLPK stars its integer columns.
    let mut words = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
        .filter(|(_, word)| *word != "*");
    while let Some((number, name)) = words.next() {
        // Only the first listing counts: dual values may follow it.
        let Some(index) = unseen.remove(name) else { continue };
        let word = words.next().map_or("", |(_, word)| word);
        let Some(&bit) = [0.0, 1.0]
            .iter()
            .find(|&bit| word.parse::<f64>().is_ok_and(|value| (value - bit).abs() <= TOLERANCE))
        else {
            refuse!(
                "line {number}: {name} is {}, but must be 0 or 1; a fractional solution is no board",
                quote(word)
            );
        };
        values.get_or_insert_with(|| vec![false; 3 * size.area()])[index] = bit > 0.5;
    }
    Ok(values)
}
