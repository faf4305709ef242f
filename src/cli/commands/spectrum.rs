//! `spectrum`.

use returned_knight::{Error, Result, Spectrum, Summary};

use crate::cli::{
    exit, interrupt,
    options::{CertifyOptions, EffortOptions, LimitOptions, ScopeOptions, write_table},
    output::{
        Cells, Columns, DetailsOption, Output, OutputOption, Printer, Table, answers, cell, tell, terminal,
    },
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    /// A booktabs table
    Latex,
    /// An OEIS b-file of the number of values, by size
    #[value(alias = "b-file", alias = "oeis")]
    Bfile,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight spectrum --board 8x8
  returned-knight spectrum --board 3..30 --summary --format json
  returned-knight spectrum --board 6x6 --piece camel --format csv --no-witness")]
pub struct Arguments {
    /// A summary, or a record for each value and each gap
    #[arg(long, default_value = "text")]
    format: Format,
    /// One record for each size, with its holes. For the knight on a plain board it takes no time
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    details: DetailsOption,
    /// Leave the boards out of the records; they are still checked
    #[arg(long, alias = "no-witnesses")]
    no_witness: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    scope: ScopeOptions,
    #[command(flatten)]
    effort: EffortOptions,
    #[command(flatten)]
    certify: CertifyOptions,
}

/// Returns whether it printed them all. What a stop has left is printed, but a stop now ends the printing.
fn print_records(spectrum: &Spectrum, printer: &mut Printer) -> Result<bool> {
    let was_stopped = interrupt::stopped().is_some();
    for answer in spectrum.answers() {
        if !was_stopped && interrupt::stopped().is_some() {
            return Ok(false);
        }
        printer.answer(&answer?)?;
    }
    Ok(true)
}

/// A row for each degree, since a column for each would not fit a page.
fn printed_rows(summary: &Summary) -> impl Iterator<Item = Cells> {
    let run = |run: &[usize]| {
        if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() }
    };
    let values = format!("{}{}", if summary.is_complete() { "" } else { "at least " }, summary.values());
    summary.holes().into_iter().enumerate().map(move |(index, (degree, holes))| {
        let holes = Vec::from_iter(holes.chunk_by(|a, b| a + 1 == *b).map(run)).join(", ");
        let once = |name, text: String| cell(name, (index == 0).then_some(text));
        let size = [
            once("size", summary.size().to_string()),
            once("values", values.clone()),
            once("all_edges", summary.edges().to_string()),
        ];
        size.into_iter().chain([cell("start_degree", Some(degree)), cell("holes", Some(holes))]).collect()
    })
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        self.certify.guard(self.work())
    }

    fn work(&self) -> Result<u8> {
        let solvers = self
            .certify
            .queries(&self.scope)?
            .into_iter()
            .map(|query| self.effort.solver(self.limits.apply(query)));
        let solvers = solvers.collect::<Result<Vec<_>>>()?;
        if self.format == Format::Bfile {
            self.scope.check_sequence()?;
        }
        let is_summary = self.summary || self.format == Format::Bfile;
        let records = match self.format {
            Format::Json if !is_summary => answers::Format::Json,
            Format::Csv if !is_summary => answers::Format::Csv,
            Format::Latex if !is_summary => answers::Format::Latex,
            _ => answers::Format::Text,
        };
        let (size, hides_witness, details) = (self.scope.is_range(), self.no_witness, self.details);
        let columns = Columns {
            size,
            hides_witness,
            details,
            query: self.scope.needs_query_column(&self.limits),
            ..Columns::default()
        };
        let mut printer = Printer::new(self.output.open()?, records, columns)?;
        printer.is_stream = true;
        let mut certificate = self.certify.table(&solvers[0])?;
        let (mut summaries, sizes, mut is_cut_short) = (Vec::new(), solvers.len(), false);
        let mut table = Table::new(self.format == Format::Latex && is_summary);
        for solver in solvers {
            let bar = terminal::progress_bar(0).with_prefix("settling pairs ");
            let spectrum = (!is_summary || self.certify.is_wanted())
                .then(|| Spectrum::observed(&solver, terminal::follow(&bar)))
                .transpose();
            let spectrum = spectrum.map_err(|error| match error {
                Error::Limit(text) if !is_summary => {
                    Error::Limit(text + "; for the knight, --summary has none")
                }
                other => other,
            })?;
            let summary = spectrum.as_ref().map_or_else(
                || Summary::observed(&solver, terminal::follow(&bar)),
                |spectrum| Ok(spectrum.summary()),
            )?;
            drop(bar);
            match &spectrum {
                Some(spectrum) if !printer.is_bare() => {
                    is_cut_short = !print_records(spectrum, &mut printer)?
                }
                _ => self.print_summary(&summary, summaries.is_empty(), &mut table, &mut printer.output)?,
            }
            printer.output.flush()?;
            certificate
                .iter_mut()
                .zip(&spectrum)
                .try_for_each(|(certificate, spectrum)| spectrum.add_to(certificate))?;
            summaries.push(summary);
            if interrupt::stopped().is_some() {
                break;
            }
        }
        table.finish(&mut printer.output)?;
        if self.format == Format::Bfile {
            printer.output.print(Summary::b_file(&summaries)?)?;
        }
        let is_complete =
            !is_cut_short && summaries.len() == sizes && summaries.iter().all(Summary::is_complete);
        if !is_complete {
            match interrupt::stopped() {
                Some(stopped) => tell(format_args!("the spectrum is incomplete; the run was {stopped}")),
                None => tell("some pairs are undecided; raise --time-limit"),
            }
        }
        write_table(certificate, printer.finish(if is_complete { exit::SUCCESS } else { exit::UNKNOWN })?)
    }

    fn print_summary(
        &self,
        summary: &Summary,
        is_first: bool,
        table: &mut Table,
        output: &mut Output,
    ) -> Result<()> {
        match self.format {
            Format::Text => output.line(format_args!("{}{summary}", if is_first { "" } else { "\n" })),
            Format::Json => output.json(summary),
            Format::Csv => table.add(self.cells(summary)?, output),
            Format::Latex => printed_rows(summary).try_for_each(|cells| table.add(cells, output)),
            Format::Bfile => Ok(()),
        }
    }

    /// A column of holes for each degree that the piece has, whether or not this size has room for it.
    fn cells(&self, summary: &Summary) -> Result<Cells> {
        let (size, holes) = (summary.size(), summary.holes());
        let mut cells = vec![
            cell("board", Some(size)),
            cell("values", Some(summary.values())),
            cell("edges", Some(summary.edges())),
            cell("complete", Some(summary.is_complete())),
        ];
        let spaced = |edges: &&[usize]| edges.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        let degrees = 1..=self.scope.rules()?.piece.moves();
        cells.extend(degrees.map(|degree| cell(format!("holes_{degree}"), holes.get(&degree).map(spaced))));
        if self.details.details {
            cells.extend([cell("rows", Some(size.rows())), cell("columns", Some(size.columns()))]);
        }
        Ok(cells)
    }
}
