//! Every set of obstacles in turn: the third opinion, with no pruning to get wrong.

mod revolving_door;

use std::{
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use revolving_door::{RevolvingDoor, binomial};
use serde_json::Value;

use super::lowest_limit::{AtLowestLimit, LimitedSearch};
use crate::{
    base::{Result, Stop, Workers, limits},
    board::{Placement, Site, Walls},
    reason::reasoner::{Findings, Progress, Question, Reasoner, Slice, Support},
    value::Pair,
};

const NAME: &str = "exhaustive search";
/// Ranks that a thread takes at a time.
const CHUNK: u64 = 1 << 16;
/// Ranks in one turn, for each thread.
const TURN: u64 = 1 << 24;

/// The board in one word. The squares that may be blocked take the lowest bits.
struct Bitboard<'a> {
    site: &'a Site,
    pair: Pair,
    most_squares: usize,
    squares: Vec<usize>,
    around: Vec<u64>,
    choices: usize,
    starts: u64,
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// The open squares and the edges among them, kept up to date square by square.
struct State {
    open: u64,
    edges: usize,
}

impl<'a> Bitboard<'a> {
    fn new(site: &'a Site, pair: Pair, most_squares: usize) -> Self {
        let mut squares: Vec<usize> = (0..site.area()).filter(|&square| !site.is_blocked(square)).collect();
        squares.sort_by_key(|&square| !site.may_be_wall(square));
        let mask = |keep: &dyn Fn(usize) -> bool| {
            (0..squares.len()).filter(|&bit| keep(squares[bit])).map(|bit| 1 << bit).sum::<u64>()
        };
        let around = squares
            .iter()
            .map(|&square| mask(&|other| site.neighbours(square).any(|near| near == other)))
            .collect();
        let (choices, starts) = (
            mask(&|square| site.may_be_wall(square)).count_ones() as usize,
            mask(&|square| site.may_start(square)),
        );
        Self { site, pair, most_squares, squares, around, choices, starts }
    }

    fn degree(&self, bit: usize, open: u64) -> usize {
        (self.around[bit] & open).count_ones() as usize
    }

    fn block_exactly(&self, state: &mut State, obstacles: u64) {
        for bit in members(state.open ^ !obstacles) {
            state.open ^= 1 << bit;
            let degree = self.degree(bit, state.open);
            state.edges =
                if state.open >> bit & 1 == 1 { state.edges + degree } else { state.edges - degree };
        }
    }

    fn examine(&self, open: u64) -> Option<Placement> {
        let (pair, mut seen) = (self.pair, 0);
        for start in members(self.starts & open).filter(|&bit| self.degree(bit, open) == pair.degree) {
            if seen >> start & 1 == 1 {
                continue;
            }
            let (mut component, mut fresh) = (0_u64, 1 << start);
            while fresh != 0 {
                component |= fresh;
                fresh = members(fresh).fold(0, |all, bit| all | self.around[bit]) & open & !component;
            }
            if members(component).map(|bit| self.degree(bit, open)).sum::<usize>() == 2 * pair.edges
                && component.count_ones() as usize <= self.most_squares
                && let inside = Vec::from_iter(members(component).map(|bit| self.squares[bit]))
                && self.site.is_symmetric(&inside)
            {
                return Some(Placement { start: self.squares[start], inside });
            }
            seen |= component;
        }
        None
    }
}

#[derive(Default)]
pub(crate) struct Exhaustive(AtLowestLimit);

/// How many sets have been tried.
struct Tried(u64);

/// Shares the next turn's ranks, of `count` in all, among threads.
fn split(
    workers: &Workers,
    Tried(tried): &mut Tried,
    count: u64,
    stop: &Stop,
    visit: impl Fn(Range<u64>) -> Option<Placement> + Sync,
) -> Progress {
    let end = count.min(tried.saturating_add(TURN * workers.count() as u64));
    let (next, done) = (AtomicU64::new((*tried).min(end)), AtomicBool::new(false));
    let verdicts = if count > CHUNK { workers } else { Workers::alone() }.each(|_| {
        loop {
            let first = next.fetch_add(CHUNK, Relaxed);
            if first >= end || done.load(Relaxed) {
                return Progress::Exhausted;
            }
            if stop.reached() {
                return Progress::Paused;
            }
            if let Some(placement) = visit(first..end.min(first + CHUNK)) {
                done.store(true, Relaxed);
                return Progress::Found(placement);
            }
        }
    });
    let priority = |verdict: &Progress| match verdict {
        Progress::Exhausted => 0,
        Progress::Paused => 1,
        _ => 2,
    };
    match verdicts.into_iter().max_by_key(priority) {
        Some(Progress::Exhausted) if end < count => {
            *tried = end;
            Progress::Paused
        }
        verdict => verdict.unwrap_or(Progress::Paused),
    }
}

impl Reasoner for Exhaustive {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, _: &Question) -> Support {
        Support::Alone
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        question.site().size().check_area(limits::EXHAUSTIVE_SQUARES, "the exhaustive back end")?;
        self.0.advance(question, slice, NAME, |limit| {
            question.announce(NAME, limit);
            Box::new(Tried(0))
        })
    }

    fn bookmark(&self) -> Option<Value> {
        self.0.bookmark()
    }
}

impl LimitedSearch for Tried {
    fn resume(&mut self, question: &Question, slice: Slice) -> Progress {
        search(question, self, slice.workers)
    }

    fn place(&self) -> Value {
        self.0.into()
    }

    fn go_to(&mut self, place: Value) -> Option<()> {
        place.as_u64().map(|tried| self.0 = tried)
    }
}

/// Tries every set of as many obstacles as the question's lowest limit, since fewer are ruled out; or else every set.
fn search(question: &Question, tried: &mut Tried, workers: &Workers) -> Progress {
    let (site, wanted) = (question.site(), question.pair.edges);
    let board = Bitboard::new(site, question.pair, question.sieve.most_squares.unwrap_or(usize::MAX));
    let scan = |sets: &mut dyn Iterator<Item = u64>, most_edges: usize| {
        let mut state = State { open: !0, edges: site.edges };
        for obstacles in sets {
            board.block_exactly(&mut state, obstacles);
            if (wanted..=most_edges).contains(&state.edges)
                && let Some(placement) = board.examine(state.open)
            {
                return Some(placement);
            }
        }
        None
    };
    let Some(Walls(count)) = question.lowest_limit() else {
        // Blocking all that is out of reach leaves only the edges between pinned squares.
        let most_edges = wanted + site.edges_within(&site.pins.open);
        return split(workers, tried, 1 << board.choices, question.stop, |ranks| {
            scan(&mut ranks.map(|rank| rank ^ rank >> 1), most_edges)
        });
    };
    split(workers, tried, binomial(board.choices, count), question.stop, |ranks| {
        let mut door = RevolvingDoor::new(board.choices, count, ranks.start);
        let first = door.mask;
        let rest = ranks.skip(1).map(|_| {
            door.step();
            door.mask
        });
        scan(&mut [first].into_iter().chain(rest), usize::MAX)
    })
}
