//! Seeded games.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use fastrand::Rng;
use serde::Serialize;

use super::{chain::Chain, hops::Hops};
use crate::{
    base::{Cancel, Result, Stop, Workers, limits, refuse, thread_count},
    board::{Board, Rules},
    value::{Evaluation, evaluate},
};

/// Games are played in batches of about this many moves. Each batch has a seed of its own, and
/// totals are whole numbers, so the result does not depend on which thread plays which.
const BATCH_MOVES: usize = 1 << 20;
/// The visit counts of all workers together.
const COUNTERS: usize = 32 << 20;
/// The 97.5th percentile of the normal distribution.
const Z_95: f64 = 1.959_964;

/// Games of fewer moves are counted in an array, which is quicker than a map.
const SHORT_GAME: usize = 1 << 14;

struct Totals {
    /// By length.
    short_games: Vec<u64>,
    long_games: BTreeMap<u64, u64>,
    visits: Vec<u64>,
}

/// The outcome of many games, each played until the first return. It serialises as the JSON
/// record that `simulate` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The board and its exact value.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The number of games.
    pub games: u64,
    /// The moves of all games together.
    pub moves: u64,
    /// The mean length of a game.
    pub mean: f64,
    /// A 95% confidence interval for the mean, by the normal approximation.
    pub interval: (f64, f64),
    /// How many moves ended on each square, row by row.
    pub visits: Vec<Vec<u64>>,
    /// Each length that a game had, in ascending order, with the number of such games.
    pub histogram: Vec<(u64, u64)>,
}

fn play(hops: &Hops, games: u64, mut random: Rng, totals: &mut Totals) {
    for _ in 0..games {
        let (mut at, mut length) = (hops.start, 0_u64);
        while at.degree > 0 && (length == 0 || at.square != hops.start.square) {
            at = hops.draw(at, &mut random);
            totals.visits[at.square as usize] += 1;
            length += 1;
        }
        match totals.short_games.get_mut(length as usize) {
            Some(games) => *games += 1,
            None => *totals.long_games.entry(length).or_default() += 1,
        }
    }
}

impl Simulation {
    /// Plays at least 2 `games` on up to `threads` threads (0 for all cores), and calls `progress`
    /// with the size of each batch that ends. The result depends on the seed alone.
    pub fn new(
        board: Board,
        rules: &Rules,
        games: u64,
        seed: u64,
        threads: usize,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Self> {
        Self::cancellable(board, rules, games, seed, threads, progress, &Cancel::default())
    }

    /// As [`new`](Self::new), but fails with [`Error::Stopped`](crate::base::Error::Stopped) once `cancel` is raised.
    pub fn cancellable(
        board: Board,
        rules: &Rules,
        games: u64,
        seed: u64,
        threads: usize,
        progress: impl Fn(u64) + Sync,
        cancel: &Cancel,
    ) -> Result<Self> {
        let size = board.size();
        size.check_area(limits::SEARCH_SQUARES, "a simulation")?;
        rules.check_size(size)?;
        if games < 2 {
            refuse!("a confidence interval needs at least 2 games");
        }
        if games > limits::GAMES {
            refuse!(Limit, "the limit is {} games", limits::GAMES);
        }
        let chain = Chain::new(&board, rules);
        let hops = Hops::new(&chain);
        let batch = (BATCH_MOVES as u64 * chain.moves[0].len().max(1) as u64)
            .div_ceil(chain.degree_sum().max(1) as u64);
        let (next, base) = (AtomicU64::new(0), Rng::with_seed(seed).u64(..));
        // More workers than cores would only take memory, and each has a count for every square.
        let useful = thread_count(0)?.min(games.div_ceil(batch) as usize).min(COUNTERS / size.area());
        let (workers, stop) = (Workers::new(thread_count(threads)?.min(useful)), Stop::on(cancel));
        let shares = workers.each(|_| {
            let mut totals = Totals {
                short_games: vec![0; SHORT_GAME],
                long_games: BTreeMap::new(),
                visits: vec![0; size.area()],
            };
            for done in
                std::iter::repeat_with(|| next.fetch_add(batch, Relaxed)).take_while(|&done| done < games)
            {
                stop.check()?;
                let count = batch.min(games - done);
                play(&hops, count, Rng::with_seed(base ^ done).fork(), &mut totals);
                progress(count);
            }
            Ok(totals)
        });
        let shares = shares.into_iter().collect::<Result<Vec<Totals>>>()?;
        let visits: Vec<u64> =
            (0..size.area()).map(|square| shares.iter().map(|share| share.visits[square]).sum()).collect();
        let (moves, count) = (visits.iter().sum::<u64>(), games as f64);
        let mean = moves as f64 / count;
        let mut histogram = BTreeMap::<u64, u64>::new();
        let lengths =
            shares.into_iter().flat_map(|share| (0..).zip(share.short_games).chain(share.long_games));
        lengths
            .filter(|&(_, games)| games > 0)
            .for_each(|(length, games)| *histogram.entry(length).or_default() += games);
        let squared = histogram
            .iter()
            .map(|(&length, &games)| u128::from(length).pow(2) * u128::from(games))
            .sum::<u128>() as f64;
        let margin = Z_95 * ((squared - count * mean * mean).max(0.0) / (count - 1.0) / count).sqrt();
        let visits = visits.chunks(size.columns()).map(<[u64]>::to_vec).collect();
        Ok(Self {
            evaluation: evaluate(board, rules),
            games,
            moves,
            mean,
            interval: (mean - margin, mean + margin),
            visits,
            histogram: histogram.into_iter().collect(),
        })
    }
}
