//! A table that comes row by row.

use returned_knight::Result;

use super::{
    columns::{Cells, header, row},
    streams::Output,
    typeset::latex,
};

/// CSV is written as it comes, and LaTeX at the end.
pub enum Table {
    Csv { has_header: bool },
    Latex(Vec<Cells>),
}

impl Table {
    pub fn new(is_latex: bool) -> Self {
        if is_latex { Self::Latex(Vec::new()) } else { Self::Csv { has_header: false } }
    }

    /// Gives CSV the names of these cells as its header, unless it has one.
    pub fn begin(&mut self, cells: &Cells, output: &mut Output) -> Result<()> {
        match self {
            Self::Csv { has_header } if !*has_header => {
                *has_header = true;
                output.line(header(cells)?)
            }
            _ => Ok(()),
        }
    }

    pub fn add(&mut self, cells: Cells, output: &mut Output) -> Result<()> {
        self.begin(&cells, output)?;
        match self {
            Self::Csv { .. } => output.line(row(&cells)?)?,
            Self::Latex(rows) => rows.push(cells),
        }
        Ok(())
    }

    pub fn finish(self, output: &mut Output) -> Result<()> {
        if let Self::Latex(rows) = self { output.print(latex(&[&rows])) } else { Ok(()) }
    }

    pub fn write(mut self, rows: impl IntoIterator<Item = Cells>, output: &mut Output) -> Result<()> {
        rows.into_iter().try_for_each(|cells| self.add(cells, output))?;
        self.finish(output)
    }
}
