//! SAT as the only engine, on varisat or on an outside program.

use super::{
    cuts::{solve_on_varisat, solve_with_cuts},
    outside::solve_outside,
};
use crate::{
    base::Result,
    model::Encoding,
    proof::Reason,
    reason::{
        process::Program,
        reasoner::{Findings, Question, Reasoner, Slice, Support},
    },
};

#[derive(Clone)]
pub(crate) struct SatBackend {
    program: Option<Program>,
    /// It asks for a better board and for a better bound by turns, so that a stop leaves both.
    from_below: bool,
}

impl SatBackend {
    pub fn new(program: Option<Program>) -> Self {
        Self { program, from_below: false }
    }
}

impl Reasoner for SatBackend {
    fn name(&self) -> String {
        format!("SAT ({})", self.program.as_ref().map_or("varisat".to_owned(), Program::name))
    }

    fn supports(&self, _: &Question) -> Support {
        Support::Alone
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        let limit = if self.from_below { question.lowest_limit() } else { question.closing_limit() };
        self.from_below = !self.from_below;
        question.announce(&self.name(), limit);
        let Some(mut encoding) = Encoding::new(question.statement(limit), question.stop)? else {
            return Ok(Findings::default());
        };
        let (cnf, cuts) = (&encoding.cnf, &mut Vec::new());
        (question.note)(format_args!("formula: {} variables, {} clauses", cnf.variables, cnf.clause_count));
        let (progress, reason) = match &self.program {
            None => (solve_on_varisat(&mut encoding, cuts, u64::MAX, question.stop)?, Reason::Varisat),
            Some(program) => (
                solve_with_cuts(&mut encoding, cuts, |cnf| solve_outside(program, cnf, question))?,
                Reason::CheckedSat(program.name()),
            ),
        };
        Ok(progress.findings(question.pair, limit, reason))
    }
}
