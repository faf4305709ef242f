//! Exact statistics of the walk, from its equations rather than from 2E/d.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Serialize, Serializer};

use super::{
    chain::Chain,
    distribution::{median, probabilities},
    lifting::hitting_sums,
};
use crate::{
    base::{Cancel, Result, Stop, limits, refuse},
    board::{Board, Rules, Square, square_name},
    value::{Evaluation, evaluate},
};

/// The long-run behaviour at one reachable square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareStatistics {
    /// The square's chess name.
    pub name: String,
    /// Its row and column, from the top left.
    pub place: (usize, usize),
    /// Its number of legal moves.
    pub degree: usize,
    /// The share of time that the piece spends on it.
    pub stationary: BigRational,
    /// The expected return time of a walk that starts on it.
    pub return_time: BigRational,
}

/// Exact statistics of the return time T. With no legal move, T is 0. It serialises as the JSON
/// record that `analyze` prints.
///
/// ```
/// use returned_knight::{Analysis, Rules};
///
/// let analysis = Analysis::new("N.. ... ...".parse()?, &Rules::default(), 4, None)?;
/// assert_eq!(analysis.variance.to_string(), "112");
/// assert_eq!(analysis.distribution[2].to_string(), "1/2");
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The board, and its value by 2E/d.
    pub evaluation: Evaluation,
    /// The mean, from the hitting-time equations.
    pub mean: BigRational,
    /// The variance.
    pub variance: BigRational,
    /// The least n with P(T ≤ n) ≥ 1/2.
    pub median: usize,
    /// P(T = n), from n = 0.
    pub distribution: Vec<BigRational>,
    /// The reachable squares, row by row.
    pub squares: Vec<SquareStatistics>,
    /// The expected moves from the start to the square that was asked for; 0 for the start.
    pub hitting_time: Option<BigRational>,
    /// That square.
    pub to: Option<Square>,
}

fn ratio(numerator: usize, denominator: usize) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

/// The mean and the variance of T.
fn moments(chain: &Chain, board: &Board, stop: &Stop) -> Result<(BigRational, BigRational)> {
    let degree = |state: usize| chain.moves[state].len();
    let [next_to_start, by_degree] = hitting_sums(
        chain,
        board.size(),
        0,
        [&|state| chain.moves[0].contains(&state).into(), &degree],
        stop,
    )?;
    // Second moments m of the hitting times solve the same equations with deg·(2h − 1) on the
    // right. Adding all those equations leaves just the sum of m over the start's neighbours.
    let second_moments = by_degree * BigInt::from(2) - ratio(chain.degree_sum() - degree(0), 1);
    let rest = next_to_start / ratio(degree(0), 1);
    Ok((&rest + ratio(1, 1), second_moments / ratio(degree(0), 1) - &rest * &rest))
}

impl Analysis {
    /// Finds P(T = n) up to `moves`, and the hitting time of `to` if it is given.
    pub fn new(board: Board, rules: &Rules, moves: usize, to: Option<Square>) -> Result<Self> {
        Self::cancellable(board, rules, moves, to, |_| {}, &Cancel::default())
    }

    /// As [`new`](Self::new), and calls `progress` with each n whose P(T = n) is found.
    ///
    /// The distribution comes last, and ends early if `cancel` is raised. Before it, that is an [`Error::Stopped`](crate::base::Error::Stopped).
    pub fn cancellable(
        board: Board,
        rules: &Rules,
        moves: usize,
        to: Option<Square>,
        progress: impl Fn(usize),
        cancel: &Cancel,
    ) -> Result<Self> {
        let (size, stop) = (board.size(), &Stop::on(cancel));
        size.check_area(limits::STUDY_SQUARES, "an analysis")?;
        rules.check_size(size)?;
        if moves > limits::DISTRIBUTION_MOVES {
            refuse!(
                Limit,
                "the exact distribution goes up to at most {} moves, not {moves}",
                limits::DISTRIBUTION_MOVES
            );
        }
        let chain = Chain::new(&board, rules);
        let hitting_time = to.map(|to| {
            let index = to.index(size)?;
            let Some(goal) = chain.squares.iter().position(|&square| square == index) else {
                refuse!("the {} cannot reach {to}, so its hitting time is infinite", rules.piece.noun())
            };
            let [time] = hitting_sums(&chain, size, goal, [&|state| (state == 0).into()], stop)?;
            Ok(time)
        });
        let (hitting_time, total) = (hitting_time.transpose()?, chain.degree_sum());
        let statistics = |(&square, moves): (&usize, &Vec<usize>)| SquareStatistics {
            name: square_name(size, square),
            place: size.coordinates(square),
            degree: moves.len(),
            stationary: ratio(moves.len().max(1), total.max(1)),
            return_time: ratio(total, moves.len().max(1)),
        };
        let mut squares: Vec<SquareStatistics> =
            chain.squares.iter().zip(&chain.moves).map(statistics).collect();
        squares.sort_by_key(|square| square.place);
        let zero = || ratio(0, 1);
        let ((mean, variance), median, distribution) = if total == 0 {
            ((zero(), zero()), 0, (0..=moves).map(|count| ratio((count == 0).into(), 1)).collect())
        } else {
            let found = (1..=moves).zip(probabilities(&chain, stop).map_while(Result::ok));
            let found = found.inspect(|&(moves, _)| progress(moves)).map(|(_, probability)| probability);
            (
                moments(&chain, &board, stop)?,
                median(&chain, stop)?,
                [zero()].into_iter().chain(found).collect(),
            )
        };
        let evaluation = evaluate(board, rules);
        if mean != ratio(2 * evaluation.edges(), evaluation.start_degree().max(1)) {
            refuse!(Internal, "the chain's mean is {mean}, but 2E/d is {}", evaluation.return_time());
        }
        Ok(Self { evaluation, mean, variance, median, distribution, squares, hitting_time, to })
    }
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct SquareRecord<'a> {
            square: &'a str,
            degree: usize,
            stationary: String,
            return_time: String,
        }
        #[derive(Serialize)]
        struct AnalysisRecord<'a> {
            #[serde(flatten)]
            evaluation: &'a Evaluation,
            variance: String,
            median: usize,
            distribution: Vec<String>,
            by_square: Vec<SquareRecord<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            hitting_time: Option<String>,
        }
        let by_square = self.squares.iter().map(|square| SquareRecord {
            square: &square.name,
            degree: square.degree,
            stationary: square.stationary.to_string(),
            return_time: square.return_time.to_string(),
        });
        let record = AnalysisRecord {
            evaluation: &self.evaluation,
            variance: self.variance.to_string(),
            median: self.median,
            distribution: self.distribution.iter().map(ToString::to_string).collect(),
            by_square: by_square.collect(),
            hitting_time: self.hitting_time.as_ref().map(ToString::to_string),
        };
        record.serialize(out)
    }
}
