//! `report`.

use std::path::PathBuf;

use returned_knight::{Error, Report, Result, Size};

use crate::cli::{
    exit,
    options::Advise,
    output::{
        Columns, DetailsOption, OutputOption, Printer, Source, answers, describe_count, tell, terminal, warn,
    },
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    /// An OEIS b-file
    #[value(alias = "b-file", alias = "oeis")]
    Bfile,
    Html,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight report part-*.jsonl --format csv
  returned-knight report area.jsonl --format html -o area.html")]
pub struct Arguments {
    /// What `atlas`, `spectrum` or `solve` wrote as JSON; - or nothing is standard input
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
    /// Of results for several sizes, keep this one
    #[arg(long, value_name = "RxC")]
    board: Option<Size>,
    #[command(flatten)]
    details: DetailsOption,
    #[command(flatten)]
    output: OutputOption,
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
        let mut report = Report::new();
        for source in self.files.iter().map(|path| Source::new(Some(path))) {
            report.add(&source.name(), source.open()?)?;
        }
        self.board.map_or(Ok(()), |size| report.keep_size(size))?;
        let has_sizes = report.sizes().len() > 1;
        if has_sizes && matches!(self.format, Format::Html) {
            return Err(Error::Input(
                "a page shows one size, and these results have several; choose one with --board".to_owned(),
            ));
        }
        let (objectives, count) = (report.objectives().to_vec(), report.has_counts());
        let columns =
            Columns { objectives, size: has_sizes, count, details: self.details, ..Columns::default() };
        let records = match self.format {
            Format::Csv => answers::Format::Csv,
            _ => answers::Format::Json,
        };
        let mut printer = Printer::new(self.output.open()?, records, columns)?;
        match self.format {
            Format::Text => printer.output.print(table(&report)),
            Format::Csv | Format::Json => report.answers().try_for_each(|answer| printer.answer(answer)),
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
        let code = printer.finish(exit::SUCCESS)?;
        report.warnings().iter().for_each(warn);
        match (report.answers().count(), report.answers().filter(|answer| answer.is_settled()).count()) {
            (0, _) => warn("the input holds no records"),
            (1, settled) => tell(format_args!("1 target, {settled} settled")),
            (targets, settled) => tell(format_args!("{targets} targets, {settled} settled")),
        }
        Ok(code)
    }
}
