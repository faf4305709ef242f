//! The options of a problem by name, with their values as people type them.

use super::spec::ProblemSpec;
use crate::{
    base::{Result, limits, quote, refuse},
    board::{Group, Size, Square},
    value::whole_number,
};

/// The options that decide the right answer, and so may differ from one target of a list to the next.
pub(super) const OPTIONS: [&str; 14] = [
    "board",
    "max_board",
    "start",
    "open",
    "blocked",
    "degree",
    "piece",
    "torus",
    "cylinder",
    "symmetry",
    "max_obstacles",
    "max_area",
    "max_squares",
    "minimize",
];

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', ' ']).filter(|item| !item.is_empty())
}

fn count(text: &str) -> Result<usize> {
    Ok(usize::try_from(whole_number(text.trim())?).unwrap_or(usize::MAX))
}

fn size(text: &str) -> Result<Size> {
    count(text).map_or_else(|_| text.parse(), |side| Size::new(side, side))
}

fn names(text: &str) -> Result<Vec<String>> {
    Ok(Square::parse_list(text)?.iter().map(Square::to_string).collect())
}

fn degrees(text: &str) -> Result<Vec<usize>> {
    let run = |item: &str| {
        let (least, most) = item.split_once("..").unwrap_or((item, item));
        let (least, most) = (count(least).ok()?, count(most.trim_start_matches('=')).ok()?);
        // No piece has more moves, so a longer run is refused by its end alone.
        (least <= most).then(|| (least..most.min(8 * limits::LEAPERS)).chain([most]))
    };
    match items(text).map(run).collect::<Option<Vec<_>>>() {
        Some(runs) if !runs.is_empty() => Ok(runs.into_iter().flatten().collect()),
        _ => refuse!("write whole numbers with commas between them, such as 2,3,4, or a range such as 2..4"),
    }
}

fn truth(text: &str) -> Result<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" | "1.0" => Ok(true),
        "false" | "no" | "0" | "0.0" => Ok(false),
        _ => refuse!("{} is neither true nor false", quote(text)),
    }
}

impl ProblemSpec {
    /// Replaces one of the [`OPTIONS`].
    pub(super) fn set(&mut self, name: &str, text: &str) -> Result<()> {
        match name {
            "board" => (self.board, self.max_board) = (Some(size(text)?), None),
            "max_board" => (self.board, self.max_board) = (None, Some(size(text)?)),
            "start" => self.start = Some(text.parse::<Square>()?.to_string()),
            "open" => self.open = names(text)?,
            "blocked" => self.blocked = names(text)?,
            "degree" => self.degree = degrees(text)?,
            "piece" => self.piece = Some(text.parse()?),
            "torus" => self.torus = truth(text)?,
            "cylinder" => self.cylinder = truth(text)?,
            "symmetry" => {
                self.symmetry = text.parse::<Group>()?.names().into_iter().map(str::to_owned).collect()
            }
            "max_area" => self.max_area = Some(count(text)?),
            "max_squares" => self.max_squares = Some(count(text)?),
            "max_obstacles" => self.max_obstacles = Some(count(text)?),
            "minimize" => self.minimize = items(text).map(str::parse).collect::<Result<_>>()?,
            _ => refuse!("{} is not an option of a problem; choose from {}", quote(name), OPTIONS.join(", ")),
        }
        Ok(())
    }
}
