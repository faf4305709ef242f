//! Formulas in conjunctive normal form, and counting in them.
//!
//! Certificates are checked by building their formulas again, so the clauses made here are part
//! of the certificate format. That is why the totalizer is ours and not a dependency's.

use std::io::{self, Write};

use crate::base::Stop;

/// Clauses over DIMACS literals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cnf {
    pub variables: i32,
    pub clause_count: usize,
    /// Each clause is followed by 0.
    literals: Vec<i32>,
}

impl Cnf {
    pub fn fresh(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause);
        self.literals.push(0);
        self.clause_count += 1;
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split(|&literal| literal == 0).take(self.clause_count)
    }

    pub fn is_satisfied_by(&self, values: &[bool]) -> bool {
        let holds = |&literal: &i32| values[literal.unsigned_abs() as usize - 1] == (literal > 0);
        self.clauses().all(|clause| clause.iter().any(holds))
    }

    /// The totalizer of Bailleux and Boufkhad, cut off at `cap`: output i is true exactly when
    /// more than i inputs are. `None` if stopped.
    pub fn count(&mut self, inputs: &[i32], cap: usize, stop: &Stop) -> Option<Vec<i32>> {
        if inputs.len() <= 1 {
            return Some(inputs.to_vec());
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let (left, right) = (self.count(left, cap, stop)?, self.count(right, cap, stop)?);
        self.add_up(&left, &right, cap, stop)
    }

    /// The sum of two [counts](Self::count) with the same `cap`.
    pub fn add_up(&mut self, left: &[i32], right: &[i32], cap: usize, stop: &Stop) -> Option<Vec<i32>> {
        let sum: Vec<i32> = (0..cap.min(left.len() + right.len())).map(|_| self.fresh()).collect();
        let at_least = |outputs: &[i32], count: usize| count.checked_sub(1).map(|index| outputs[index]);
        for i in 0..=left.len() {
            if stop.reached() {
                return None;
            }
            for j in 0..=right.len().min(sum.len() - i) {
                if let Some(total) = at_least(&sum, i + j) {
                    self.add(
                        [at_least(left, i), at_least(right, j)]
                            .into_iter()
                            .flatten()
                            .map(|input| -input)
                            .chain([total]),
                    );
                }
                if let Some(&more) = sum.get(i + j) {
                    self.add(left.get(i).into_iter().chain(right.get(j)).copied().chain([-more]));
                }
            }
        }
        Some(sum)
    }

    /// Makes a [`count`](Self::count) exactly `value`, unless a literal of `unless` is true.
    /// The count's cap must be above `value`.
    pub fn require_count(&mut self, outputs: &[i32], value: usize, unless: &[i32]) {
        if value > 0 {
            self.add(unless.iter().chain(outputs.get(value - 1)).copied());
        }
        if let Some(&more) = outputs.get(value) {
            self.add(unless.iter().copied().chain([-more]));
        }
    }

    /// Lets at most `most` of the inputs be true. `None` if stopped.
    pub fn require_at_most(&mut self, inputs: &[i32], most: usize, stop: &Stop) -> Option<()> {
        if let Some(&more) = self.count(inputs, most + 1, stop)?.get(most) {
            self.add([-more]);
        }
        Some(())
    }

    pub fn write_dimacs(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_dimacs_until(out, &Stop::never())
    }

    /// Fails if stopped.
    pub fn write_dimacs_until(&self, out: &mut dyn Write, stop: &Stop) -> io::Result<()> {
        writeln!(out, "p cnf {} {}", self.variables, self.clause_count)?;
        self.write_clauses("", out, stop)
    }

    pub fn write_clauses(&self, prefix: &str, out: &mut dyn Write, stop: &Stop) -> io::Result<()> {
        for (index, clause) in self.clauses().enumerate() {
            if index % 4096 == 4095 && stop.reached() {
                return Err(io::Error::other("stopped"));
            }
            out.write_all(prefix.as_bytes())?;
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            out.write_all(b"0\n")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_on_every_assignment() {
        for (width, value) in (0..=4).flat_map(|width| (0..=5).map(move |value| (width, value))) {
            let mut cnf = Cnf::default();
            let inputs: Vec<i32> = (0..width).map(|_| cnf.fresh()).collect();
            let outputs = cnf.count(&inputs, value + 1, &Stop::never()).unwrap();
            cnf.require_count(&outputs, value, &[]);
            let satisfies = |bits: &u32| {
                cnf.is_satisfied_by(&(0..cnf.variables).map(|bit| bits >> bit & 1 == 1).collect::<Vec<_>>())
            };
            let mut models: Vec<u32> =
                (0..1 << cnf.variables).filter(satisfies).map(|bits| bits % (1 << width)).collect();
            models.sort_unstable();
            let expected: Vec<u32> =
                (0..1_u32 << width).filter(|bits| bits.count_ones() as usize == value).collect();
            assert_eq!(models, expected, "{value} of {width}");
        }
    }
}
