//! `analyze`.

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use returned_knight::{Analysis, Result, Square, SquareStatistics};

use crate::cli::{
    exit, interrupt,
    options::{BoardOptions, TotalTimeOption},
    output::{
        Cells, DetailsOption, OutputOption, PictureOptions, PlotOptions, Table, cell, tell, terminal, typeset,
    },
};

/// How far the exact distribution goes, unless the user says.
const USUAL_MOVES: usize = 20;
/// In LaTeX, a longer fraction has only its decimal.
const LONGEST_PRINTED: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Svg,
    Latex,
    Tikz,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight analyze --board 8x8 --start a1 --to h8
  returned-knight analyze board.txt --log-scale --format svg -o walk.svg")]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// Give P(T = n) up to this n [default: 20; a plot shows 95% of the walks]
    #[arg(long, value_name = "N")]
    up_to: Option<usize>,
    /// Also give the expected time to reach this square
    #[arg(long, value_name = "SQ")]
    to: Option<Square>,
    /// SVG and TikZ are a heat map and a plot of the distribution
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    details: DetailsOption,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    plot: PlotOptions,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    total_time: TotalTimeOption,
}

/// The decimal first, so that it is not lost behind a fraction of thousands of digits.
fn with_decimal(value: &BigRational) -> String {
    if value.is_integer() {
        value.to_string()
    } else {
        format!("{:.6} ≈ {value}", value.to_f64().unwrap_or(f64::NAN))
    }
}

fn printed(value: &BigRational) -> String {
    let text = with_decimal(value);
    text.split_once(' ')
        .filter(|_| text.len() > LONGEST_PRINTED)
        .map_or(text.as_str(), |(decimal, _)| decimal)
        .to_owned()
}

fn possible(analysis: &Analysis) -> impl Iterator<Item = (usize, &BigRational)> {
    analysis.distribution.iter().enumerate().filter(|(_, probability)| !probability.is_zero())
}

fn by_degree(analysis: &Analysis) -> Vec<Vec<&SquareStatistics>> {
    let mut squares: Vec<_> = analysis.squares.iter().collect();
    squares.sort_by_key(|square| square.degree);
    squares.chunk_by(|a, b| a.degree == b.degree).map(<[_]>::to_vec).collect()
}

impl Arguments {
    /// The three tables of the text.
    fn latex(&self, analysis: &Analysis) -> String {
        let found = &analysis.evaluation;
        let overall = vec![
            cell("squares", Some(found.squares())),
            cell("edges", Some(found.edges())),
            cell("start_degree", Some(found.start_degree())),
            cell("mean", Some(printed(&analysis.mean))),
            cell("variance", Some(printed(&analysis.variance))),
            cell("median", Some(analysis.median)),
            cell(
                self.to.map(|to| format!("time to {to}")).unwrap_or_default(),
                analysis.hitting_time.as_ref().map(printed),
            ),
        ];
        let term = |(moves, probability)| {
            vec![cell("n", Some(moves)), cell("probability", Some(printed(probability)))]
        };
        let class = |alike: Vec<&SquareStatistics>| {
            vec![
                cell("degree", Some(alike[0].degree)),
                cell("squares", Some(alike.len())),
                cell("stationary", Some(printed(&alike[0].stationary))),
                cell("return_time", Some(printed(&alike[0].return_time))),
            ]
        };
        let (terms, classes) = (
            Vec::from_iter(possible(analysis).map(term)),
            Vec::from_iter(by_degree(analysis).into_iter().map(class)),
        );
        typeset::latex(&[&[overall], &terms, &classes])
    }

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
        lines.extend(
            possible(analysis)
                .map(|(moves, probability)| format!("{moves:4}  {}", with_decimal(probability))),
        );
        lines.push(format!("\ndegree  {:22}{:24}squares", "stationary", "return time"));
        for alike in by_degree(analysis) {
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

    /// One number on each row, with the n or the square that it is for.
    fn rows(&self, analysis: &Analysis) -> impl Iterator<Item = Cells> {
        let (found, whole) = (&analysis.evaluation, |number: usize| BigRational::from_integer(number.into()));
        let overall = [
            ("start_degree", whole(found.start_degree())),
            ("edges", whole(found.edges())),
            ("squares", whole(found.squares())),
            ("mean", analysis.mean.clone()),
            ("variance", analysis.variance.clone()),
            ("median", whole(analysis.median)),
        ];
        let mut rows = Vec::from(overall.map(|(name, value)| (name, None, None, value)));
        let goal = self.to.and_then(|to| to.name(found.board().size()).ok());
        rows.extend(analysis.hitting_time.clone().map(|time| ("hitting_time", None, goal, time)));
        rows.extend(
            (0_usize..)
                .zip(&analysis.distribution)
                .map(|(n, value)| ("probability", Some(n), None, value.clone())),
        );
        for square in &analysis.squares {
            let each = [
                ("degree", whole(square.degree)),
                ("stationary", square.stationary.clone()),
                ("return_time", square.return_time.clone()),
            ];
            rows.extend(each.map(|(name, value)| (name, None, Some(square.name.clone()), value)));
        }
        rows.into_iter().map(|(name, n, square, value)| self.cells(name, n, square, &value))
    }

    fn cells(&self, name: &str, n: Option<usize>, square: Option<String>, value: &BigRational) -> Cells {
        let mut cells = vec![
            cell("quantity", Some(name)),
            cell("n", n),
            cell("square", square),
            cell("value", Some(value)),
            cell("decimal", Some(format!("{:?}", value.to_f64().unwrap_or(f64::NAN)))),
        ];
        cells.extend(
            [cell("p", Some(value.numer())), cell("q", Some(value.denom()))]
                .into_iter()
                .filter(|_| self.details.details),
        );
        cells
    }

    pub fn run(self) -> Result<u8> {
        let (board, rules) = self.board.read()?;
        let mut output = self.output.open()?;
        let up_to = self.up_to.unwrap_or(USUAL_MOVES);
        let bar = terminal::progress_bar(up_to as u64).with_prefix("analysing ");
        let progress = |moves| bar.set_position(moves as u64);
        let analysis =
            Analysis::cancellable(board, &rules, up_to, self.to, progress, &self.total_time.cancel())?;
        drop(bar);
        match self.format {
            Format::Text => output.line(self.text(&analysis)),
            Format::Json => output.json(&analysis),
            Format::Csv => Table::new(false).write(self.rows(&analysis), &mut output),
            Format::Latex => output.print(self.latex(&analysis)),
            Format::Svg | Format::Tikz => {
                let picture = self.picture.picture(&rules, self.format == Format::Tikz);
                output.print(picture.log_scale(self.plot.log_scale).up_to(self.up_to).analysis(&analysis)?)
            }
        }?;
        let last = analysis.distribution.len() - 1;
        match interrupt::stopped().filter(|_| last < up_to) {
            Some(stopped) => {
                tell(format_args!("{stopped}: P(T = n) goes only up to n = {last}"));
                output.finish_work(false, exit::UNKNOWN)
            }
            None => output.finish().map(|()| exit::SUCCESS),
        }
    }
}
