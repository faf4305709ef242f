//! `report`.

use std::path::PathBuf;

use returned_knight::{Error, Report, Result, Size, Sizes};

use super::overviews;
use crate::cli::{
    exit,
    options::{Advise, LimitOptions, ScopeOptions},
    output::{
        Columns, DetailsOption, OutputOption, Printer, Source, Table, answers, describe_count, tell,
        terminal, warn,
    },
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    /// An OEIS b-file
    #[value(alias = "b-file", alias = "oeis")]
    Bfile,
    Html,
    /// A booktabs table
    Latex,
}

#[derive(clap::Args)]
#[command(
    mut_arg("board", |arg| arg.help("Keep only this size. A table that has no column size is about it")),
    after_help = "Examples:
  returned-knight report knight.jsonl king.jsonl --summary
  returned-knight report least-area.csv --max-board 30 --format latex
  returned-knight report part-*.jsonl --format csv
  returned-knight report area.jsonl --format html -o area.html

CSV does not say what was asked. The options for pieces, pins and limits say that of the tables among the files."
)]
pub struct Arguments {
    /// What `atlas`, `spectrum`, `solve` or `report` wrote as JSON or CSV; - or nothing is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// How to print the merged results
    #[arg(long, default_value = "text")]
    format: Format,
    /// In a b-file, number all targets from 1, instead of indexing whole targets by their value
    #[arg(long)]
    by_rank: bool,
    /// In a b-file, give the number of boards, instead of the optimum
    #[arg(long)]
    count: bool,
    /// One row for each size and piece: its values, and how many have each optimum
    #[arg(long, conflicts_with_all = ["by_rank", "count"])]
    summary: bool,
    #[command(flatten)]
    details: DetailsOption,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    scope: ScopeOptions,
}

fn table(report: &Report) -> String {
    let has_sizes = report.sizes().len() > 1;
    let row = |size: String, cells: [&str; 4]| {
        let size = if has_sizes { format!("{size:<7} ") } else { String::new() };
        format!("{size}{:<10} {:<11} {:<7} {}", cells[0], cells[1], cells[2], cells[3]).trim_end().to_owned()
            + "\n"
    };
    let rows = report.answers().map(|answer| {
        let size = |size: Option<Size>| size.map(|size| size.to_string()).unwrap_or_default();
        let count = answer.count().map(|count| format!("boards: {}", describe_count(count)));
        let notes = [terminal::describe_bounds(&answer.objectives())]
            .into_iter()
            .chain(count)
            .filter(|note| !note.is_empty());
        let (target, status) = (answer.target().to_string(), answer.status().to_string());
        let board = size(answer.board().map(|board| board.size()));
        row(size(answer.exact_size()), [&target, &status, &board, &notes.collect::<Vec<_>>().join("; ")])
    });
    std::iter::once(row("size".to_owned(), ["target", "status", "board", ""])).chain(rows).collect()
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let report = self.read()?;
        let code = if self.summary { self.print_summary(&report) } else { self.print(&report) }?;
        report.warnings().iter().for_each(warn);
        match (report.answers().count(), report.answers().filter(|answer| answer.is_settled()).count()) {
            (0, _) => warn("the input holds no records"),
            (1, settled) => tell(format_args!("1 target, {settled} settled")),
            (targets, settled) => tell(format_args!("{targets} targets, {settled} settled")),
        }
        Ok(code)
    }

    fn read(&self) -> Result<Report> {
        let query = self.limits.apply(self.scope.query_for_tests()?);
        let mut report = if self.summary { Report::mixed() } else { Report::new() }.with_tables_about(query);
        for source in self.files.iter().map(|path| Source::new(Some(path))) {
            report.add(&source.name(), source.open()?).map_err(|error| match error {
                Error::Input(cause) if cause.ends_with("say which it is about") => {
                    Error::Input(cause + ", with the options that made it, such as --piece, --torus, --board, --map or --degree")
                }
                Error::Input(cause) if cause.contains("but earlier records") => Error::Input(
                    cause + "; --summary takes several queries, and options such as --max-board say what a table is about",
                ),
                other => other,
            })?;
        }
        self.scope.board.and_then(Sizes::single).map_or(Ok(()), |size| report.keep_size(size))?;
        Ok(report)
    }

    fn print_summary(&self, report: &Report) -> Result<u8> {
        let (overviews, mut output) = (report.overviews(), self.output.open()?);
        match self.format {
            Format::Text => output.print(overviews::text(&overviews)),
            Format::Json => overviews.iter().try_for_each(|overview| output.json(overview)),
            Format::Csv => Table::new(false).write(overviews::for_programs(&overviews), &mut output),
            Format::Latex => output.print(overviews::latex(&overviews)),
            Format::Bfile | Format::Html => {
                Err(Error::Input("--summary is written as text, csv, json or latex".to_owned()))
            }
        }?;
        output.finish().map(|()| exit::SUCCESS)
    }

    fn print(&self, report: &Report) -> Result<u8> {
        let has_sizes = report.sizes().len() > 1;
        if has_sizes && matches!(self.format, Format::Html) {
            return Err(Error::Input(
                "a page shows one size, and these results have several; choose one with --board".to_owned(),
            ));
        }
        let (objectives, count) = (report.objectives().to_vec(), report.has_counts());
        let query = self.scope.map.is_some() || report.answers().next().is_some_and(Columns::needs_query);
        let columns = Columns {
            objectives,
            size: has_sizes,
            count,
            details: self.details,
            query,
            ..Columns::default()
        };
        let records = match self.format {
            Format::Csv => answers::Format::Csv,
            Format::Latex => answers::Format::Latex,
            _ => answers::Format::Json,
        };
        let mut printer = Printer::new(self.output.open()?, records, columns)?;
        match self.format {
            Format::Text => printer.output.print(table(report)),
            Format::Csv | Format::Json | Format::Latex => {
                report.answers().try_for_each(|answer| printer.answer(answer))
            }
            Format::Bfile => {
                let is_of_counts = self.count || count && report.objectives().is_empty();
                let text = if is_of_counts {
                    report.b_file_of_counts(self.by_rank)
                } else {
                    report.b_file(self.by_rank)
                };
                printer.output.print(text.advise(if has_sizes { "; --board keeps one size" } else { "" })?)
            }
            Format::Html => printer.output.print(report.html()),
        }?;
        printer.finish(exit::SUCCESS)
    }
}
