//! Writes the steps of a proof, and follows them with a checker's propagation.

use std::{fmt, io::Write};

use crate::{
    base::{Error, Result},
    board::Symmetry,
    check::Propagator,
    model::{Inequality, Literal, PseudoBoolean, Row},
    reason::search::cut::labels::{INSIDE, Labels, OUTSIDE, WALL},
};

/// A row that the proof has derived, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Derived(i64);

#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
    Stated(Row),
    Derived(Derived),
}

pub(super) struct Log<'a> {
    pub model: &'a PseudoBoolean<'a>,
    out: &'a mut dyn Write,
    state: Propagator,
    derived: i64,
    /// What each open subproof is to prove.
    goals: Vec<Inequality>,
}

impl<'a> Log<'a> {
    pub fn begin(model: &'a PseudoBoolean, out: &'a mut dyn Write) -> Result<Self> {
        let state = Propagator::new(model.names.len(), &model.rows);
        let mut log = Self { model, out, state, derived: 0, goals: Vec::new() };
        log.line("pseudo-Boolean proof version 3.0").map(|()| log)
    }

    pub fn end(&mut self) -> Result<()> {
        self.line("rup >= 1;\noutput NONE;\nconclusion UNSAT;\nend pseudo-Boolean proof;")
    }

    fn line(&mut self, text: impl fmt::Display) -> Result<()> {
        writeln!(self.out, "{text}").map_err(|error| Error::Io("cannot write a proof".to_owned(), error))
    }

    pub fn is_refuted(&self) -> bool {
        self.state.is_refuted()
    }

    pub fn value(&self, literal: Literal) -> Option<bool> {
        let is_true = self.state.is_true(literal);
        (is_true || self.state.is_true(!literal)).then_some(is_true)
    }

    /// The labels that each square can still have.
    pub fn labels(&self) -> Vec<Labels> {
        let (model, kept) =
            (self.model, |literal: Literal, label| if self.state.is_true(!literal) { 0 } else { label });
        let labels = |at| {
            kept(model.inside(at), INSIDE) | kept(model.wall(at), WALL) | kept(model.outside(at), OUTSIDE)
        };
        (0..model.site.area()).map(labels).collect()
    }

    fn keep(&mut self, row: Inequality) -> Derived {
        self.state.add(row);
        self.derived += 1;
        Derived(self.derived - 1)
    }

    /// Supposes the opposite of `goal`.
    pub fn open(&mut self, goal: Inequality) -> Result<()> {
        self.line(format_args!("pbc {} : subproof", self.model.spell(&goal)))?;
        self.state.open_scope();
        self.keep(goal.negated());
        self.goals.push(goal);
        Ok(())
    }

    /// Ends a subproof that is refuted, and so has its goal.
    pub fn close(&mut self) -> Result<Derived> {
        self.line("qed;")?;
        self.state.close_scope();
        let goal = self.goals.pop().expect("a subproof is open");
        Ok(self.keep(goal))
    }

    /// Adds a row that follows by propagation.
    pub fn infer(&mut self, row: Inequality) -> Result<Derived> {
        self.line(format_args!("rup {};", self.model.spell(&row)))?;
        Ok(self.keep(row))
    }

    /// Adds a row that any solution can be made to keep, by applying `symmetry`.
    pub fn assume_by_symmetry(&mut self, row: Inequality, symmetry: Symmetry) -> Result<()> {
        let (names, images) = (&self.model.names, self.model.images(symmetry));
        let moved = images.iter().enumerate().filter(|&(variable, &image)| variable != image);
        let renaming: String =
            moved.flat_map(|(variable, &image)| [" ", &names[variable], " ", &names[image]]).collect();
        self.line(format_args!("red {} :{renaming};", self.model.spell(&row)))?;
        self.keep(row);
        Ok(())
    }

    /// Adds up positive multiples of rows. Here and now, the sum must force `effect`.
    pub fn add_up(&mut self, multiples: &[(i32, Operand)], effect: Inequality) -> Result<()> {
        // Derived rows are counted back, since the statement may yet get its flow.
        let number = |operand| match operand {
            Operand::Stated(row) => self.model.number(row) as i64,
            Operand::Derived(Derived(index)) => index - self.derived,
        };
        let mut multiples: Vec<(i32, i64)> =
            multiples.iter().map(|&(factor, row)| (factor, number(row))).collect();
        multiples.sort_unstable();
        let alike: Vec<&[(i32, i64)]> = multiples.chunk_by(|a, b| a.0 == b.0).collect();
        let mut text = String::with_capacity(8 * multiples.len());
        write_sum(&mut text, &alike, &|text, rows| {
            write_sum(text, rows, &|text, &(_, row)| write_number(text, row));
            if rows[0].0 > 1 {
                write_number(text, rows[0].0.into());
                text.push_str(" *");
            }
        });
        self.line(format_args!("pol{text};"))?;
        self.keep(effect);
        Ok(())
    }
}

fn write_number(text: &mut String, number: i64) {
    text.push(' ');
    text.push_str(itoa::Buffer::new().format(number));
}

/// In postfix, and by halves: a checker that merges sorted terms is slow on one long chain.
fn write_sum<T>(text: &mut String, operands: &[T], write: &impl Fn(&mut String, &T)) {
    if let [operand] = operands {
        return write(text, operand);
    }
    let (first, second) = operands.split_at(operands.len() / 2);
    write_sum(text, first, write);
    write_sum(text, second, write);
    text.push_str(" +");
}
