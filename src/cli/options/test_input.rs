//! The input of one test in a contest.

use std::ops::RangeInclusive;

use returned_knight::{Error, Fields, Request, Result, Size};

/// What each word of the input is, and perhaps its limits.
#[derive(Clone)]
pub struct TestInput {
    fields: Fields,
    words: Vec<(String, Option<RangeInclusive<u64>>)>,
}

fn refusal<T>(cause: String) -> Result<T> {
    Err(Error::Input(cause))
}

fn word(item: &str) -> Result<(String, Option<RangeInclusive<u64>>)> {
    let Some((name, limits)) = item.split_once('=') else { return Ok((item.trim().to_owned(), None)) };
    match limits.split_once("..").map(|(least, most)| (least.trim().parse(), most.trim().parse())) {
        Some((Ok(least), Ok(most))) if least <= most => Ok((name.trim().to_owned(), Some(least..=most))),
        _ => refusal(format!("write the limits of {name} as LEAST..MOST, such as 1..1000")),
    }
}

impl std::str::FromStr for TestInput {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = text.split(',').map(word).collect::<Result<Vec<_>>>()?;
        let Some(fields) = Fields::new(words.iter().map(|(name, _)| name)) else {
            return refusal("name the target among them, as target or as p and q".to_owned());
        };
        if let Some(name) = fields.ignored().first() {
            return refusal(format!(
                "{name:?} is neither the target nor an option, such as rows, columns or max_obstacles"
            ));
        }
        Ok(Self { fields, words })
    }
}

impl TestInput {
    /// Any white space may part the words.
    pub fn read(&self, text: &str) -> Result<Request> {
        let words: Vec<&str> = text.split_whitespace().take(self.words.len() + 1).collect();
        if words.len() != self.words.len() {
            let names: Vec<&str> = self.words.iter().map(|(name, _)| name.as_str()).collect();
            let fault = if words.len() < names.len() { "too few" } else { "too many" };
            return refusal(format!("there are {fault} words for the fields {}", names.join(", ")));
        }
        for ((word, (name, limits)), field) in words.iter().zip(&self.words).zip(self.fields.names()) {
            // A table's cell may have 22.0 for 22, or a whole board for a size. A contestant expects neither.
            match field.as_str() {
                "board" => _ = word.parse::<Size>()?,
                "p" | "q" | "numerator" | "denominator" | "rows" | "columns" | "max_obstacles"
                | "max_area" | "max_squares"
                    if limits.is_none() && word.parse::<u64>().is_err() =>
                {
                    return refusal(format!("{name} must be a whole number"));
                }
                _ => {}
            }
            if let Some(limits) =
                limits.as_ref().filter(|limits| !word.parse().is_ok_and(|n| limits.contains(&n)))
            {
                return refusal(format!(
                    "{name} must be a whole number from {} to {}",
                    limits.start(),
                    limits.end()
                ));
            }
        }
        self.fields.read(&words)
    }
}
