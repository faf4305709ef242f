//! Answers in each output format.

use clap::ValueEnum;
use returned_knight::{Answer, Board, Error, Report, Result, Status};

use super::{
    columns::{Columns, describe_count, header, row},
    sheet::{PictureOptions, Sheet},
    streams::{Output, tell, warn},
    terminal,
    typeset::latex,
};
use crate::cli::exit;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Topcoder,
    Fen,
    Svg,
    /// A booktabs table
    Latex,
    /// A picture for LaTeX
    Tikz,
    /// An OEIS b-file, by size or by whole target
    #[value(alias = "b-file", alias = "oeis")]
    Bfile,
}

impl Format {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Tikz)
    }
}

/// The formats of a result that is not a board.
#[derive(Clone, Copy, ValueEnum)]
pub enum TableFormat {
    Text,
    Json,
    Csv,
}

pub fn exit_code(answer: &Answer) -> u8 {
    match answer.status() {
        _ if answer.count().is_some_and(|count| !count.complete) => exit::UNKNOWN,
        Status::Optimal | Status::Feasible => exit::SUCCESS,
        Status::Infeasible => exit::NO,
        _ => exit::UNKNOWN,
    }
}

pub fn topcoder(board: &Board) -> String {
    format!("{{\"{}\" }}", board.rows().join("\", \""))
}

/// The line for standard error.
pub fn status_line(answer: &Answer) -> String {
    let requested = answer.requested().filter(|&requested| requested != answer.target());
    let note = requested.map_or(String::new(), |requested| match answer.status() {
        Status::Unknown => format!(", the nearest to {requested} that is not ruled out"),
        _ => format!(", the nearest to {requested}"),
    });
    let mut line = format!("{}{note}: {}", answer.target(), answer.status());
    if let Some(found) = answer.evaluation() {
        line += &format!(
            " on {}, with d = {} and E = {}",
            found.board().size(),
            found.start_degree(),
            found.edges()
        );
    }
    let count = answer.count().map_or(String::new(), |count| format!("boards: {}", describe_count(count)));
    let obstacles = answer.board().map(Board::obstacles);
    let added = answer.added_obstacles().zip(obstacles).filter(|(added, all)| added < all);
    let added =
        added.map_or(String::new(), |(added, all)| format!("{added} added to the {} given", all - added));
    for part in [
        terminal::describe_bounds(&answer.objectives()).as_str(),
        &added,
        &count,
        answer.reason().unwrap_or(""),
    ] {
        line.extend(["; ", part].into_iter().filter(|_| !part.is_empty()));
    }
    format!("{line} ({})", answer.method())
}

/// Prints what an answer cost, if that was asked for.
pub fn tell_stats(answer: &Answer) {
    if let Some(stats) = answer.stats() {
        tell(format_args!("in all: {}", stats.total));
        stats.engines.iter().for_each(|(engine, counts)| tell(format_args!("  {engine}: {counts}")));
    }
}

/// Writes one answer, or a stream of them.
pub struct Printer {
    pub output: Output,
    format: Format,
    columns: Columns,
    /// In a stream, every input gets an entry, so that the two stay in step.
    pub is_stream: bool,
    has_colour: bool,
    /// The formats that are written at the end gather here.
    pub sheet: Sheet,
    sequence: Report,
    rows: Vec<Answer>,
}

impl Printer {
    pub fn new(mut output: Output, format: Format, columns: Columns) -> Result<Self> {
        if format == Format::Csv {
            output.line(header(&columns.cells(Err("")))?)?;
        }
        let has_colour = output.is_terminal && terminal::has_colour();
        Ok(Self {
            output,
            format,
            columns,
            is_stream: false,
            has_colour,
            sheet: Sheet::new(PictureOptions::default(), format == Format::Tikz),
            rows: Vec::new(),
            sequence: Report::new(),
        })
    }

    fn placeholder(&mut self, word: &str) -> Result<()> {
        match self.format {
            _ if !self.is_stream => Ok(()),
            Format::Svg | Format::Tikz | Format::Latex | Format::Bfile => Ok(()),
            Format::Text if !self.columns.count => self.output.line(format_args!("{word}\n")),
            _ => self.output.line(word),
        }
    }

    pub fn answer(&mut self, answer: &Answer) -> Result<()> {
        match (self.format, answer.evaluation()) {
            (Format::Json, _) if self.columns.hides_witness => self.output.json(&answer.without_witness()),
            (Format::Json, _) => self.output.json(answer),
            (Format::Csv, _) => self.output.line(row(&self.columns.cells(Ok(answer)))?),
            (Format::Bfile, _) => self.sequence.add_answer(answer.clone()),
            (Format::Text, _) if let Some(count) = answer.count() => self.output.line(describe_count(count)),
            (Format::Text, Some(found)) => {
                let rows = if self.has_colour {
                    terminal::coloured(found.board())
                } else {
                    found.board().to_string()
                };
                self.output.line(format_args!("{rows}{}", if self.is_stream { "\n" } else { "" }))
            }
            (Format::Topcoder, Some(found)) => self.output.line(topcoder(found.board())),
            (Format::Fen, Some(found)) => self.output.line(found.board().fen()),
            (Format::Svg | Format::Tikz, Some(_)) => {
                self.sheet.add_answer(answer);
                Ok(())
            }
            (Format::Latex, _) => {
                self.rows.push(answer.clone());
                Ok(())
            }
            (_, None) if answer.status() != Status::Infeasible => self.placeholder("unknown"),
            (Format::Topcoder, None) => self.output.line("{ }"),
            (_, None) => self.placeholder("impossible"),
        }
    }

    /// Prints an answer of a stream, and whatever the format leaves out to standard error.
    pub fn entry(&mut self, answer: &Answer) -> Result<()> {
        self.answer(answer)?;
        if self.is_bare() {
            self.tell_status(answer);
            tell_stats(answer);
        }
        Ok(())
    }

    pub fn has_sizes(&self) -> bool {
        self.columns.size
    }

    pub fn tell_status(&self, answer: &Answer) {
        let size = answer.exact_size().filter(|_| self.has_sizes()).map(|size| format!("{size}, "));
        tell(size.unwrap_or_default() + &status_line(answer));
    }

    /// The entry for a target that could not be read or is past a limit.
    pub fn error(&mut self, line: Option<usize>, error: &Error) -> Result<()> {
        match self.format {
            Format::Json => self.output.json(&error.record(line)),
            Format::Csv => self.output.line(row(&self.columns.cells(Err(&error.to_string())))?),
            _ => self.placeholder("error"),
        }
    }

    /// Gives bad input its entry, so that a stream can go on, and returns the exit code. A fault is passed on.
    pub fn refusal(&mut self, line: Option<usize>, error: Error) -> Result<u8> {
        if !matches!(error, Error::Input(_) | Error::Limit(_)) {
            return Err(error);
        }
        self.error(line, &error)?;
        tell(format_args!("error: {error}"));
        Ok(exit::BAD_INPUT)
    }

    /// Whether the format leaves out status and reason, so that they go to standard error.
    pub fn is_bare(&self) -> bool {
        !matches!(self.format, Format::Json | Format::Csv | Format::Latex)
    }

    /// Returns the exit code, which is `code` unless the output had to be set aside.
    pub fn finish(mut self, code: u8) -> Result<u8> {
        if !self.has_sizes() && self.sequence.answers().any(|answer| answer.target().denominator() > 1) {
            warn("a b-file for one size leaves out the targets that are not whole");
        }
        match self.format {
            Format::Latex => self.output.print(latex(&[&self.columns.for_print(&self.rows)]))?,
            Format::Svg | Format::Tikz => return self.sheet.finish(self.output, self.is_stream, code),
            Format::Bfile if self.columns.count => {
                self.output.print(self.sequence.b_file_of_counts(false)?)?
            }
            Format::Bfile => self.output.print(self.sequence.b_file(false)?)?,
            _ => {}
        }
        self.output.finish_work(self.is_stream, code)
    }
}
