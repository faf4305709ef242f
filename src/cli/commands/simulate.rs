//! `simulate`.

use returned_knight::{Result, Simulation, Target};

use crate::cli::{
    exit,
    options::{BoardOptions, TotalTimeOption},
    output::{OutputOption, tell, terminal},
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight simulate --board 8x8 --start a1
  returned-knight simulate board.txt --games 10000000 --seed 7 --format json")]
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
        "exact      {:.4} ({exact})\nsimulated  {:.4}, 95% interval {low:.4} to {high:.4}\ngames      {}, with {} moves\n\nvisits to each square\n{}",
        exact.to_f64(),
        played.mean,
        played.games,
        played.moves,
        grid.join("\n")
    )
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let (board, rules) = self.board.read()?;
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
            Format::Text => output.line(text(&played)),
            Format::Json => output.json(&played),
        }?;
        output.finish().map(|()| exit::SUCCESS)
    }
}
