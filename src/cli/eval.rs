//! `eval`.

use returned_knight::{Evaluation, Picture, Result, evaluate};
use serde_json::{Value, json};

use super::{answers::Format, exit, options::BoardOptions, streams::OutputOption};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight eval board.txt
  returned-knight eval --board 8x8 --start b1 --blocked d4 --format json
  returned-knight eval board.txt --format svg --moves -o board.svg")]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// The value as text, JSON or CSV; or the board as a TopCoder literal, FEN or SVG
    #[arg(long, default_value = "text")]
    format: Format,
    /// With --format svg: draw the move graph
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    output: OutputOption,
}

/// The keys that `eval`, `analyze` and `simulate` share, followed by those of `more`.
pub fn record(found: &Evaluation, more: Value) -> Value {
    let mut record = json!({"format": 1, "return_time": found.return_time(), "start_degree": found.start_degree(), "edges": found.edges(), "squares": found.squares()});
    if let (Value::Object(record), Value::Object(more)) = (&mut record, more) {
        record.extend(more);
    }
    record
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let (board, rules) = self.board.read()?;
        let (found, mut output) = (evaluate(board, &rules), self.output.open()?);
        match self.format {
            Format::Text => output.line(found.return_time()),
            Format::Json => output.json(&record(&found, Value::Null)),
            Format::Csv => output.line(format_args!(
                "return_time,start_degree,edges,squares\n{},{},{},{}",
                found.return_time(),
                found.start_degree(),
                found.edges(),
                found.squares()
            )),
            Format::Topcoder => output.line(super::answers::topcoder(found.board())),
            Format::Fen => output.line(found.board().fen()),
            Format::Svg => output.print(Picture::new(&rules).moves(self.moves).board(&found)?),
        }?;
        output.finish().map(|()| exit::SUCCESS)
    }
}
