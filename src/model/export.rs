//! Self-contained models for other solvers, and the way back from their output.

use std::{io::Write, str::FromStr};

use super::{
    decode::{SatOutput, named_values},
    encoding::Encoding,
    linear::Linear,
    statement::{Statement, split_solution},
    writers::{write_lp, write_mps, write_opb},
};
use crate::{
    base::{Error, Result, Stop, limits, quote, refuse},
    board::{Obstacles, Site, Walls},
    problem::{Problem, Query},
    value::{Evaluation, Target},
};

/// A file format for models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// DIMACS CNF, for SAT solvers.
    Cnf,
    /// Weighted CNF with a `p wcnf` line, for MaxSAT solvers. It always minimises obstacles.
    Wcnf,
    /// For pseudo-Boolean solvers.
    Opb,
    /// CPLEX's LP format.
    Lp,
    /// Free-form MPS.
    Mps,
}

impl FromStr for ModelFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.to_lowercase().as_str() {
            "cnf" | "dimacs" => Self::Cnf,
            "wcnf" => Self::Wcnf,
            "opb" => Self::Opb,
            "lp" => Self::Lp,
            "mps" => Self::Mps,
            _ => refuse!("{} is not a model format; choose from cnf, wcnf, opb, lp, mps", quote(text)),
        })
    }
}

/// The constraints for one target on one size.
#[derive(Debug)]
pub struct Model {
    problem: Problem,
    target: Target,
    site: Site,
    most_obstacles: Option<Obstacles>,
}

impl Model {
    /// The query must have an exact size. `most_obstacles` counts pinned obstacles too.
    pub fn new(query: Query, target: Target, most_obstacles: Option<usize>) -> Result<Self> {
        let (problem, _) = query.validate()?;
        if !problem.exact {
            refuse!("a model is for one size");
        }
        problem.size.check_area(limits::MODEL_SQUARES, "a model")?;
        let most_obstacles = most_obstacles.map(Obstacles);
        if most_obstacles.is_some_and(|most| most < problem.pins.obstacles(Walls(0))) {
            refuse!("more squares are pinned as blocked than the limit on obstacles allows");
        }
        Ok(Self { site: problem.site(problem.size), problem, target, most_obstacles })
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
            ModelFormat::Cnf | ModelFormat::Wcnf => ('c', numbered.as_str()),
            ModelFormat::Opb => ('*', numbered.as_str()),
            ModelFormat::Lp => ('\\', named),
            ModelFormat::Mps => ('*', named),
        };
        let most = self.most_obstacles.map_or(String::new(), |most| format!(", with at most {most}"));
        let text = format!(
            "returned-knight: expected return time {} for the {} on {}{most}.\n\
             The start is kept to one square of each symmetry class.\n{meaning}",
            self.target,
            self.problem.rules.piece,
            self.problem.scope()
        );
        text.lines().map(|line| format!("{mark} {line}\n")).collect()
    }

    /// Writes the model, connectivity included.
    pub fn write(&self, format: ModelFormat, out: &mut dyn Write) -> Result<()> {
        let minimise = self.problem.counts_obstacles();
        if minimise && format == ModelFormat::Cnf {
            refuse!("CNF has no objective: use wcnf, or bound the number of obstacles");
        }
        let mut pairs = self.problem.pairs(self.target);
        pairs.retain(|pair| pair.degree <= self.site.max_degree() && pair.edges <= self.site.edges);
        let statement =
            Statement::new(&self.site, pairs, self.most_obstacles.map(|most| self.site.pins.walls(most)));
        let comments = self.comments(format);
        let written = if let ModelFormat::Cnf | ModelFormat::Wcnf = format {
            let mut encoding = Encoding::new(statement, &Stop::never())?.expect("nothing stops an export");
            encoding.add_layers()?;
            out.write_all(comments.as_bytes()).and_then(|()| {
                if format == ModelFormat::Cnf {
                    encoding.cnf.write_dimacs(out)
                } else {
                    write_wcnf(&encoding, out)
                }
            })
        } else {
            let model = Linear::new(&statement, minimise)?;
            match format {
                ModelFormat::Opb => write_opb(&model, &comments, out),
                ModelFormat::Lp => out.write_all(comments.as_bytes()).and_then(|()| write_lp(&model, out)),
                _ => out.write_all(comments.as_bytes()).and_then(|()| write_mps(&model, out)),
            }
        };
        written.map_err(|error| Error::Io("cannot write the model".to_owned(), error))
    }

    /// Turns a solver's output for this model, in any of its formats, into a checked board.
    pub fn decode(&self, output: &str) -> Result<Evaluation> {
        let sat = SatOutput::parse(output, 3 * self.site.area())?;
        let values = if sat.values.is_some() { sat.values } else { named_values(output, self.site.size())? };
        let Some((placement, _)) = values.and_then(|values| split_solution(&self.site, &values)) else {
            let status = sat.status.map_or(String::new(), |status| {
                format!("; the solver's unchecked status is {}", quote(status))
            });
            refuse!("the output holds no solution of this model{status}");
        };
        match self.problem.check(self.site.board(&placement), self.target) {
            Ok(found)
                if self.most_obstacles.is_none_or(|most| Obstacles(found.board().obstacles()) <= most) =>
            {
                Ok(found)
            }
            Ok(found) => refuse!(
                "the solution has {} obstacles, more than the limit allows",
                found.board().obstacles()
            ),
            Err(fault) => refuse!("the solution is wrong, or is for another model: {fault}"),
        }
    }
}

fn write_wcnf(encoding: &Encoding, out: &mut dyn Write) -> std::io::Result<()> {
    let (cnf, area) = (&encoding.cnf, encoding.statement.site.area());
    writeln!(out, "p wcnf {} {} {}", cnf.variables, cnf.clause_count + area, area + 1)?;
    cnf.write_clauses(&format!("{} ", area + 1), out, &Stop::never())?;
    (0..area).try_for_each(|square| writeln!(out, "1 -{} 0", encoding.obstacle(square)))
}
