//! `eval`.

use returned_knight::{Board, BoardList, Error, Evaluation, Result, Rules, evaluate};

use crate::cli::{
    exit,
    options::BoardOptions,
    output::{
        Cells, DetailsOption, Output, OutputOption, PictureOptions, Sheet, Table, cell, tell, topcoder,
    },
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Topcoder,
    Fen,
    Svg,
    Latex,
    Tikz,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight eval board.txt
  returned-knight eval --board 8x8 --start b1 --blocked d4,e5 --format json
  returned-knight eval board.txt --format svg --moves -o board.svg
  returned-knight solve 8 --board 4x4 --all --format fen | returned-knight eval --format csv

An input with a JSON record or a FEN on each line gets an entry for each.")]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// The value as text, JSON, CSV or LaTeX; or the board as a TopCoder literal, FEN, SVG or TikZ
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    details: DetailsOption,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    output: OutputOption,
}

/// The JSON for a bad line of a stream.
#[derive(serde::Serialize)]
struct Refusal<Keys> {
    #[serde(flatten)]
    keys: Keys,
    status: &'static str,
    reason: String,
    line: usize,
}

/// Where the entries go, by the format.
struct Writer {
    output: Output,
    sheet: Sheet,
    table: Table,
}

fn evaluated((board, rules): (Board, Rules)) -> Result<(Evaluation, Rules)> {
    rules.check_size(board.size())?;
    Ok((evaluate(board, &rules), rules))
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let board = match self.board.source() {
            None => self.board.read()?,
            Some(source) => {
                let named = |error: Error| error.at(source.name());
                match BoardList::open(source.open()?, self.board.notation.x_means(), self.board.start)
                    .map_err(named)?
                {
                    Ok(list) => return self.stream(list, &source.name()),
                    Err(text) => self.board.parse(&text).map_err(named)?,
                }
            }
        };
        let ((found, rules), mut writer) = (evaluated(board)?, self.begin()?);
        self.print(&found, &rules, &mut writer)?;
        self.finish(writer, false, exit::SUCCESS)
    }

    fn stream(&self, mut list: BoardList, name: &str) -> Result<u8> {
        let (mut writer, mut code) = (self.begin()?, exit::SUCCESS);
        while let Some((line, read)) = list.next() {
            let found = read.and_then(|read| {
                let board =
                    read.board.map(|board| evaluated((board, self.board.rules.reconcile(read.rules)?)));
                board.transpose().map_err(|error| error.at(format_args!("line {line}")))
            });
            match found {
                Ok(Some((found, rules))) => self.print(&found, &rules, &mut writer)?,
                Ok(None) => self.print_none(line, None, &mut writer)?,
                Err(error @ (Error::Input(_) | Error::Limit(_))) => {
                    self.print_none(line, Some(&error), &mut writer)?;
                    tell(format_args!("error: {name}: {error}"));
                    code = exit::BAD_INPUT;
                }
                Err(error) => return Err(error),
            }
            if list.may_wait() {
                writer.output.flush()?;
            }
        }
        self.finish(writer, true, code)
    }

    fn begin(&self) -> Result<Writer> {
        let (mut output, mut table) = (self.output.open()?, Table::new(self.format == Format::Latex));
        if self.format == Format::Csv {
            table.begin(&self.cells(None), &mut output)?;
        }
        Ok(Writer { output, sheet: Sheet::new(self.picture, self.format == Format::Tikz), table })
    }

    fn finish(&self, Writer { mut output, sheet, table }: Writer, is_stream: bool, code: u8) -> Result<u8> {
        if matches!(self.format, Format::Svg | Format::Tikz) {
            return sheet.finish(output, is_stream, code);
        }
        table.finish(&mut output)?;
        output.finish().map(|()| code)
    }

    fn cells(&self, found: Option<&Evaluation>) -> Cells {
        let mut cells = vec![
            cell("return_time", found.map(Evaluation::return_time)),
            cell("start_degree", found.map(Evaluation::start_degree)),
            cell("edges", found.map(Evaluation::edges)),
            cell("squares", found.map(Evaluation::squares)),
        ];
        self.details.add(&mut cells, found.map(Evaluation::return_time), found);
        cells
    }

    fn print(
        &self,
        found: &Evaluation,
        rules: &Rules,
        Writer { output, sheet, table }: &mut Writer,
    ) -> Result<()> {
        match self.format {
            Format::Text => output.line(found.return_time()),
            Format::Json => output.json(found),
            Format::Csv | Format::Latex => table.add(self.cells(Some(found)), output),
            Format::Topcoder => output.line(topcoder(found.board())),
            Format::Fen => output.line(found.board().fen()),
            Format::Svg | Format::Tikz => {
                sheet.add(found, rules);
                Ok(())
            }
        }
    }

    /// The entry for a line of a stream that has no board, or a bad one.
    fn print_none(
        &self,
        line: usize,
        error: Option<&Error>,
        Writer { output, table, .. }: &mut Writer,
    ) -> Result<()> {
        match (self.format, error) {
            (Format::Json, Some(error)) => output.json(&Refusal {
                keys: Evaluation::absent(),
                status: "error",
                reason: error.to_string(),
                line,
            }),
            (Format::Json, None) => output.json(&Evaluation::absent()),
            (Format::Csv | Format::Latex, _) => table.add(self.cells(None), output),
            (Format::Svg | Format::Tikz, _) => Ok(()),
            (_, Some(_)) => output.line("error"),
            (_, None) => output.line("none"),
        }
    }
}
