//! Drives one back end through the cases.

use super::ledger::Ledger;
use crate::{
    Result,
    backend::{Approach, Engine, Task, Verdict},
    query::Room,
};

pub(super) fn run(ledger: &mut Ledger, engine: &dyn Engine) -> Result<()> {
    let problem = ledger.problem();
    while let Some(mut case) = ledger.take() {
        let Some(known) = ledger.known(case.size)? else {
            ledger.put(case);
            break;
        };
        if case.fails_counting(&known) {
            continue;
        }
        // Among many sizes, a hard proof on one may be made needless by a find on another.
        let from_below = match engine.approach() {
            _ if !problem.exact => true,
            Approach::Alternating => case.spent % 2 == 1,
            approach => approach == Approach::Rising,
        };
        let most_walls = match ledger.room(case.size) {
            Room::Obstacles(most) => Some(if from_below { case.least_walls } else { most }),
            _ => None,
        };
        ledger.note(|| format!("{}: {}", engine.name(), case.describe(most_walls)));
        let note = |text: &str| ledger.note(|| text.to_owned());
        let task = Task {
            site: &known.site,
            pair: case.pair,
            least_walls: case.least_walls,
            most_walls,
            minimise: problem.counts_obstacles(),
            stop: ledger.stop,
            note: &note,
        };
        case.spent += 1;
        match engine.solve(&task)? {
            Verdict::Found(placement) => ledger.offer(known.site.board(&placement), &engine.name())?,
            Verdict::Least(placement) => {
                case.least_walls = known.site.rim(&placement.inside).len();
                ledger.credit(&engine.proof_name());
                ledger.offer(known.site.board(&placement), &engine.name())?;
            }
            Verdict::Impossible => {
                ledger.credit(&engine.proof_name());
                let Some(most) = most_walls else { continue };
                case = case.above(most);
            }
            Verdict::Stopped => {
                ledger.put(case);
                break;
            }
        }
        ledger.put(case);
    }
    Ok(())
}
