//! `auto`: exact searches raise the bound one wall at a time, in turns with the local search.

use std::{collections::HashMap, sync::Arc};

use fastrand::Rng;

use super::{
    ledger::{Case, Ledger},
    sites::Known,
};
use crate::{
    Result, Size,
    backend::SatProver,
    board::Placement,
    parallel::in_parallel,
    query::{Pair, Room},
    search::{Annealer, Core, Growth, Progress, Prover, Removal, Slice, two_colour_search},
};

/// Slices grow with the work done, from what an easy case needs to about 20 ms.
const SLICES: std::ops::RangeInclusive<u64> = 1000..=400_000;
/// A smaller slice does not pay for starting threads.
const PARALLEL_SLICE: u64 = 10_000;
/// The sizes on which the traffic bound can be stronger than the searches, and is affordable.
const ISOPERIMETRY_SQUARES: std::ops::RangeInclusive<usize> = 100..=1600;

/// The searches that are working on one case, each with its share of a slice in sixteenths.
struct Race {
    most_walls: Option<usize>,
    runners: Vec<(u64, Box<dyn Prover>)>,
}

struct Portfolio<'a, 'b> {
    ledger: &'a mut Ledger<'b>,
    races: HashMap<(Size, Pair), Race>,
    /// Where the best board came from, if a search found it.
    leader: Option<(Size, Pair, Placement)>,
    random: Rng,
    exact_work: u64,
    local_work: u64,
    /// Local search that is due, in work.
    owed: i64,
    isoperimetry_tried: Vec<(Size, Pair)>,
}

pub(super) fn run(ledger: &mut Ledger) -> Result<()> {
    let random = Rng::with_seed(ledger.solver.effort.seed);
    let owed = -2 * *SLICES.start() as i64;
    let mut portfolio = Portfolio {
        ledger,
        races: HashMap::new(),
        leader: None,
        random,
        exact_work: 0,
        local_work: 0,
        owed,
        isoperimetry_tried: Vec::new(),
    };
    while let Some(case) = portfolio.ledger.take() {
        if portfolio.owed > 0 {
            portfolio.ledger.put(case);
            portfolio.search_locally()?;
        } else if let Some(case) = portfolio.prove(case)? {
            portfolio.ledger.put(case);
        }
    }
    Ok(())
}

/// Chooses the searches for a case.
fn runners(
    known: &Known,
    pair: Pair,
    most_walls: Option<usize>,
    core: Option<Core>,
) -> Vec<(u64, Box<dyn Prover>)> {
    let site = &known.site;
    let growth = || Box::new(Growth::new(site.clone(), pair, most_walls)) as Box<dyn Prover>;
    let sat =
        || SatProver::new(site.clone(), pair, most_walls).map(|sat| (8, Box::new(sat) as Box<dyn Prover>));
    if pair.degree == 0 {
        return vec![(16, growth())];
    }
    let Some(walls) = most_walls else {
        let is_nearly_full = site.edges - pair.edges <= 4 * site.max_degree();
        let removal =
            is_nearly_full.then(|| (16, Box::new(Removal::any(site.clone(), pair)) as Box<dyn Prover>));
        return removal.into_iter().chain([(8, growth())]).chain(sat()).collect();
    };
    let slack = core.map_or(usize::MAX, |core| core.slack(pair));
    let removal = || Box::new(Removal::new(site.clone(), pair, walls, slack)) as Box<dyn Prover>;
    if walls <= 2 && slack != usize::MAX {
        return vec![(16, removal())];
    }
    // A large component has squares of most degrees anyway, so fixing the start helps it less.
    let shares =
        if 2 * pair.edges > site.edges { [(16, false), (6, true)] } else { [(16, true), (6, false)] };
    let by_colour = shares
        .into_iter()
        .filter_map(|(share, from_start)| Some((share, two_colour_search(site, pair, walls, from_start)?)));
    match by_colour.collect::<Vec<_>>() {
        runners if runners.is_empty() => [(8, growth()), (8, removal())].into_iter().chain(sat()).collect(),
        runners => runners,
    }
}

impl<'b> Portfolio<'_, 'b> {
    fn slice(&self, done: u64) -> Slice<'b> {
        let work = (done / 4).clamp(*SLICES.start(), *SLICES.end());
        Slice {
            work,
            threads: if work >= PARALLEL_SLICE { self.ledger.solver.effort.threads } else { 1 },
            stop: self.ledger.stop,
        }
    }

    /// Works on a case for one slice, and returns it unless it is ruled out for good.
    fn prove(&mut self, mut case: Case) -> Result<Option<Case>> {
        let Some(known) = self.ledger.known(case.size)? else { return Ok(Some(case)) };
        if case.fails_counting(&known) {
            return Ok(None);
        }
        let room = self.ledger.room(case.size);
        let most_walls = (room != Room::Any).then_some(case.least_walls);
        if most_walls.is_some() && self.raise_by_isoperimetry(&mut case, &known) {
            return Ok(Some(case));
        }
        let mut race = match self.races.remove(&(case.size, case.pair)) {
            Some(race) if race.most_walls == most_walls => race,
            _ => {
                let core = most_walls.and_then(|walls| known.core(walls, self.ledger.stop));
                if core.is_some_and(|core| core.rules_out(case.pair)) {
                    self.ledger.credit("counting");
                    return Ok(Some(case.above(case.least_walls)));
                }
                let runners = runners(&known, case.pair, most_walls, core);
                self.ledger.note(|| format!("{}: {}", runners[0].1.name(), case.describe(most_walls)));
                Race { most_walls, runners }
            }
        };
        let slice = self.slice(case.spent);
        for (share, runner) in &mut race.runners {
            let work = slice.work * *share / 16;
            match runner.advance(Slice { work, ..slice }) {
                Progress::Paused => self.charge(&mut case, room, work),
                Progress::Found(placement) => {
                    self.offer(&known, case.pair, placement, runner.name())?;
                    return Ok(Some(case));
                }
                Progress::Exhausted => {
                    self.ledger.credit(runner.name());
                    return Ok(most_walls.map(|walls| case.above(walls)));
                }
            }
        }
        self.races.insert((case.size, case.pair), race);
        Ok(Some(case))
    }

    /// Books exact work, which earns the local search a turn: a long one while the proof is far
    /// off, and a short one once the bound is close.
    fn charge(&mut self, case: &mut Case, room: Room, work: u64) {
        case.spent += work;
        self.exact_work += work;
        let is_close = matches!(room, Room::Obstacles(most) if most < case.least_walls + 4);
        self.owed += if is_close { work / 8 } else { work } as i64;
    }

    /// Tries the traffic bound once the search has had about as long as that bound takes.
    fn raise_by_isoperimetry(&mut self, case: &mut Case, known: &Known) -> bool {
        let area = case.size.area();
        let is_due = ISOPERIMETRY_SQUARES.contains(&area)
            && self.exact_work > 5 * (area * area) as u64
            && self.ledger.problem().exact;
        if !is_due || self.isoperimetry_tried.contains(&(case.size, case.pair)) {
            return false;
        }
        self.isoperimetry_tried.push((case.size, case.pair));
        self.ledger.note(|| format!("isoperimetry: {}", case.describe(None)));
        let bound = self
            .ledger
            .stop
            .has_room(16 * area * area)
            .then(|| known.isoperimetry(self.ledger.stop))
            .flatten();
        let least = bound.map_or(0, |bound| bound.least_walls(&known.site, case.pair));
        let raises = least > case.least_walls;
        if raises {
            case.least_walls = least;
            self.ledger.credit("isoperimetry");
        }
        raises
    }

    fn offer(&mut self, known: &Known, pair: Pair, placement: Placement, finder: &str) -> Result<()> {
        let board = known.site.board(&placement);
        self.ledger.offer(board.clone(), finder)?;
        if self.ledger.best().is_some_and(|best| *best.board() == board) {
            self.leader = Some((board.size(), pair, placement));
        }
        Ok(())
    }

    /// Anneals one open case on every thread: the leader's half of the time, or else any.
    fn search_locally(&mut self) -> Result<()> {
        let slice = self.slice(self.local_work);
        if self.local_work == 0 {
            self.ledger.note(|| "local search".to_owned());
        }
        self.local_work += slice.work;
        self.owed -= slice.work as i64;
        let leads = |case: &Case| {
            self.leader.as_ref().is_some_and(|(size, pair, _)| (*size, *pair) == (case.size, case.pair))
        };
        let open: Vec<Case> = self.ledger.open().collect();
        let Some(case) = open
            .iter()
            .copied()
            .find(leads)
            .filter(|_| self.random.bool())
            .or_else(|| self.random.choice(open))
        else {
            return Ok(());
        };
        let Some(known) = self.ledger.known(case.size)? else { return Ok(()) };
        let walls_to_beat = match self.ledger.room(case.size) {
            Room::Obstacles(most) => Some(most + 1),
            _ => None,
        };
        let leader = self.leader.as_ref().filter(|_| leads(&case)).map(|(_, _, placement)| placement);
        let (seed, site) = (self.random.u64(..), Arc::as_ref(&known.site));
        let finds = in_parallel(slice.threads, |thread| {
            Annealer::new(site, case.pair).search(
                leader,
                walls_to_beat,
                slice,
                &mut Rng::with_seed(seed ^ thread as u64),
            )
        });
        finds
            .into_iter()
            .flatten()
            .try_for_each(|placement| self.offer(&known, case.pair, placement, "local search"))
    }
}
