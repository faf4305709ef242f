//! What the local search is to beat, and how it judges a set.

use fastrand::Rng;

use crate::{board::Walls, value::Pair};

/// What a set is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub edges: i32,
    pub squares: i32,
    pub walls: i32,
    /// Walls on squares that are pinned open.
    pub clashes: i32,
    pub start_degree: i32,
}

/// The limits of a placement worth having. Fewer squares are better if it seeks them, and else
/// fewer walls. With no limit, any placement will do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aim {
    pub most_walls: Option<Walls>,
    pub most_squares: Option<usize>,
    pub seeks_fewer_squares: bool,
}

impl Aim {
    #[inline(always)]
    pub(super) fn is_met(self, tally: Tally, pair: Pair) -> bool {
        (tally.edges, tally.start_degree, tally.clashes) == (pair.edges as i32, pair.degree as i32, 0)
            && self.most_walls.is_none_or(|Walls(most)| tally.walls as usize <= most)
            && self.most_squares.is_none_or(|most| tally.squares as usize <= most)
    }

    /// What would beat a set that meets this aim, if anything would.
    pub(super) fn beyond(self, tally: Tally) -> Option<Self> {
        if self.seeks_fewer_squares {
            return Some(Self { most_squares: Some(tally.squares as usize - 1), ..self });
        }
        let most_walls = self.most_walls.and((tally.walls as usize).checked_sub(1))?;
        Some(Self { most_walls: Some(Walls(most_walls)), ..self })
    }
}

/// The weights and temperatures of one run.
pub(super) struct Climate {
    pair: Pair,
    edge: f32,
    degree: f32,
    square: f32,
    wall: f32,
    /// So many walls and squares cost nothing.
    free_walls: i32,
    free_squares: i32,
    pub hot: f32,
    pub cold: f32,
}

impl Climate {
    /// No one setting suits both small and large components, so each run draws its own.
    pub fn random(pair: Pair, aim: Aim, random: &mut Rng) -> Self {
        // Once walls stand around the start, only a stiff penalty keeps them from wandering off.
        let stiffness = if random.u8(..4) == 0 { 3.0 } else { 1.0 };
        let mut mostly_low = |low: f32, high: f32| low + (high - low) * random.f32() * random.f32();
        let (edge, degree, hot) =
            (mostly_low(0.08, 0.4), stiffness * mostly_low(0.5, 2.5), mostly_low(0.14, 0.45));
        let wall = if aim.most_walls.is_some() { 1.0 } else { 0.0 };
        let for_walls =
            Self { pair, edge, degree, square: 0.0, wall, free_walls: 0, free_squares: 0, hot, cold: 0.1 };
        let Some(squares) = aim.most_squares else { return for_walls };
        // A square costs about the edges that it brings. With much less, the set settles for loose shapes.
        let edge = mostly_low(0.5, 1.1);
        let square = edge * pair.edges as f32 / squares.max(1) as f32 * (1.3 - mostly_low(0.0, 0.5));
        // Under a limit that hardly binds, the weight of edges that suits the walls does better.
        if !aim.seeks_fewer_squares {
            let is_heeded = aim.most_walls.is_none() || random.bool();
            return Self {
                edge: if is_heeded { edge } else { for_walls.edge },
                square,
                free_squares: squares as i32,
                ..for_walls
            };
        }
        let free_walls = aim.most_walls.map_or(0, |Walls(most)| most as i32);
        Self { edge, square, free_walls, ..for_walls }
    }

    #[inline(always)]
    pub fn cost(&self, tally: Tally) -> f32 {
        self.wall * (tally.walls - self.free_walls).max(0) as f32
            + 3.0 * tally.clashes as f32
            + self.edge * (tally.edges - self.pair.edges as i32).abs() as f32
            + self.degree * (tally.start_degree - self.pair.degree as i32).abs() as f32
            + self.square * (tally.squares - self.free_squares).max(0) as f32
    }
}
