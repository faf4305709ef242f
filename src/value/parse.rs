//! A target as people write it.

use std::str::FromStr;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, Zero};

use super::target::Target;
use crate::base::{Error, Result, quote, refuse, serde_as_text};

type Number = Ratio<u128>;

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// As in 22-Mar, 22/03/2026 or 2026-03-22.
fn is_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let is_month = |part: &&str| MONTHS.split(' ').any(|month| part.eq_ignore_ascii_case(month));
    let parts = Vec::from_iter(text.split(['/', '-', '.']));
    let (numbers, months) =
        (parts.iter().filter(|part| is_digits(part)).count(), parts.iter().copied().filter(is_month).count());
    numbers + months == parts.len() && (parts.len() == 3 || (numbers, months) == (1, 1))
}

fn malformed(text: &str) -> Error {
    let advice = if is_date(text) {
        "if a spreadsheet has made a date of a fraction, format that column as text, or use the columns p and q"
    } else {
        "write 22/3, 22 3, 7 1/3, 7.5 or 8"
    };
    Error::Input(format!("{} is not a target; {advice}", quote(text)))
}

/// Whether three digits follow another after one of the spaces that programs put between thousands.
fn has_typeset_thousands(text: &str) -> bool {
    let parts: Vec<&str> = text.split(['\u{a0}', '\u{2009}', '\u{202f}']).collect();
    parts.windows(2).any(|pair| {
        pair[0].ends_with(|mark: char| mark.is_ascii_digit())
            && pair[1].bytes().take_while(u8::is_ascii_digit).count() == 3
    })
}

/// A whole number, a decimal, or either with an exponent.
fn number(word: &str, text: &str) -> Result<Number> {
    let word = word.strip_prefix('+').unwrap_or(word);
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if !is_digits(&[whole, fraction].concat())
        || !is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
    {
        return Err(malformed(text));
    }
    let fraction = fraction.trim_end_matches('0');
    let exact = || {
        let digits = Number::from_integer(["0", whole, fraction].concat().parse().ok()?);
        let shift = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        let scale = Number::from_integer(10_u128.checked_pow(shift.unsigned_abs())?);
        if shift < 0 { digits.checked_div(&scale) } else { digits.checked_mul(&scale) }
    };
    exact().ok_or_else(Target::too_large)
}

fn quotient(p: &str, q: &str, text: &str) -> Result<Number> {
    let (p, q) = (number(p, text)?, number(q, text)?);
    if q.is_zero() {
        refuse!("{} has a zero denominator", quote(text));
    }
    p.checked_div(&q).ok_or_else(Target::too_large)
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        // The usual form, without the cost of the others.
        if let Some((p, q)) = text.split_once('/')
            && let (Ok(p), Ok(q)) = (p.parse(), q.parse())
        {
            return Self::new(p, q);
        }
        if text.split_once(',').is_some_and(|(p, q)| is_digits(p) && is_digits(q)) {
            refuse!(
                "{} could be a decimal, the pair P,Q, or thousands; write it like 7.5, 7/5 or 1000, or put the header p,q above a list of pairs",
                quote(text)
            );
        }
        let spaced = text.replace(['/', '⁄', '∕'], " / ").replace(", ", " ").replace("\",\"", " ");
        let words: Vec<&str> = spaced
            .split(|mark: char| mark.is_whitespace() || "\"“”;".contains(mark))
            .filter(|word| !word.is_empty())
            .collect();
        if words
            .iter()
            .any(|word| word.strip_prefix(['-', '−']).is_some_and(|rest| number(rest, text).is_ok()))
        {
            refuse!("{} is negative, and a return time cannot be", quote(text));
        }
        let is_padded = |pair: &[&str]| is_digits(pair[0]) && pair[1].len() == 3 && pair[1].starts_with('0');
        if words.windows(2).any(is_padded) || has_typeset_thousands(text) {
            refuse!("{} seems to have a space between thousands; write the number without it", quote(text));
        }
        let value = match words[..] {
            [only] => number(only, text)?,
            [p, "/", q] => quotient(p, q, text)?,
            [p, q] if number(p, text)?.is_integer() && number(q, text)?.is_integer() => quotient(p, q, text)?,
            [whole, p, "/", q] if [whole, p, q].into_iter().all(is_digits) => {
                let part = quotient(p, q, text)?;
                if part >= Number::from_integer(1) {
                    refuse!("{} is not a mixed number, because its fraction is not below 1", quote(text));
                }
                number(whole, text)?.checked_add(&part).ok_or_else(Self::too_large)?
            }
            _ => return Err(malformed(text)),
        };
        match (u64::try_from(*value.numer()), u64::try_from(*value.denom())) {
            (Ok(p), Ok(q)) => Self::new(p, q),
            _ => Err(Self::too_large()),
        }
    }
}

serde_as_text!(Target);
