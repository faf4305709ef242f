//! One run of an ILP solver: its model, and what its outcome means.

use crate::{
    base::{Error, Result},
    board::{Placement, Walls},
    model::{Linear, split_solution},
    proof::{Fact, Floor, Reason},
    reason::reasoner::{Findings, Question},
};

pub(super) struct Attempt<'a> {
    question: &'a Question<'a>,
    solver: String,
    limit: Option<Walls>,
}

/// A solver's name, as the finder of a board.
pub(super) fn ilp_name(solver: &str) -> String {
    format!("ILP ({solver})")
}

impl<'a> Attempt<'a> {
    pub fn begin(question: &'a Question<'a>, solver: String) -> Result<(Self, Linear)> {
        let limit = question.closing_limit();
        question.announce(&ilp_name(&solver), limit);
        let model = Linear::new(&question.statement(limit), question.minimise)?;
        (question.note)(format_args!(
            "model: {} variables, {} rows",
            model.variables.len(),
            model.rows.len()
        ));
        Ok((Self { question, solver, limit }, model))
    }

    fn fact(&self, floor: Floor) -> Fact {
        Fact::about(self.question.pair, floor, Reason::FloatingPointIlp(self.solver.clone()))
    }

    pub fn infeasible(&self) -> Findings {
        Some(self.fact(Floor::above(self.limit))).into()
    }

    /// Checks a solution in whole numbers.
    pub fn solved(&self, values: &[bool], is_optimal: bool) -> Result<Findings> {
        let (site, pair) = (self.question.site(), self.question.pair);
        let fits = |placement: &Placement| {
            let walls = site.rim(&placement.inside);
            site.edges_within(&placement.inside) == pair.edges
                && site.degree_in(placement.start, &site.flags(&placement.inside)) == pair.degree
                && site.may_start(placement.start)
                && walls.iter().all(|&wall| site.may_be_wall(wall))
                && self.limit.is_none_or(|most| Walls(walls.len()) <= most)
        };
        let Some(placement) = split_solution(site, values).map(|(placement, _)| placement).filter(fits)
        else {
            let solver = &self.solver;
            return Err(Error::Solver(format!(
                "{solver} gave a solution that breaks the model's constraints"
            )));
        };
        let fact =
            (is_optimal && self.question.minimise).then(|| self.fact(Floor::AtLeast(site.walls(&placement))));
        Ok(Findings { placement: Some(placement), fact })
    }
}
