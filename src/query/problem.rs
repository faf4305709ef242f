//! What is asked, apart from the target: the part of a query that decides the right answer.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    Board, Error, Piece, Result, Rules, Size, Square,
    board::{Geometry, Pins, Site, square_name},
    error::{quote, refuse},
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
}

impl Objective {
    pub(crate) fn measure(self, size: Size, obstacles: usize) -> usize {
        match self {
            Self::Area => size.area(),
            Self::Side => size.side(),
            Self::Obstacles => obstacles,
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Area => "area",
            Self::Side => "side",
            Self::Obstacles => "obstacles",
        })
    }
}

impl FromStr for Objective {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "area" => Ok(Self::Area),
            "side" => Ok(Self::Side),
            "obstacles" => Ok(Self::Obstacles),
            _ => refuse!("{} is not an objective; choose from area, side, obstacles", quote(text)),
        }
    }
}

/// The objectives' values in their order, padded with zeros. Less is better.
pub(crate) type Key = [usize; 3];

/// Which boards of one size beat a given key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Room {
    None,
    Any,
    /// Those with at most this many obstacles.
    Obstacles(usize),
}

/// A query as it is written, in code or in a file. Defaults are left out of JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Written {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_board: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Piece>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub torus: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub open: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub minimize: Vec<Objective>,
}

/// A validated query.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub(crate) struct Problem {
    pub size: Size,
    /// Whether smaller sizes are ruled out.
    pub exact: bool,
    pub rules: Rules,
    pub pins: Pins,
    pub objectives: Vec<Objective>,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            size: Size::CONTEST,
            exact: false,
            rules: Rules::default(),
            pins: Pins::default(),
            objectives: Vec::new(),
        }
    }
}

impl Problem {
    pub fn is_default(&self) -> bool {
        let Self { size, exact, rules, pins, objectives } = self;
        *size == Size::CONTEST
            && !exact
            && rules.piece.is_knight()
            && !rules.torus
            && pins.is_empty()
            && objectives.is_empty()
    }

    pub fn geometry(&self, size: Size) -> Geometry {
        Geometry::new(size, &self.rules)
    }

    pub fn site(&self, size: Size) -> Site {
        Site::new(self.geometry(size), self.pins.clone())
    }

    pub fn most_moves(&self) -> usize {
        self.rules.piece.jumps().len()
    }

    pub fn counts_obstacles(&self) -> bool {
        self.objectives.contains(&Objective::Obstacles)
    }

    pub fn without_objectives(&self) -> Self {
        Self { objectives: Vec::new(), ..self.clone() }
    }

    /// How a board breaks the size or a pin, if it does.
    pub fn misfit(&self, board: &Board) -> Option<String> {
        match (self.exact, board.size()) {
            (true, size) if size != self.size => {
                Some(format!("the board is {size}, but must be {}", self.size))
            }
            (false, size) if !size.fits_in(self.size) => {
                Some(format!("the board is {size}, but must fit in {}", self.size))
            }
            _ => self.pins.broken_by(board),
        }
    }

    pub fn key(&self, size: Size, obstacles: usize) -> Key {
        std::array::from_fn(|index| {
            self.objectives.get(index).map_or(0, |objective| objective.measure(size, obstacles))
        })
    }

    pub fn key_of(&self, board: &Board) -> Key {
        self.key(board.size(), board.obstacles())
    }

    /// Which boards of `size` are strictly better than `best`.
    pub fn room(&self, size: Size, best: Option<Key>) -> Room {
        let Some(best) = best else { return Room::Any };
        if self.key(size, usize::MAX) < best {
            return Room::Any;
        }
        if self.key(size, self.pins.blocked.len()) >= best {
            return Room::None;
        }
        let place = self.objectives.iter().position(|&objective| objective == Objective::Obstacles);
        let count = best[place.expect("the two keys above differ only by their obstacles")];
        Room::Obstacles(if self.key(size, count) < best { count } else { count - 1 })
    }

    /// The largest size that matters for a component with `edges` edges.
    ///
    /// No two of its squares are more than `edges` moves apart, and cropping a plain board to
    /// the component keeps the value and worsens no objective.
    pub fn window(&self, edges: usize) -> Size {
        if self.exact || self.rules.torus {
            return self.size;
        }
        self.size.clipped(edges.saturating_mul(self.rules.piece.reach()).saturating_add(1))
    }

    /// Every allowed size within the window, but only one of a size and its transpose.
    pub fn sizes(&self, edges: usize) -> Vec<Size> {
        if self.exact {
            return vec![self.size];
        }
        let limit = self.window(edges);
        let all = (1..=limit.rows())
            .flat_map(|rows| (1..=limit.columns()).map(move |columns| Size::of(rows, columns)));
        all.filter(|size| size.rows() <= size.columns() || !size.transposed().fits_in(limit)).collect()
    }

    /// The sizes that decide whether any board exists. A plain board can be padded with
    /// obstacles, so the largest will do.
    pub fn deciding_sizes(&self, edges: usize) -> Vec<Size> {
        if self.rules.torus { self.sizes(edges) } else { vec![self.window(edges)] }
    }

    /// The boards in question, to follow "on".
    pub fn scope(&self) -> String {
        let shape = if self.rules.torus { "torus" } else { "board" };
        let pins = if self.pins.is_empty() { "" } else { " with these pins" };
        if self.exact {
            format!("the {} {shape}{pins}", self.size)
        } else {
            format!("any {shape} up to {}", self.size)
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl TryFrom<Written> for Problem {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        if written.board.is_some() && written.max_board.is_some() {
            refuse!("give an exact size (--board) or a largest size (--max-board), not both");
        }
        let size = written.board.or(written.max_board).unwrap_or(Size::CONTEST);
        let indices = |names: &[String]| -> Result<Vec<usize>> {
            if written.board.is_none() && !names.is_empty() {
                refuse!("pinning a square needs an exact size: add --board");
            }
            let mut indices =
                names.iter().map(|name| name.parse::<Square>()?.index(size)).collect::<Result<Vec<_>>>()?;
            indices.sort_unstable();
            indices.dedup();
            Ok(indices)
        };
        let pins = Pins {
            start: indices(written.start.as_slice())?.pop(),
            open: indices(&written.open)?,
            blocked: indices(&written.blocked)?,
        };
        if let Some(&square) =
            pins.open.iter().chain(&pins.start).find(|square| pins.blocked.binary_search(square).is_ok())
        {
            refuse!(
                "square {} is pinned as blocked, and also as open or the start",
                square_name(size, square)
            );
        }
        let objectives = written.minimize;
        if let Some(index) =
            (0..objectives.len()).find(|&index| objectives[..index].contains(&objectives[index]))
        {
            refuse!("the objective {} is listed twice", objectives[index]);
        }
        let rules = Rules::new(written.piece.unwrap_or_default(), written.torus);
        Ok(Self { size, exact: written.board.is_some(), rules, pins, objectives })
    }
}

impl From<Problem> for Written {
    fn from(Problem { size, exact, rules, pins, objectives }: Problem) -> Self {
        let name = |square| square_name(size, square);
        Self {
            board: exact.then_some(size),
            max_board: (!exact && size != Size::CONTEST).then_some(size),
            piece: (!rules.piece.is_knight()).then_some(rules.piece),
            torus: rules.torus,
            start: pins.start.map(name),
            open: pins.open.into_iter().map(name).collect(),
            blocked: pins.blocked.into_iter().map(name).collect(),
            minimize: objectives,
        }
    }
}
