//! The written form of a problem, and its validation.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{definition::Problem, objective::Objective};
use crate::{
    base::{Error, Result, refuse},
    board::{Group, Obstacles, Piece, Pins, Rules, Size, Square, square_name},
};

/// A problem as it is written in code or in a file, not yet checked. Defaults are left out of JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ProblemSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_board: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Piece>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub torus: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cylinder: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub open: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub symmetry: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_obstacles: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_area: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_squares: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub degree: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub minimize: Vec<Objective>,
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        ProblemSpec::from(self.clone()).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Problem {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        ProblemSpec::deserialize(input)?.try_into().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl TryFrom<ProblemSpec> for Problem {
    type Error = Error;

    fn try_from(spec: ProblemSpec) -> Result<Self> {
        if spec.board.is_some() && spec.max_board.is_some() {
            refuse!("give an exact size or a largest size, not both");
        }
        let size = spec.board.or(spec.max_board).unwrap_or(Size::CONTEST);
        let indices = |names: &[String]| -> Result<Vec<usize>> {
            if spec.board.is_none() && !names.is_empty() {
                refuse!("pinning a square needs an exact size");
            }
            let mut indices =
                names.iter().map(|name| name.parse::<Square>()?.index(size)).collect::<Result<Vec<_>>>()?;
            indices.sort_unstable();
            indices.dedup();
            Ok(indices)
        };
        let pins = Pins {
            start: indices(spec.start.as_slice())?.pop(),
            open: indices(&spec.open)?,
            blocked: indices(&spec.blocked)?,
            symmetry: spec.symmetry.join(",").parse::<Group>()?,
        };
        if let Some(&square) =
            pins.open.iter().chain(&pins.start).find(|square| pins.blocked.binary_search(square).is_ok())
        {
            refuse!(
                "square {} is pinned as blocked, and also as open or the start",
                square_name(size, square)
            );
        }
        if spec.max_obstacles.is_some_and(|most| most < pins.blocked.len()) {
            refuse!("more squares are pinned as blocked than the limit on obstacles allows");
        }
        let (most_obstacles, objectives) = (spec.max_obstacles.map(Obstacles), spec.minimize);
        if let Some(index) =
            (0..objectives.len()).find(|&index| objectives[..index].contains(&objectives[index]))
        {
            refuse!("the objective {} is listed twice", objectives[index]);
        }
        if spec.torus && spec.cylinder {
            refuse!("a board is a torus or a cylinder, not both");
        }
        let rules =
            Rules { cylinder: spec.cylinder, ..Rules::new(spec.piece.unwrap_or_default(), spec.torus) };
        if rules.piece.slides() {
            refuse!(
                "the {} slides, so an obstacle would cut its moves short; only leapers can be searched for",
                rules.piece.noun()
            );
        }
        let (mut degrees, moves) = (spec.degree, rules.piece.jumps().len());
        degrees.sort_unstable();
        degrees.dedup();
        if let Some(degree) = degrees.last().filter(|&&degree| degree > moves) {
            refuse!("no start has degree {degree}: the {} has only {moves} moves", rules.piece.noun());
        }
        let (exact, most_area, most_squares) = (spec.board.is_some(), spec.max_area, spec.max_squares);
        let problem =
            Self { size, exact, rules, pins, most_obstacles, most_area, most_squares, degrees, objectives };
        check_room(&problem).map(|()| problem)
    }
}

/// Refuses a symmetry or a limit that leaves no size, or no square.
fn check_room(problem: &Problem) -> Result<()> {
    let (least, group) = (if problem.exact { problem.size } else { Size::of(1, 1) }, problem.pins.symmetry);
    if problem.most_squares == Some(0) {
        refuse!("the limit on squares must be at least 1, since the start is one");
    }
    if let Some(most) = problem.most_area.filter(|&most| most < least.area()) {
        refuse!("the limit on area is {most}, but the {least} board has {}", least.area());
    }
    if !problem.allows_size(least) {
        let fault =
            if problem.rules.cylinder { "a cylinder".to_owned() } else { format!("the {least} board") };
        refuse!("{group} symmetry swaps rows and columns, which {fault} does not allow");
    }
    Ok(())
}

impl From<Problem> for ProblemSpec {
    fn from(
        Problem { size, exact, rules, pins, most_obstacles, most_area, most_squares, degrees, objectives }: Problem,
    ) -> Self {
        let name = |square| square_name(size, square);
        Self {
            board: exact.then_some(size),
            max_board: (!exact && size != Size::CONTEST).then_some(size),
            piece: (!rules.piece.is_knight()).then_some(rules.piece),
            torus: rules.torus,
            cylinder: rules.cylinder,
            symmetry: pins.symmetry.names().into_iter().map(str::to_owned).collect(),
            max_area: most_area,
            max_squares: most_squares,
            start: pins.start.map(name),
            open: pins.open.into_iter().map(name).collect(),
            blocked: pins.blocked.into_iter().map(name).collect(),
            max_obstacles: most_obstacles.map(|most| most.0),
            degree: degrees,
            minimize: objectives,
        }
    }
}
