//! Proves the cases that a folder lacks, on all threads.

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    folder::Folder,
    queue::{Job, Queue, false_claim},
};
use crate::{
    base::{Error, Result, Stop, StopCause, Workers, limits, lock},
    board::{Site, Size},
    check::{Claim, Counter, Formula, Lemma, Obligation, Proof},
    model::{Encoding, PseudoBoolean, Statement},
    problem::{Effort, Problem},
    reason::{Prover, Refutation, refute},
};

/// Proves what `claims` need. Each job runs until the stop that `clock` gives it, and `progress`
/// hears how many of the missing cases have been tried. Returns what stopped a job, if anything did.
pub(super) fn prove_claims(
    folder: &Folder,
    problem: &Problem,
    effort: &Effort,
    claims: &[Claim],
    counter: &mut Counter,
    clock: impl Fn() -> Arc<Stop> + Sync,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Option<StopCause>> {
    let mut missing = BTreeMap::<(usize, Size), Vec<Obligation>>::new();
    for claim in claims {
        for case in claim.cases(problem)? {
            if counter.count(case).is_none() && lock(&folder.shelf).find(case).is_none() {
                missing.entry((case.size.area(), case.size)).or_default().push(case);
            }
        }
    }
    let (total, tried) = (missing.values().map(Vec::len).sum(), AtomicUsize::new(0));
    let queues: Vec<Mutex<Queue>> = missing.into_values().map(Queue::new).map(Mutex::new).collect();
    let (stopped_by, has_failed) = (Mutex::new(None), AtomicBool::new(false));
    let work = |queue: &Mutex<Queue>| loop {
        // One worker plans while the others write, which takes far longer.
        let (mut queue, stop) = (lock(queue), clock());
        let is_over = stop.reached() || has_failed.load(Relaxed);
        let next = if is_over { None } else { queue.next(problem, effort.certifier.is_some(), &stop)? };
        drop(queue);
        let written = match &next {
            Some((Job::Formula(site, case), _)) => write_formula(folder, effort, site, *case, &stop),
            Some((Job::Lemma(site, prover, lemma, nodes), _)) => {
                write_lemma(folder, site, prover, lemma, *nodes, &stop)
            }
            Some((Job::Skip, _)) | None => stop.check().map_err(Error::from),
        };
        match written {
            Err(Error::Stopped(cause)) => *lock(&stopped_by) = Some(cause),
            other => other?,
        }
        let Some((_, cases)) = next else { return Ok(()) };
        progress(tried.fetch_add(cases, Relaxed) + cases, total);
    };
    progress(0, total);
    let each = |_| queues.iter().try_for_each(work).inspect_err(|_| has_failed.store(true, Relaxed));
    Workers::new(effort.threads.min(total)).each(each).into_iter().collect::<Result<()>>()?;
    Ok(*lock(&stopped_by))
}

fn write_lemma(
    folder: &Folder,
    site: &Site,
    prover: &Prover,
    lemma: &Lemma,
    nodes: u64,
    stop: &Stop,
) -> Result<()> {
    let (mut model, mut lemma) = (PseudoBoolean::new(site, lemma.premises(site)), lemma.clone());
    let (refutation, is_connected) = folder.draft(|out| prover.write(&model, nodes, out, stop))?;
    if let Some(start) = lemma.start.as_mut().filter(|_| is_connected) {
        start.connected = true;
        model.add_connectivity();
    }
    folder.keep(Proof::CuttingPlanes(lemma), |out| model.write_opb(out), refutation)
}

/// A formula past a limit on size leaves its case unproven, as a lack of time does.
fn write_formula(folder: &Folder, effort: &Effort, site: &Site, case: Obligation, stop: &Stop) -> Result<()> {
    if site.area() > limits::MODEL_SQUARES {
        return Ok(());
    }
    let statement = Statement::new(site, vec![case.pair()], case.most_walls(&site.pins));
    let mut encoding = match Encoding::new(Statement { most_squares: case.most_squares, ..statement }, stop) {
        Ok(Some(encoding)) => encoding,
        Ok(None) | Err(Error::Limit(_)) => return Ok(stop.check()?),
        Err(error) => return Err(error),
    };
    match refute(&mut encoding, effort.certifier.as_deref(), stop)? {
        Refutation::Proved { cuts, mut proof, workspace: _workspace } => {
            let (refutation, _) = folder.draft(|out| io::copy(&mut proof, out).map_err(folder.failed()))?;
            let formula = Formula { case, starts: encoding.statement.starts.clone(), cuts };
            folder.keep(Proof::Sat(formula), |out| encoding.cnf.write_dimacs(out), refutation)
        }
        Refutation::Stopped => Ok(stop.check()?),
        Refutation::Counterexample(placement) => Err(false_claim(site, &placement, case)),
    }
}
