//! `verify`.

use std::{io::ErrorKind, path::PathBuf};

use returned_knight::{Cancel, Error, Result, RowVerdict, verify_rows};

use crate::cli::{
    exit,
    output::{
        DetailsOption, OutputOption, Source, TableFormat, cell, columns, header, print_verdict, tell,
        terminal,
    },
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight solve 22/3 --minimize area --certificate proof
  returned-knight verify proof
  returned-knight verify 8x8 --table fewest-obstacles-8x8.csv --format csv")]
pub struct Arguments {
    /// The folder that `--certificate` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Check the rows of this CSV, in place of the folder's own; - is standard input
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The verdict, or a record for each row
    #[arg(long, default_value = "text")]
    format: TableFormat,
    #[command(flatten)]
    details: DetailsOption,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let read = |path: &PathBuf| Source::new(Some(path)).parse(|text| Ok(text.to_owned()));
        let table = self.table.as_ref().map(read).transpose()?;
        let bar = terminal::progress_bar(0).with_prefix("checking proofs ");
        let found = verify_rows(&self.folder, table.as_deref(), &Cancel::default(), terminal::follow(&bar))?;
        drop(bar);
        let (word, code) = if found.accepted { ("accepted", exit::SUCCESS) } else { ("rejected", exit::NO) };
        let verdict = format!("{word}: {}", found.explanation);
        if matches!(self.format, TableFormat::Text) {
            return print_verdict(&verdict, code);
        }
        match self.print_rows(&found.rows) {
            // A closed pipe must not turn a rejection into success.
            Err(Error::Io(_, error)) if error.kind() == ErrorKind::BrokenPipe => {}
            printed => printed?,
        }
        tell(verdict);
        Ok(code)
    }

    fn print_rows(&self, rows: &[RowVerdict]) -> Result<()> {
        let mut output = OutputOption::default().open()?;
        if matches!(self.format, TableFormat::Json) {
            rows.iter().try_for_each(|row| output.json(row))?;
        } else {
            let cells = |row: Option<&RowVerdict>| {
                let mut cells = vec![
                    cell("row", row.map(|row| &row.row)),
                    cell("covered", row.map(|row| row.covered)),
                    cell("explanation", row.map(|row| &row.explanation)),
                ];
                self.details.add_value(&mut cells, row.and_then(|row| row.row.parse().ok()));
                cells
            };
            output.line(header(&cells(None))?)?;
            rows.iter().try_for_each(|row| output.line(columns::row(&cells(Some(row)))?))?;
        }
        output.finish()
    }
}
