//! Reads what SAT, MaxSAT and pseudo-Boolean solvers print.

use crate::base::{Result, quote, refuse};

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
