//! The distribution of the return time. The chain must have a move.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::chain::Chain;
use crate::base::{Result, Stop};

/// P(T = 1), P(T = 2), and so on, exactly.
pub(super) fn probabilities(chain: &Chain, stop: &Stop) -> impl Iterator<Item = Result<BigRational>> {
    // After n moves, every probability is a whole multiple of 1/scaleⁿ.
    let scale = chain.moves.iter().fold(BigInt::one(), |scale, moves| scale.lcm(&moves.len().into()));
    let (mut mass, mut total) = (vec![BigInt::zero(); chain.moves.len()], BigInt::one());
    mass[0] = BigInt::one();
    std::iter::repeat_with(move || {
        stop.check()?;
        mass.iter_mut().zip(&chain.moves).for_each(|(mass, moves)| *mass *= &scale / moves.len());
        mass = chain.moves.iter().map(|moves| moves.iter().map(|&from| &mass[from]).sum()).collect();
        total *= &scale;
        Ok(BigRational::new(std::mem::take(&mut mass[0]), total.clone()))
    })
}

/// The least n with P(T ≤ n) ≥ 1/2.
///
/// Fixed-point numbers that are always rounded down give a lower bound on the probability of
/// having returned, and one on that of not having. Only a near tie needs exact fractions.
pub(super) fn median(chain: &Chain, stop: &Stop) -> Result<usize> {
    const HALF: u64 = 1 << 62;
    let (mut mass, mut returned) = (vec![0; chain.moves.len()], 0);
    mass[0] = 2 * HALF;
    for moves in 1.. {
        stop.check()?;
        mass.iter_mut().zip(&chain.moves).for_each(|(mass, moves)| *mass /= moves.len() as u64);
        mass = chain.moves.iter().map(|moves| moves.iter().map(|&from| mass[from]).sum()).collect();
        returned += std::mem::take(&mut mass[0]);
        if returned >= HALF {
            return Ok(moves);
        }
        if mass.iter().sum::<u64>() <= HALF {
            break;
        }
    }
    let (mut sum, half) = (BigRational::zero(), BigRational::new(1.into(), 2.into()));
    let (mut exact, mut moves) = (probabilities(chain, stop), 0);
    while sum < half
        && let Some(probability) = exact.next()
    {
        sum += probability?;
        moves += 1;
    }
    Ok(moves)
}
