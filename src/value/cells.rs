//! Numbers as spreadsheets write them in a cell.

use super::{parse::is_digits, target::Target};
use crate::base::{Result, quote, refuse};

/// The whole number in a cell.
pub(crate) fn whole_number(cell: &str) -> Result<u64> {
    // Some spreadsheets write a thousand as 1.000, and others write 22 as 22.0 or 2.2E+01.
    let whole = cell.strip_suffix(".0").or(cell.strip_suffix(".00")).unwrap_or(cell);
    let scientific = || {
        let is_one_number = cell.contains(['e', 'E']) && !cell.contains(['/', ' ', ';']);
        cell.parse::<Target>().ok().filter(|value| is_one_number && value.denominator() == 1)
    };
    match whole.parse().ok().or_else(|| scientific().map(Target::numerator)) {
        Some(number) => Ok(number),
        None => {
            refuse!("{} is not a whole number of at most 19 digits, with no sign or separator", quote(cell))
        }
    }
}

/// The target in a cell, where a space is more likely to part thousands than P from Q.
pub(crate) fn target_in(cell: &str) -> Result<Target> {
    if let [high, low] = cell.split_whitespace().take(3).collect::<Vec<_>>()[..]
        && (high.len() <= 3 && low.len() == 3 && is_digits(high) && is_digits(low))
    {
        refuse!("{} could be {high}{low} or {high}/{low}; write one of these", quote(cell));
    }
    cell.parse()
}

/// Whether a list has shown a decimal comma. Where that is the habit, a point parts thousands.
#[derive(Default)]
pub(crate) struct DecimalMark {
    is_comma: bool,
}

impl DecimalMark {
    /// Looks at the text of the list's next target.
    pub fn check(&mut self, cell: &str) -> Result<()> {
        if !cell.bytes().any(|byte| matches!(byte, b',' | b'.')) {
            return Ok(());
        }
        let has_thousands = |word: &str| {
            word.split_once('.').is_some_and(|(high, low)| {
                is_digits(high)
                    && high.len() <= 3
                    && !high.starts_with('0')
                    && is_digits(low)
                    && low.len() == 3
            })
        };
        if self.is_comma && cell.split(|mark: char| !mark.is_ascii_digit() && mark != '.').any(has_thousands)
        {
            refuse!(
                "an earlier line has a decimal comma, so the point in {} could part thousands; write a whole number or P/Q",
                quote(cell)
            );
        }
        self.is_comma |= cell.split_once(',').is_some_and(|(whole, part)| {
            is_digits(&whole.trim_start_matches([' ', '"']).replace('.', ""))
                && is_digits(part.trim_end_matches([' ', '\t', ';', '"']))
        });
        Ok(())
    }
}
