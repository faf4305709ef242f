//! A spectrum in a few numbers.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    ops::RangeInclusive,
    sync::Arc,
};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::b_file::{Term, by_size};
use crate::{
    base::{FORMAT, Result},
    board::Size,
    ledger::Holes,
    problem::{Problem, Status},
    value::{Pair, Target, next_value},
};

/// A stopped spectrum can have thousands of runs in one cell. Its text shows so many, and its record all.
const MOST_RUNS: usize = 4;

/// The edges that one degree lacks, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub holes: Vec<usize>,
    pub undecided: Vec<usize>,
}

impl Row {
    fn lacking(&self) -> BTreeSet<usize> {
        self.holes.iter().chain(&self.undecided).copied().collect()
    }
}

/// Which pairs (d, E) a size lacks, and how many values it has. It displays as a short table, and
/// serialises as the record that `spectrum --summary` prints.
///
/// ```
/// use returned_knight::{Query, Summary};
///
/// let summary = Summary::new(&Query::new().board("8x8".parse()?).build()?)?;
/// assert_eq!((summary.values(), summary.holes()[&7]), (830, &[166, 167, 168][..]));
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) problem: Arc<Problem>,
    pub(super) most_edges: usize,
    /// With those that the piece cannot reach. Results files depend on this, through their families.
    pub(super) board_edges: usize,
    /// By degree. Each has every E from the degree to the most, but for those in its row.
    pub(super) rows: BTreeMap<usize, Row>,
    pub(super) proofs: BTreeSet<String>,
}

impl Summary {
    pub(super) fn by_theorem(problem: Problem, holes: Holes) -> Self {
        let degrees = (1..=problem.capacity().degree).filter(|&degree| problem.allows_degree(degree));
        let row = |degree| (degree, Row { holes: holes.of_degree(degree), undecided: Vec::new() });
        let rows: BTreeMap<usize, Row> = degrees.map(row).collect();
        let proofs = BTreeSet::from_iter((!rows.is_empty()).then(|| Holes::NAME.to_owned()));
        Self { problem: Arc::new(problem), most_edges: holes.edges, board_edges: holes.edges, rows, proofs }
    }

    /// The size, or the largest one.
    pub fn size(&self) -> Size {
        self.problem.size
    }

    /// The edges of the empty board, or the most that a piece which keeps to one colour can reach there. No E is higher.
    pub fn edges(&self) -> usize {
        self.most_edges
    }

    /// For each degree that some square has room for, the E that are proven not to occur.
    pub fn holes(&self) -> BTreeMap<usize, &[usize]> {
        self.rows.iter().map(|(&degree, row)| (degree, &row.holes[..])).collect()
    }

    /// Whether nothing is left undecided.
    pub fn is_complete(&self) -> bool {
        self.rows.values().all(|row| row.undecided.is_empty())
    }

    /// The number of positive values that are known to be achievable.
    pub fn values(&self) -> usize {
        let count = |(&degree, row): (&usize, &Row)| {
            // Each value is counted at the lowest degree that could give it, which repeats with E modulo d.
            let is_lowest = |edges: usize| {
                self.rows.range(..degree).all(|(lower, _)| !(edges * lower).is_multiple_of(degree))
            };
            let first_period =
                (degree..(2 * degree).min(self.most_edges + 1)).filter(|&edges| is_lowest(edges));
            let is_lost = |&edges: &usize| {
                is_lowest(edges) && self.status(Pair { degree, edges }.value()) != Status::Feasible
            };
            first_period.map(|edges| (self.most_edges - edges) / degree + 1).sum::<usize>()
                - row.lacking().into_iter().filter(is_lost).count()
        };
        self.rows.iter().map(count).sum()
    }

    /// An OEIS b-file of the number of values, by size. The summaries must be of one query on a run of sizes.
    pub fn b_file(summaries: &[Self]) -> Result<String> {
        let term = |summary: &Self| {
            if summary.is_complete() { Term::Value(summary.values() as u64) } else { Term::Open }
        };
        by_size(
            "Number of positive expected return times",
            summaries.iter().map(|summary| (&*summary.problem, term(summary))),
            "",
        )
    }

    /// Every value 2E/d that the size has the moves and edges for, in ascending order.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Target> {
        let next = |&value: &Target| next_value(value, self.rows.keys().copied(), self.board_edges, true);
        std::iter::successors(next(&Target::reduced(0, 1)), next)
    }

    pub(super) fn status(&self, target: Target) -> Status {
        let fitting = self.problem.pairs(target).into_iter().filter(|pair| pair.edges <= self.most_edges);
        let mut status = Status::Infeasible;
        for (row, edges) in fitting.filter_map(|pair| Some((self.rows.get(&pair.degree)?, pair.edges))) {
            match (row.holes.binary_search(&edges), row.undecided.binary_search(&edges)) {
                (Ok(_), _) => {}
                (_, Ok(_)) => status = Status::Unknown,
                _ => return Status::Feasible,
            }
        }
        status
    }

    /// The edges that occur with `degree`.
    fn occurring(&self, degree: usize) -> Vec<RangeInclusive<usize>> {
        let mut first = degree;
        let ends = self.rows[&degree].lacking().into_iter().chain([self.most_edges + 1]);
        ends.map(|end| std::mem::replace(&mut first, end + 1)..=end - 1)
            .filter(|run| !run.is_empty())
            .collect()
    }

    /// Under a symmetry, a number of which every E that may occur is a multiple.
    fn grain(&self) -> usize {
        let possible = |(&degree, Row { holes, .. }): (&usize, &Row)| {
            Vec::from_iter((degree..=self.most_edges).filter(|edges| holes.binary_search(edges).is_err()))
        };
        // No orbit has more than 8 edges.
        if self.problem.pins.symmetry.is_trivial() {
            1
        } else {
            self.rows.iter().flat_map(possible).fold(8, num_integer::gcd)
        }
    }

    fn write_table(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grain = self.grain();
        if grain > 1 {
            writeln!(out, "Every E is a multiple of {grain}, and the table leaves out the others")?;
        }
        let joined = |runs: Vec<RangeInclusive<usize>>| {
            runs.chunk_by(|a, b| a.end() + grain == *b.start())
                .map(|run| *run[0].start()..=*run[run.len() - 1].end())
                .collect()
        };
        let runs = |edges: &[usize]| {
            joined(edges.iter().filter(|&edges| edges % grain == 0).map(|&edges| edges..=edges).collect())
        };
        let mut table = vec![["degree", "edges E that occur", "holes", "undecided"].map(str::to_owned)];
        for (&degree, row) in &self.rows {
            let spell = |runs| spell(runs, grain, if self.is_complete() { usize::MAX } else { MOST_RUNS });
            table.push([
                degree.to_string(),
                spell(joined(self.occurring(degree))),
                spell(runs(&row.holes)),
                spell(runs(&row.undecided)),
            ]);
        }
        let widths: Vec<usize> = (0..if self.is_complete() { 3 } else { 4 })
            .map(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
            .collect();
        table.iter().filter(|_| !self.rows.is_empty()).try_for_each(|row| {
            // A format's own width must fit in 16 bits.
            let pad = |(text, width): (&String, &usize)| {
                text.clone() + &" ".repeat(width + 2 - text.chars().count())
            };
            let line: String = row.iter().zip(&widths).map(pad).collect();
            writeln!(out, "{}", line.trim_end())
        })
    }

    /// The least whole number above 1 that is not known to be achievable.
    fn first_lacking_integer(&self) -> (usize, Status) {
        // A start of degree 2 has the value E, which spares the long run at the beginning.
        let run = self
            .rows
            .contains_key(&2)
            .then(|| self.occurring(2).into_iter().find(|run| run.contains(&2)))
            .flatten();
        let statuses = (run.map_or(2, |run| run.end() + 1)..)
            .map(|whole| (whole, self.status(Target::reduced(whole as u64, 1))));
        statuses.into_iter().find(|&(_, status)| status != Status::Feasible).expect("the edges are finite")
    }
}

fn spell(runs: Vec<RangeInclusive<usize>>, grain: usize, most: usize) -> String {
    if let [first, .., last] = &runs[..]
        && runs.len() > most
    {
        let count: usize = runs.iter().map(|run| (run.end() - run.start()) / grain + 1).sum();
        return format!("{count} of {}–{}", first.start(), last.end());
    }
    let spell = |run: RangeInclusive<usize>| match run.into_inner() {
        (first, last) if first < last => format!("{first}–{last}"),
        (only, _) => only.to_string(),
    };
    if runs.is_empty() {
        "none".to_owned()
    } else {
        runs.into_iter().map(spell).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (problem, at_least) = (&self.problem, if self.is_complete() { "" } else { "at least " });
        write!(
            out,
            "The {} on {}: {at_least}{} positive values",
            problem.rules.piece,
            problem.scope(),
            self.values()
        )?;
        let ends = || {
            let runs = self
                .rows
                .keys()
                .flat_map(|&degree| self.occurring(degree).into_iter().map(move |run| (degree, run)));
            runs.flat_map(|(degree, run)| {
                [*run.start(), *run.end()].map(|edges| Pair { degree, edges }.value())
            })
        };
        match ends().min().zip(ends().max()) {
            Some((least, most)) => writeln!(out, ", from {least} to {most}")?,
            None => writeln!(out)?,
        }
        self.write_table(out)?;
        if !self.proofs.is_empty() {
            writeln!(out, "Holes proven by: {}", Vec::from_iter(self.proofs.iter().cloned()).join(", "))?;
        }
        match self.first_lacking_integer() {
            (whole, Status::Infeasible) => write!(out, "First unreachable integer above 1: {whole}"),
            (whole, _) => write!(out, "First unreachable integer above 1: undecided, at least {whole}"),
        }
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let undecided = self.rows.iter().filter(|(_, row)| !row.undecided.is_empty());
        let record = json!({
            "format": FORMAT,
            "board": self.size(),
            "values": self.values(),
            "edges": self.most_edges,
            "holes": self.holes(),
            "undecided": undecided.map(|(degree, row)| (degree, &row.undecided)).collect::<BTreeMap<_, _>>(),
            "query": *self.problem,
        });
        record.serialize(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_pairs_have_a_text_that_is_short_unless_it_is_complete() {
        let scattered = Vec::from_iter((2..40_000).step_by(2));
        let text = |row| {
            let rows = BTreeMap::from([(2, row)]);
            Summary {
                problem: Arc::default(),
                most_edges: 40_000,
                board_edges: 40_000,
                rows,
                proofs: BTreeSet::new(),
            }
            .to_string()
        };
        let stopped = text(Row { holes: Vec::new(), undecided: scattered.clone() });
        assert!(stopped.len() < 400 && stopped.contains("19999 of 2–39998"), "{stopped}");
        assert!(text(Row { holes: scattered, undecided: Vec::new() }).contains(" 39996, 39998\n"));
    }
}
