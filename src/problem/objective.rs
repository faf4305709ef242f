//! Objectives, as measures of a board.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Error, Result, quote, refuse},
    board::{Obstacles, Size},
    value::Evaluation,
};

/// Something to make least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// Rows times columns.
    Area,
    /// The longer side.
    Side,
    /// The number of `#` squares, pinned ones included.
    Obstacles,
    /// The number of squares that the piece can reach, the start included.
    Squares,
}

/// All that the objectives see of a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measures {
    pub size: Size,
    pub obstacles: Obstacles,
    pub squares: usize,
}

impl Measures {
    pub fn of(found: &Evaluation) -> Self {
        let board = found.board();
        Self { size: board.size(), obstacles: Obstacles(board.obstacles()), squares: found.squares() }
    }
}

impl Objective {
    const ALL: &[Self] = &[Self::Area, Self::Side, Self::Obstacles, Self::Squares];

    /// It never falls as a measure rises, so bounds on the measures give a bound on it.
    pub(crate) fn measure(self, measures: Measures) -> usize {
        match self {
            Self::Area => measures.size.area(),
            Self::Side => measures.size.side(),
            Self::Obstacles => measures.obstacles.0,
            Self::Squares => measures.squares,
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Area => "area",
            Self::Side => "side",
            Self::Obstacles => "obstacles",
            Self::Squares => "squares",
        })
    }
}

impl FromStr for Objective {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names: Vec<String> = Self::ALL.iter().map(Self::to_string).collect();
        match names.iter().position(|name| name.eq_ignore_ascii_case(text.trim())) {
            Some(index) => Ok(Self::ALL[index]),
            None => refuse!("{} is not an objective; choose from {}", quote(text), names.join(", ")),
        }
    }
}

/// A value for each objective of a query, in their order. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    /// Padded with zeros. Ledgers compare scores all the time, and this takes no loop.
    values: [u32; Objective::ALL.len()],
    count: u8,
}

impl Score {
    pub fn values(self) -> impl Iterator<Item = usize> {
        self.values.into_iter().take(self.count.into()).map(|value| value as usize)
    }

    /// Combines two scores objective by objective.
    pub fn combine(self, other: Self, pick: impl Fn(usize, usize) -> usize) -> Self {
        self.values().zip(other.values()).map(|(ours, theirs)| pick(ours, theirs)).collect()
    }
}

impl FromIterator<usize> for Score {
    fn from_iter<I: IntoIterator<Item = usize>>(values: I) -> Self {
        let mut score = Self { values: Default::default(), count: 0 };
        for value in values {
            // No board measures that much.
            score.values[usize::from(score.count)] = u32::try_from(value).unwrap_or(u32::MAX);
            score.count += 1;
        }
        score
    }
}
