//! `simulate`.

use returned_knight::{Error, Picture, Result, Simulation, Target};

use crate::cli::{
    exit,
    options::{BoardOptions, TotalTimeOption},
    output::{
        Cells, OutputOption, PictureOptions, PlotOptions, Table, cell, tell, terminal, typeset::aligned,
    },
};

/// The text's histogram has at most so many lines, and a bar at most so many marks.
const HISTOGRAM_LINES: u64 = 16;
const BAR_MARKS: u64 = 40;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// The histogram
    Csv,
    Latex,
    /// The histogram, with the exact distribution laid over it
    Svg,
    Tikz,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight simulate --board 8x8 --start a1
  returned-knight simulate board.txt --games 10000000 --seed 7 --format json
  returned-knight simulate board.txt --games 1000 --format svg -o games.svg")]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// How many games to play, each until the first return
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = games)]
    games: u64,
    /// The result depends on this, and not on the threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    threads: Option<u32>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    /// With --format svg or tikz: leave out the captions
    #[arg(long)]
    no_caption: bool,
    #[command(flatten)]
    plot: PlotOptions,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    total_time: TotalTimeOption,
}

fn games(text: &str) -> Result<u64, &'static str> {
    let scientific = || {
        text.parse::<Target>().ok().filter(|number| text.contains(['e', 'E']) && number.denominator() == 1)
    };
    text.parse()
        .ok()
        .or_else(|| scientific().map(Target::numerator))
        .ok_or("write a whole number, such as 10000 or 1e4")
}

/// Each length that a game had.
fn rows(played: &Simulation) -> impl Iterator<Item = Cells> {
    let row = |&(moves, games): &(u64, u64)| {
        vec![
            cell("n", Some(moves)),
            cell("games", Some(games)),
            cell("share", Some(games as f64 / played.games as f64)),
        ]
    };
    played.histogram.iter().map(row)
}

/// Ranges of lengths up to three times the mean, and one for the rest. They are even, since most pieces can return only
/// after an even number of moves.
fn binned(played: &Simulation) -> Vec<Cells> {
    let width = ((3.0 * played.evaluation.return_time().to_f64()) as u64)
        .div_ceil(HISTOGRAM_LINES - 1)
        .max(1)
        .next_multiple_of(2);
    let bin = |&(moves, _): &(u64, u64)| (moves.saturating_sub(1) / width).min(HISTOGRAM_LINES - 1);
    let mut counts = vec![0; played.histogram.last().map_or(0, bin) as usize + 1];
    played.histogram.iter().for_each(|entry| counts[bin(entry) as usize] += entry.1);
    let most = counts.iter().copied().fold(1, u64::max);
    let row = |(bin, games): (u64, u64)| {
        let moves = match bin {
            0 => format!("up to {width}"),
            _ if bin == HISTOGRAM_LINES - 1 => format!("over {}", bin * width),
            _ => format!("{}–{}", bin * width + 1, (bin + 1) * width),
        };
        let bar = "*".repeat(((games * BAR_MARKS + most / 2) / most) as usize);
        vec![cell("moves", Some(moves)), cell("games", Some(games)), cell("", Some(bar))]
    };
    (0..).zip(counts).map(row).collect()
}

fn text(played: &Simulation) -> String {
    let (exact, (low, high)) = (played.evaluation.return_time(), played.interval);
    let width = played.visits.iter().flatten().max().map_or(1, |most| most.to_string().len());
    let row = |(marks, visits): (&String, &Vec<u64>)| {
        let cell = |(mark, count): (char, &u64)| {
            format!("{:>width$}", if mark == '#' { "#".to_owned() } else { count.to_string() })
        };
        marks.chars().zip(visits).map(cell).collect::<Vec<_>>().join(" ")
    };
    let grid: Vec<String> = played.evaluation.board().rows().iter().zip(&played.visits).map(row).collect();
    format!(
        "exact      {:.4} ({exact})\nsimulated  {:.4}, 95% interval {low:.4} to {high:.4}\ngames      {}, with {} moves\n\nvisits to each square\n{}\n\n{}",
        exact.to_f64(),
        played.mean,
        played.games,
        played.moves,
        grid.join("\n"),
        aligned(&binned(played))
    )
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let (board, rules) = self.board.read()?;
        if matches!(self.format, Format::Svg | Format::Tikz) && !Picture::has_room([board.size()]) {
            return Err(Error::Limit(format!(
                "{} is too large for a plot; --format csv gives its histogram",
                board.size()
            )));
        }
        let mut output = self.output.open()?;
        let (bar, began) =
            (terminal::progress_bar(self.games).with_prefix("playing games "), std::time::Instant::now());
        let played = Simulation::cancellable(
            board,
            &rules,
            self.games,
            self.seed,
            self.threads.unwrap_or(0) as usize,
            |games| bar.inc(games),
            &self.total_time.cancel(),
        )?;
        drop(bar);
        tell(format_args!(
            "{:.0} million moves a second",
            played.moves as f64 / began.elapsed().as_secs_f64() / 1e6
        ));
        match self.format {
            Format::Text => output.print(text(&played)),
            Format::Json => output.json(&played),
            Format::Csv => Table::new(false).write(rows(&played), &mut output),
            Format::Latex => {
                Table::new(true).write(binned(&played).into_iter().map(|row| row[..2].to_vec()), &mut output)
            }
            Format::Svg | Format::Tikz => {
                let picture = PictureOptions { moves: false, no_caption: self.no_caption }
                    .picture(&rules, self.format == Format::Tikz);
                output.print(picture.log_scale(self.plot.log_scale).simulation(&played)?)
            }
        }?;
        output.finish().map(|()| exit::SUCCESS)
    }
}
