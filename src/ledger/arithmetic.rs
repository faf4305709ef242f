//! What follows from 2E/d alone, with reasons that a person can follow.

use std::{
    ops::{ControlFlow, Deref},
    sync::Arc,
};

use super::{answer::Answer, reason::Method};
use crate::{
    base::{Result, limits},
    board::Size,
    problem::Problem,
    value::{Pair, Target},
};

/// The pairs that arithmetic cannot rule out, by rising degree. There is at least one.
pub(crate) struct FittingPairs(Vec<Pair>);

impl FittingPairs {
    /// Keeps those of `pairs` that the size has enough moves and edges for. If there are none,
    /// that is the answer.
    pub fn new(problem: &Arc<Problem>, target: Target, pairs: Vec<Pair>) -> ControlFlow<Answer, Self> {
        match fitting(problem, target, pairs) {
            Ok(pairs) => ControlFlow::Continue(Self(pairs)),
            Err(why) => ControlFlow::Break(Answer::impossible(problem, target, Method::ARITHMETIC, why)),
        }
    }
}

impl Deref for FittingPairs {
    type Target = [Pair];

    fn deref(&self) -> &[Pair] {
        &self.0
    }
}

fn fitting(problem: &Problem, target: Target, mut pairs: Vec<Pair>) -> Result<Vec<Pair>, String> {
    let piece = problem.rules.piece.noun();
    let Some(&first) = pairs.first() else {
        return Err(if target.is_below_two() {
            "it is below 2, and a return takes at least two moves".to_owned()
        } else if let all @ [_, ..] = &Pair::all(target, &problem.rules.piece)[..] {
            let degrees: Vec<String> = all.iter().map(|pair| pair.degree.to_string()).collect();
            format!("it needs a start of degree {}, not {}", degrees.join(" or "), problem.spelt_degrees())
        } else {
            format!(
                "its denominator needs a start of degree {}, but the {piece} has only {} moves",
                target.degree_step(),
                problem.rules.piece.moves()
            )
        });
    };
    let Pair { degree: moves, edges } = problem.capacity();
    pairs.retain(|pair| pair.degree <= moves && pair.edges <= edges);
    if !pairs.is_empty() {
        return Ok(pairs);
    }
    let lack = if first.edges > edges {
        format!(
            "needs at least {} edge{}, but there are at most {edges}",
            first.edges,
            if first.edges == 1 { "" } else { "s" }
        )
    } else {
        format!("needs a start with at least {} moves, but no square has more than {moves}", first.degree)
    };
    let scope = Problem { degrees: Vec::new(), ..problem.clone() }.scope();
    Err(format!("{target} {lack} on {scope}; {}", remedy(problem, first)))
}

fn remedy(problem: &Problem, pair: Pair) -> String {
    let has_room = |size: &Size| {
        let geometry = problem.geometry(*size);
        geometry.edges() >= pair.edges && geometry.max_degree() >= pair.degree
    };
    let too_small = (pair.edges / problem.rules.piece.moves() * 2).isqrt().max(1);
    match (too_small..=limits::SIDE).map(|side| Size::of(side, side)).find(has_room) {
        Some(size) => format!("the smallest square with enough is {size}"),
        None => format!("no board up to {0}x{0} has enough", limits::SIDE),
    }
}
