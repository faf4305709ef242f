//! The habits of spreadsheets, which every reader of a table shares.

use crate::{
    base::{Result, quote, refuse},
    value::Target,
};

/// What separates the cells of a table with this header. Rarer marks win, since a title may hold a
/// comma or a space.
pub(crate) fn delimiter_of(header: &str) -> u8 {
    let is_used =
        |mark: &u8| header.trim_matches(' ').split('"').step_by(2).any(|bare| bare.as_bytes().contains(mark));
    [b'\t', b';', b',', b'|', b' '].into_iter().find(is_used).unwrap_or(b',')
}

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
    let is_group = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    if let [high, low] = cell.split_whitespace().take(3).collect::<Vec<_>>()[..]
        && (high.len() <= 3 && low.len() == 3 && is_group(high) && is_group(low))
    {
        refuse!("{} could be {high}{low} or {high}/{low}; write one of these", quote(cell));
    }
    cell.parse()
}
