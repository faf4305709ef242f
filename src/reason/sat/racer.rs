//! SAT as one of the searches of `auto`.
//!
//! varisat cannot pause, so this saves up its slices and starts afresh, each time with more work.

use super::cuts::solve_on_varisat;
use crate::{
    base::Result,
    model::{Encoding, Statement},
    proof::Reason,
    reason::{
        progress::{AtLowestLimit, Progress},
        reasoner::{Findings, Fit, Question, Reasoner, Slice, Support, WHOLE_SHARE},
    },
};

/// The work saved for the first attempt, besides that for building the formula.
const FIRST_ATTEMPT: u64 = 500_000;
const FORMULA_BYTES_PER_WORK: u64 = 10;
/// Each attempt gets this many times the work of the one before.
const GROWTH: u64 = 4;
const WORK_PER_PROOF_BYTE: u64 = 2;

#[derive(Default)]
pub(crate) struct SatRacer(AtLowestLimit<Savings>);

struct Savings {
    saved: u64,
    needed: u64,
}

/// The memory that an attempt begins with; an error if the formula is past the limits.
fn formula_bytes(question: &Question) -> Result<usize> {
    let (site, most_walls) = (question.site(), question.lowest_limit());
    Encoding::estimate_bytes(&Statement { site, pairs: vec![question.pair], starts: Vec::new(), most_walls })
}

impl Reasoner for SatRacer {
    fn name(&self) -> String {
        Reason::Varisat.to_string()
    }

    fn supports(&self, question: &Question) -> Support {
        let fits = question.pair.degree > 0 && formula_bytes(question).is_ok();
        if fits { Support::Race(Fit::General, WHOLE_SHARE / 2) } else { Support::No }
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        let (bytes, stop) = (formula_bytes(question)?, question.stop);
        let begin = |_| Savings { saved: 0, needed: FIRST_ATTEMPT + bytes as u64 / FORMULA_BYTES_PER_WORK };
        self.0.advance(question, Reason::Varisat, begin, |savings| {
            savings.saved += slice.work;
            // Learnt clauses need room too, and the other searches can go on without this one.
            if savings.saved < savings.needed || !stop.has_room(2 * bytes) {
                return Ok(Progress::Paused);
            }
            let allowance = std::mem::take(&mut savings.saved) / WORK_PER_PROOF_BYTE;
            savings.needed *= GROWTH;
            match Encoding::new(question.statement(question.lowest_limit()), stop)? {
                Some(mut encoding) => solve_on_varisat(&mut encoding, &mut Vec::new(), allowance, stop),
                None => Ok(Progress::Paused),
            }
        })
    }
}
