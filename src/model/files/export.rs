//! Self-contained models for other solvers, and the way back from their output.

use std::{
    io::{self, Write},
    str::FromStr,
};

use super::{
    decode::SatOutput,
    solution_file::{admission, listed_values},
    writers::{write_lp, write_mps, write_opb},
};
use crate::{
    base::{Error, Result, Stop, limits, quote, refuse},
    board::Site,
    model::{
        linear::rows::{Costs, Linear},
        sat::encoding::Encoding,
        statement::{Statement, split_solution},
    },
    problem::{Problem, Query},
    value::{Evaluation, Target},
};

/// A file format for models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// DIMACS CNF, for SAT solvers.
    Cnf,
    /// Weighted CNF with a `p wcnf` line, for MaxSAT solvers. It minimises obstacles unless told otherwise.
    Wcnf,
    /// For pseudo-Boolean solvers.
    Opb,
    /// CPLEX's LP format.
    Lp,
    /// Free-form MPS.
    Mps,
    /// As `Wcnf`, in the form that the MaxSAT Evaluation has used since 2022: no `p` line, and
    /// `h` before each hard clause.
    Wcnf2022,
}

impl ModelFormat {
    /// The ending by which solvers know the format.
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Cnf => "cnf",
            Self::Wcnf | Self::Wcnf2022 => "wcnf",
            Self::Opb => "opb",
            Self::Lp => "lp",
            Self::Mps => "mps",
        }
    }

    pub(crate) fn check_objective(self, problem: &Problem) -> Result<()> {
        match self {
            Self::Cnf if problem.counts_squares() => {
                refuse!("CNF has no objective: use wcnf for the squares")
            }
            Self::Cnf if problem.counts_obstacles() => {
                refuse!("CNF has no objective: use wcnf, or bound the number of obstacles")
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for ModelFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.to_lowercase().as_str() {
            "cnf" | "dimacs" => Self::Cnf,
            "wcnf" => Self::Wcnf,
            "wcnf2022" => Self::Wcnf2022,
            "opb" => Self::Opb,
            "lp" => Self::Lp,
            "mps" => Self::Mps,
            _ => refuse!(
                "{} is not a model format; choose from cnf, wcnf, wcnf2022, opb, lp, mps",
                quote(text)
            ),
        })
    }
}

/// The constraints for one target on one size.
#[derive(Debug)]
pub struct Model {
    problem: Problem,
    target: Target,
    site: Site,
}

impl Model {
    /// The query must have an exact size. `most_obstacles` counts pinned obstacles too, and takes
    /// the place of the query's own limit.
    pub fn new(query: Query, target: Target, most_obstacles: Option<usize>) -> Result<Self> {
        let (problem, _) = most_obstacles.into_iter().fold(query, Query::max_obstacles).validate()?;
        Self::of(problem, target)
    }

    pub(crate) fn of(problem: Problem, target: Target) -> Result<Self> {
        Self::check_fits(&problem)?;
        Ok(Self { site: problem.site(problem.size), problem, target })
    }

    pub(crate) fn check_fits(problem: &Problem) -> Result<()> {
        if !problem.exact {
            refuse!("a model is for one size");
        }
        problem.size.check_area(limits::MODEL_SQUARES, "a model")
    }

    fn comments(&self, format: ModelFormat) -> String {
        let (area, columns) = (self.site.area(), self.site.size().columns());
        let numbered = format!(
            "Square s = {columns} * row + column, from 0 at the top left. Variable 1 + s: the piece reaches s.\n\
             Variable {} + s: s is the start. Variable {} + s: s is an obstacle.\n\
             Later variables choose the degree, count, and enforce connectivity.",
            area + 1,
            2 * area + 1
        );
        let named = "Rows R and columns C count from 0 at the top left. inside_R_C: the piece reaches the square.\n\
                     start_R_C: it is the start. obstacle_R_C: it is an obstacle. degree_D: the start has D moves.\n\
                     edge_*: both ends are inside. flow_* and supply_*: the start feeds every inside square.";
        let (mark, meaning) = match format {
            ModelFormat::Cnf | ModelFormat::Wcnf | ModelFormat::Wcnf2022 => ('c', numbered.as_str()),
            ModelFormat::Opb => ('*', numbered.as_str()),
            ModelFormat::Lp => ('\\', named),
            ModelFormat::Mps => ('*', named),
        };
        let text = format!(
            "returned-knight: expected return time {} for the {} on {}.\n\
             The start is kept to one square of each symmetry class.\n{meaning}",
            self.target,
            self.problem.rules.piece,
            self.problem.scope()
        );
        text.lines().map(|line| format!("{mark} {line}\n")).collect()
    }

    /// Writes the model, connectivity included.
    pub fn write(&self, format: ModelFormat, out: &mut dyn Write) -> Result<()> {
        self.write_and_measure(format, out).map(drop)
    }

    /// Returns the file's numbers of variables, and of clauses or rows.
    pub(crate) fn write_and_measure(
        &self,
        format: ModelFormat,
        out: &mut dyn Write,
    ) -> Result<(usize, usize)> {
        format.check_objective(&self.problem)?;
        let costs = Costs::of(&self.problem);
        let mut pairs = self.problem.pairs(self.target);
        pairs.retain(|pair| pair.degree <= self.site.max_degree() && pair.edges <= self.site.edges);
        let most_walls = self.problem.most_obstacles.map(|most| self.site.pins.walls(most));
        let statement = Statement {
            most_squares: self.problem.most_squares,
            ..Statement::new(&self.site, pairs, most_walls)
        };
        let comments = self.comments(format);
        let written = if let ModelFormat::Cnf | ModelFormat::Wcnf | ModelFormat::Wcnf2022 = format {
            let mut encoding = Encoding::new(statement, &Stop::never())?.expect("nothing stops an export");
            encoding.add_layers()?;
            out.write_all(comments.as_bytes()).and_then(|()| write_clauses(&encoding, costs, format, out))
        } else {
            let model = Linear::new(&statement, costs)?;
            let variables = if format == ModelFormat::Opb {
                write_opb(&model, &comments, out)
            } else {
                let write = if format == ModelFormat::Lp { write_lp } else { write_mps };
                out.write_all(comments.as_bytes())
                    .and_then(|()| write(&model, out))
                    .map(|()| model.variables.len())
            };
            variables.map(|variables| (variables, model.rows.len()))
        };
        written.map_err(|error| Error::Io("cannot write the model".to_owned(), error))
    }

    /// Turns a solver's output for this model, in any of its formats, into a checked board.
    pub fn decode(&self, output: &str) -> Result<Evaluation> {
        const NONE: &str = "the output holds no solution of this model";
        let sat = SatOutput::parse(output, 3 * self.site.area())?;
        let values =
            sat.values.map_or_else(|| listed_values(output, self.site.size()), |values| Ok(Some(values)));
        let checked = values.and_then(|values| {
            let Some((placement, _)) = values.and_then(|values| split_solution(&self.site, &values)) else {
                return Ok(None);
            };
            match self.problem.check(self.site.board(&placement), self.target) {
                Ok(found) => Ok(Some(found)),
                Err(fault) => refuse!("the solution is wrong, or is for another model: {fault}"),
            }
        });
        // Some solvers list values even when they have no solution.
        match (checked, admission(output), sat.status) {
            (Ok(Some(found)), ..) => Ok(found),
            (_, Some(status), _) | (Ok(None), _, Some(status)) => {
                let status = status.strip_prefix("s ").unwrap_or(status);
                refuse!("{NONE}; the solver's unchecked status is {}", quote(status))
            }
            (Ok(None), ..) => refuse!("{NONE}"),
            (Err(error), ..) => Err(error),
        }
    }
}

/// Returns the numbers of variables and of clauses.
fn write_clauses(
    encoding: &Encoding,
    costs: Costs,
    format: ModelFormat,
    out: &mut dyn Write,
) -> io::Result<(usize, usize)> {
    let (cnf, area) = (&encoding.cnf, encoding.statement.site.area());
    if format == ModelFormat::Cnf {
        return cnf.write_dimacs(out).map(|()| (cnf.variables as usize, cnf.clause_count));
    }
    let soft = if costs == Costs::default() { Costs::OBSTACLES } else { costs }.terms(area);
    let (top, clauses) = (soft.iter().map(|&(_, cost)| cost).sum::<i64>() + 1, cnf.clause_count + soft.len());
    if format == ModelFormat::Wcnf {
        writeln!(out, "p wcnf {} {clauses} {top}", cnf.variables)?;
    }
    let hard = if format == ModelFormat::Wcnf { format!("{top} ") } else { "h ".to_owned() };
    cnf.write_clauses(&hard, out, &Stop::never())?;
    soft.iter().try_for_each(|(variable, cost)| writeln!(out, "{cost} -{} 0", variable + 1))?;
    Ok((cnf.variables as usize, clauses))
}
