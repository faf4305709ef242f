//! `analyze`.

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use returned_knight::{Analysis, Picture, Result, Square};

use super::{exit, options::BoardOptions, streams::OutputOption};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Svg,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight analyze --board 8x8 --start a1 --to h8
  returned-knight analyze board.txt --up-to 60 --format svg -o walk.svg")]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// Give P(T = n) up to this n
    #[arg(long, value_name = "N", default_value_t = 20)]
    up_to: usize,
    /// Also give the expected time to reach this square
    #[arg(long, value_name = "SQ")]
    to: Option<Square>,
    /// SVG is a heat map and a plot of the distribution
    #[arg(long, default_value = "text")]
    format: Format,
    /// With --format svg: draw the move graph
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    output: OutputOption,
}

/// The decimal first, so that it is not lost behind a fraction of thousands of digits.
fn with_decimal(value: &BigRational) -> String {
    if value.is_integer() {
        value.to_string()
    } else {
        format!("{:.6} ≈ {value}", value.to_f64().unwrap_or(f64::NAN))
    }
}

impl Arguments {
    fn text(&self, analysis: &Analysis) -> String {
        let found = &analysis.evaluation;
        let mut lines = vec![
            format!(
                "reachable     {} squares, {} edges; the start has degree {}",
                found.squares(),
                found.edges(),
                found.start_degree()
            ),
            format!("mean          {}", with_decimal(&analysis.mean)),
            format!("variance      {}", with_decimal(&analysis.variance)),
            format!("median        {}", analysis.median),
        ];
        lines.extend(
            self.to
                .zip(analysis.hitting_time.as_ref())
                .map(|(to, time)| format!("{:14}{}", format!("time to {to} "), with_decimal(time))),
        );
        lines.push("\n   n  P(T = n), where it is not 0".to_owned());
        let possible =
            analysis.distribution.iter().enumerate().filter(|(_, probability)| !probability.is_zero());
        lines
            .extend(possible.map(|(moves, probability)| format!("{moves:4}  {}", with_decimal(probability))));
        lines.push(format!("\ndegree  {:22}{:24}squares", "stationary", "return time"));
        let mut squares: Vec<_> = analysis.squares.iter().collect();
        squares.sort_by_key(|square| square.degree);
        for alike in squares.chunk_by(|a, b| a.degree == b.degree) {
            let names: Vec<&str> = alike.iter().map(|square| square.name.as_str()).collect();
            lines.push(format!(
                "{:6}  {:21} {:23} {}",
                alike[0].degree,
                with_decimal(&alike[0].stationary),
                with_decimal(&alike[0].return_time),
                names.join(" ")
            ));
        }
        lines.join("\n")
    }

    pub fn run(self) -> Result<u8> {
        let (board, rules) = self.board.read()?;
        let analysis = Analysis::new(board, &rules, self.up_to, self.to)?;
        let mut output = self.output.open()?;
        match self.format {
            Format::Text => output.line(self.text(&analysis)),
            Format::Json => output.json(&analysis),
            Format::Svg => output.print(Picture::new(&rules).moves(self.moves).analysis(&analysis)?),
        }?;
        output.finish().map(|()| exit::SUCCESS)
    }
}
