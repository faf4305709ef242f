//! A spectrum in a few lines.

use std::{collections::BTreeSet, fmt};

use super::spectrum::{Cell, Spectrum};
use crate::{problem::Status, value::Target};

/// The edge counts that have `status`, as ranges.
fn ranges(cells: &[Cell], degree: usize, status: Status) -> String {
    let edges: Vec<usize> = (degree..cells.len()).filter(|&edges| cells[edges].status() == status).collect();
    let spell = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let text = edges.chunk_by(|a, b| a + 1 == *b).map(spell).collect::<Vec<_>>().join(", ");
    if text.is_empty() { "none".to_owned() } else { text }
}

impl fmt::Display for Spectrum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (problem, values) = (&self.solver.problem, self.values());
        let at_least = if self.is_complete() { "" } else { "at least " };
        write!(
            out,
            "The {} on {}: {at_least}{} positive values",
            problem.rules.piece,
            problem.scope(),
            values.len()
        )?;
        match (values.first(), values.last()) {
            (Some(least), Some(most)) => writeln!(out, ", from {least} to {most}")?,
            _ => writeln!(out)?,
        }
        let mut table = vec![["degree", "edges E that occur", "holes", "undecided"].map(str::to_owned)];
        for (degree, cells) in (1..).zip(&self.cells) {
            table.push([
                degree.to_string(),
                ranges(cells, degree, Status::Feasible),
                ranges(cells, degree, Status::Infeasible),
                ranges(cells, degree, Status::Unknown),
            ]);
        }
        let widths: Vec<usize> = (0..if self.is_complete() { 3 } else { 4 })
            .map(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
            .collect();
        for row in table.iter().filter(|_| !self.cells.is_empty()) {
            let line: String =
                row.iter().zip(&widths).map(|(text, &width)| format!("{text:width$}  ")).collect();
            writeln!(out, "{}", line.trim_end())?;
        }
        let proofs = self.cells.iter().flatten().filter_map(|cell| match cell {
            Cell::Searched(answer) if answer.status() == Status::Infeasible => Some(answer.method()),
            _ => None,
        });
        let proofs: Vec<&str> = proofs.collect::<BTreeSet<_>>().into_iter().collect();
        if !proofs.is_empty() {
            writeln!(out, "Holes proven by: {}", proofs.join(", "))?;
        }
        let mut integers =
            (2..).map(|whole| Target::reduced(whole, 1)).map(|whole| (whole, self.status(whole)));
        match integers.find(|&(_, status)| status != Status::Feasible) {
            Some((whole, Status::Infeasible)) => write!(out, "First unreachable integer above 1: {whole}"),
            Some((whole, _)) => write!(out, "First unreachable integer above 1: undecided, at least {whole}"),
            None => Ok(()),
        }
    }
}
