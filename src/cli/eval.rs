//! `eval`.

use returned_knight::{Picture, Result, evaluate};

use super::{
    answers::{Format, topcoder},
    exit,
    options::BoardOptions,
    streams::OutputOption,
};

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

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let (board, rules) = self.board.read()?;
        let (found, mut output) = (evaluate(board, &rules), self.output.open()?);
        match self.format {
            Format::Text => output.line(found.return_time()),
            Format::Json => output.json(&found),
            Format::Csv => output.line(format_args!(
                "return_time,start_degree,edges,squares\n{},{},{},{}",
                found.return_time(),
                found.start_degree(),
                found.edges(),
                found.squares()
            )),
            Format::Topcoder => output.line(topcoder(found.board())),
            Format::Fen => output.line(found.board().fen()),
            Format::Svg => output.print(Picture::new(&rules).moves(self.moves).board(&found)?),
        }?;
        output.finish().map(|()| exit::SUCCESS)
    }
}
