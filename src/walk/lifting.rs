//! Exact hitting times by Dixon's p-adic lifting.
//!
//! The expected times h to reach a goal satisfy deg(v)·h(v) − Σ h(neighbours) = deg(v), with
//! h(goal) = 0. That matrix is symmetric and banded. It is factored once modulo a prime p, and
//! each solve with the factors gives one more base-p digit of h. Only a few weighted sums of h
//! are wanted, so only their digits are kept.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::chain::Chain;
use crate::{
    base::{Result, Stop},
    board::Size,
};

/// The equations, numbered so that the band is narrow.
struct System {
    /// The state of each unknown.
    states: Vec<usize>,
    degrees: Vec<i64>,
    neighbours: Vec<Vec<usize>>,
}

impl System {
    fn new(chain: &Chain, goal: usize, size: Size) -> Self {
        let place = |state: usize| size.coordinates(chain.squares[state]);
        // By rows, by columns, or breadth first, which suits a torus.
        let orders: [&dyn Fn(usize) -> (usize, usize); 3] =
            [&place, &|state| (place(state).1, place(state).0), &|state| (state, 0)];
        let systems = orders.map(|order| {
            let mut states: Vec<usize> = (0..chain.moves.len()).filter(|&state| state != goal).collect();
            states.sort_by_key(|&state| order(state));
            let mut unknowns = vec![None; chain.moves.len()];
            states.iter().enumerate().for_each(|(unknown, &state)| unknowns[state] = Some(unknown));
            let neighbours = states
                .iter()
                .map(|&state| chain.moves[state].iter().filter_map(|&near| unknowns[near]).collect())
                .collect();
            Self {
                degrees: states.iter().map(|&state| chain.moves[state].len() as i64).collect(),
                states,
                neighbours,
            }
        });
        let envelope =
            |system: &Self| (0..system.states.len()).map(|row| row - system.first_column(row)).sum::<usize>();
        systems.into_iter().min_by_key(envelope).expect("there are three orders")
    }

    fn first_column(&self, row: usize) -> usize {
        self.neighbours[row].iter().fold(row, |first, &column| first.min(column))
    }
}

/// L·D·Lᵀ modulo a prime below 2³¹.
struct Factors {
    prime: u64,
    /// Each row of L from its first non-zero column up to, but without, the diagonal.
    lower: Vec<Vec<u32>>,
    inverse_pivots: Vec<u64>,
}

/// The sum of products of two lists that are aligned at their ends.
fn dot(a: &[u32], b: &[u32], prime: u64) -> u64 {
    let length = a.len().min(b.len());
    let products =
        a[a.len() - length..].iter().zip(&b[b.len() - length..]).map(|(&a, &b)| u64::from(a) * u64::from(b));
    // Summing the halves apart cannot overflow, and vectorises.
    let (high, low) =
        products.fold((0, 0), |(high, low), product| (high + (product >> 32), low + (product & 0xffff_ffff)));
    (((high % prime) << 32) + low) % prime
}

impl Factors {
    /// `None` if the prime divides a pivot.
    fn new(system: &System, prime: u64, stop: &Stop) -> Result<Option<Self>> {
        let mut factors = Self { prime, lower: Vec::new(), inverse_pivots: Vec::new() };
        for (row, neighbours) in system.neighbours.iter().enumerate() {
            stop.check()?;
            let first = system.first_column(row);
            // The row of L·D.
            let mut scaled = Vec::new();
            for column in first..row {
                let entry = 2 * prime - u64::from(neighbours.contains(&column));
                scaled.push(((entry - dot(&scaled, &factors.lower[column], prime)) % prime) as u32);
            }
            let lower: Vec<u32> = scaled
                .iter()
                .zip(&factors.inverse_pivots[first..])
                .map(|(&entry, inverse)| (u64::from(entry) * inverse % prime) as u32)
                .collect();
            let pivot = system.degrees[row] - dot(&scaled, &lower, prime) as i64;
            let euclid = pivot.rem_euclid(prime as i64).extended_gcd(&(prime as i64));
            if euclid.gcd != 1 {
                return Ok(None);
            }
            factors.inverse_pivots.push(euclid.x.rem_euclid(prime as i64) as u64);
            factors.lower.push(lower);
        }
        Ok(Some(factors))
    }

    fn solve(&self, right: &[i64]) -> Vec<i64> {
        let prime = self.prime;
        let mut forward = Vec::with_capacity(right.len());
        for (lower, &value) in self.lower.iter().zip(right) {
            forward.push((value - dot(lower, &forward, prime) as i64).rem_euclid(prime as i64) as u32);
        }
        let (mut known, mut solution) = (vec![0_u128; right.len()], vec![0; right.len()]);
        for (row, lower) in self.lower.iter().enumerate().rev() {
            let value = (u64::from(forward[row]) * self.inverse_pivots[row] + prime
                - (known[row] % u128::from(prime)) as u64)
                % prime;
            known[row - lower.len()..row]
                .iter_mut()
                .zip(lower)
                .for_each(|(sum, &entry)| *sum += u128::from(u64::from(entry) * value));
            solution[row] = value as i64;
        }
        solution
    }
}

/// The fraction with numerator at most `most` that equals `residue` modulo `modulus`.
fn reconstruct(residue: BigInt, modulus: &BigInt, most: &BigInt, stop: &Stop) -> Result<BigRational> {
    let (mut previous, mut current) = ((modulus.clone(), BigInt::zero()), (residue % modulus, BigInt::one()));
    while current.0 > *most {
        stop.check()?;
        let (quotient, remainder) = previous.0.div_rem(&current.0);
        let next = (remainder, previous.1 - quotient * &current.1);
        previous = std::mem::replace(&mut current, next);
    }
    Ok(BigRational::new(current.0, current.1))
}

/// For each weighting of the states, Σ weight(v)·h(v). No weight may exceed the state's degree.
pub(super) fn hitting_sums<const N: usize>(
    chain: &Chain,
    size: Size,
    goal: usize,
    weights: [&dyn Fn(usize) -> usize; N],
    stop: &Stop,
) -> Result<[BigRational; N]> {
    let system = System::new(chain, goal, size);
    let is_prime = |&number: &u64| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    let factors = (1_u64 << 30..1 << 31)
        .rev()
        .filter(is_prime)
        .find_map(|prime| Factors::new(&system, prime, stop).transpose())
        .expect("the pivots have fewer prime factors than there are primes to try")?;
    // The determinant of a positive definite matrix is at most the product of its diagonal, and
    // a hitting time is at most 2E times the distance. Beyond twice the product of the bounds
    // on numerator and denominator, a residue has only one such fraction.
    let most_denominator: BigInt = system.degrees.iter().copied().map(BigInt::from).product();
    let most_numerator = &most_denominator * chain.degree_sum() * chain.degree_sum() * chain.moves.len();
    let enough = 2 * &most_numerator * most_denominator;
    let (mut modulus, mut sums, mut residual) =
        (BigInt::one(), weights.map(|_| BigInt::zero()), system.degrees.clone());
    while modulus <= enough {
        stop.check()?;
        let digits = factors.solve(&residual);
        for (sum, weight) in sums.iter_mut().zip(weights) {
            *sum += &modulus
                * system
                    .states
                    .iter()
                    .zip(&digits)
                    .map(|(&state, digit)| weight(state) as i64 * digit)
                    .sum::<i64>();
        }
        for (row, left) in residual.iter_mut().enumerate() {
            let applied = system.degrees[row] * digits[row]
                - system.neighbours[row].iter().map(|&column| digits[column]).sum::<i64>();
            *left = (*left - applied) / factors.prime as i64;
        }
        modulus *= factors.prime;
    }
    let mut fractions = weights.map(|_| BigRational::zero());
    for (fraction, sum) in fractions.iter_mut().zip(sums) {
        *fraction = reconstruct(sum, &modulus, &most_numerator, stop)?;
    }
    Ok(fractions)
}
