//! The options that say which boards are meant.

use std::{path::PathBuf, sync::OnceLock};

use clap::{Args, ValueEnum};
use returned_knight::{
    Board, BoardText, Error, Map, Objective, Piece, Query, Result, Rules, Size, Sizes, Square, Target, XMeans,
};

use super::advice::Advise;
use crate::cli::output::{Source, warn};

/// A target from its words, such as `22/3` or `22` `3`, or from standard input.
pub fn target(words: &[String]) -> Result<Target> {
    let target: Target = match words.join(" ").as_str() {
        "" | "-" => Source::new(None).parse(str::parse)?,
        text => text.parse()?,
    };
    // Few would type a fraction that is below 2 or not in lowest terms: they meant two targets.
    if let [p, q] = words
        && let (Ok(p), Ok(q)) = (p.parse::<u64>(), q.parse::<u64>())
        && (q != target.denominator() || p / 2 < q && q > 1)
    {
        warn(format_args!(
            "{p} {q} is read as the one fraction {target}; `solve --batch` takes several targets"
        ));
    }
    Ok(target)
}

#[derive(Args)]
pub struct RuleOptions {
    /// knight, camel, zebra, giraffe, wazir, ferz, king, a leaper A,B, or several joined by +.
    /// eval, analyze and simulate also take rook, bishop, queen and nightrider
    #[arg(long, value_name = "NAME|A,B")]
    piece: Option<Piece>,
    /// Join opposite edges of the board
    #[arg(long)]
    torus: bool,
    /// Join the left and right edges of the board
    #[arg(long, conflicts_with = "torus")]
    cylinder: bool,
}

impl RuleOptions {
    pub fn rules(&self) -> Rules {
        let piece = self.piece.clone().unwrap_or_default();
        if self.cylinder { Rules::on_cylinder(piece) } else { Rules::new(piece, self.torus) }
    }

    /// A JSON record names its own rules, which the options may repeat but not contradict.
    pub fn reconcile(&self, named: Option<Rules>) -> Result<Rules> {
        match named {
            Some(named) if self.piece.as_ref().is_some_and(|piece| *piece != named.piece) || self.torus && !named.torus || self.cylinder && !named.cylinder => {
                Err(Error::Input("the record is for another piece or board shape than --piece and --torus or --cylinder say; pass its rows alone to use other rules".to_owned()))
            }
            named => Ok(named.unwrap_or_else(|| self.rules())),
        }
    }
}

/// One square, or chess names with commas or spaces between them.
#[derive(Clone)]
struct Squares(Vec<Square>);

fn squares(text: &str) -> Result<Squares> {
    Square::parse_list(text).map(Squares)
}

/// Tried here, so that the error names the flag.
fn degrees(text: &str) -> Result<String> {
    Query::new().option("degree", text).map(|_| text.to_owned())
}

fn symmetries(text: &str) -> Result<String> {
    Query::new().option("symmetry", text).map(|_| text.to_owned())
}

fn flattened(lists: &[Squares]) -> Vec<Square> {
    lists.iter().flat_map(|list| list.0.clone()).collect()
}

#[derive(Args)]
#[command(next_help_heading = "Which boards")]
pub struct ScopeOptions {
    /// Exactly R rows and C columns. solve, spectrum, atlas and a family of export also take 3..30 or 4x5..4x40
    #[arg(long, value_name = "RxC")]
    pub board: Option<Sizes>,
    /// Any size up to this [default: 30x30]
    #[arg(long, value_name = "RxC")]
    max_board: Option<Size>,
    /// Take the size, the obstacles and any start from this board; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "max_board"])]
    pub map: Option<PathBuf>,
    /// Standard input can be read only once.
    #[arg(skip)]
    read_map: OnceLock<Map>,
    /// Pin the start, as b1 or row,col (needs --board or --map)
    #[arg(long, value_name = "SQ")]
    pub start: Option<Square>,
    /// Keep squares free of obstacles, as d4,e5; repeatable
    #[arg(long, value_name = "SQ", value_parser = squares)]
    open: Vec<Squares>,
    /// Put obstacles on squares, as d4,e5; repeatable
    #[arg(long, value_name = "SQ", value_parser = squares)]
    blocked: Vec<Squares>,
    /// The start has this many moves; a list such as 2,4 or 2..4 allows any of them
    #[arg(long, value_name = "D", value_parser = degrees)]
    degree: Vec<String>,
    /// The reachable squares are their own image under each of: left-right, top-bottom, diagonal,
    /// antidiagonal, half-turn, quarter-turn
    #[arg(long, value_name = "LIST", value_parser = symmetries)]
    symmetry: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    pub notation: NotationOption,
}

impl ScopeOptions {
    pub fn is_exact(&self) -> bool {
        self.board.is_some() || self.map.is_some()
    }

    /// Whether a table of answers to it has the column `query`.
    pub fn needs_query_column(&self, limits: &LimitOptions) -> bool {
        self.map.is_some()
            || !self.symmetry.is_empty()
            || self.rules.cylinder
            || limits.max_area.or(limits.max_squares).is_some()
    }

    fn map(&self) -> Result<Option<&Map>> {
        if let Some(path) = self.map.as_deref().filter(|_| self.read_map.get().is_none()) {
            let parse = |text: &str| self.notation.read(|x_means| Map::parse(text, x_means, self.start));
            let map = Source::new(Some(path)).parse(parse)?;
            return Ok(Some(self.read_map.get_or_init(|| map)));
        }
        Ok(self.read_map.get())
    }

    pub fn rules(&self) -> Result<Rules> {
        self.rules.reconcile(self.map()?.and_then(Map::rules).cloned())
    }

    pub fn is_range(&self) -> bool {
        self.board.is_some_and(|sizes| sizes.single().is_none())
    }

    /// A run of one size does not say which side is the index.
    pub fn check_sequence(&self) -> Result<()> {
        match self.board.filter(|sizes| self.is_range() && sizes.iter().count() == 1) {
            Some(sizes) => {
                Err(Error::Input(format!("a b-file by size needs at least two sizes, not {sizes}")))
            }
            None => Ok(()),
        }
    }

    /// For a command that works on one size.
    pub fn query(&self) -> Result<Query> {
        match self.board.filter(|_| self.is_range()) {
            Some(sizes) => Err(Error::Input(format!("this command takes one size, not the range {sizes}"))),
            None => Ok(self.queries()?.remove(0)),
        }
    }

    /// As [`query`](Self::query), where each test may bring the size that pins need.
    pub fn query_for_tests(&self) -> Result<Query> {
        if self.board.is_none() { self.sizeless() } else { self.query() }
    }

    pub fn sizeless(&self) -> Result<Query> {
        let (query, rules) =
            (self.map()?.into_iter().fold(Query::new(), Query::map).symmetry(&self.symmetry), self.rules()?);
        // A report looks for a table's piece only if none is named.
        let query =
            if self.rules.piece.is_some() || rules != Rules::default() { query.rules(rules) } else { query };

        let query =
            if self.degree.is_empty() { query } else { query.option("degree", &self.degree.join(","))? };
        let query = self.max_board.into_iter().fold(query, Query::max_board);
        let query = self.start.into_iter().fold(query, Query::start);
        let query = flattened(&self.open).into_iter().fold(query, Query::open);
        Ok(flattened(&self.blocked).into_iter().fold(query, Query::blocked))
    }

    /// One for each size. The library refuses the same combinations, but cannot name the flags.
    pub fn queries(&self) -> Result<Vec<Query>> {
        let has_pins = self.start.is_some() || !self.open.is_empty() || !self.blocked.is_empty();
        let clash = match self.board {
            Some(_) => self
                .max_board
                .map(|_| "give an exact size (--board) or a largest size (--max-board), not both"),
            None => (has_pins && self.map.is_none())
                .then_some("pinning a square needs an exact size: add --board"),
        };
        if let Some(clash) = clash {
            return Err(Error::Input(clash.to_owned()));
        }
        let query = self.sizeless()?;
        Ok(match self.board {
            Some(sizes) => sizes.iter().map(|size| query.clone().board(size)).collect(),
            None => vec![query],
        })
    }
}

#[derive(Args)]
pub struct GoalOptions {
    /// Of area, side (the longer one), obstacles and squares (those in reach); later ones break ties
    #[arg(long, alias = "minimise", value_name = "LIST", value_delimiter = ',')]
    pub minimize: Vec<Objective>,
    #[command(flatten)]
    pub limits: LimitOptions,
}

#[derive(Args)]
pub struct LimitOptions {
    /// Allow no more obstacles than this
    #[arg(long, value_name = "N")]
    max_obstacles: Option<usize>,
    /// Allow no more rows × columns than this
    #[arg(long, value_name = "N")]
    max_area: Option<usize>,
    /// Allow no more squares in reach than this, the start included
    #[arg(long, value_name = "N")]
    max_squares: Option<usize>,
}

impl LimitOptions {
    pub fn apply(&self, query: Query) -> Query {
        let query = self.max_obstacles.into_iter().fold(query, Query::max_obstacles);
        let query = self.max_area.into_iter().fold(query, Query::max_area);
        self.max_squares.into_iter().fold(query, Query::max_squares)
    }
}

impl GoalOptions {
    pub fn apply(&self, query: Query) -> Query {
        self.limits.apply(query).minimize(self.minimize.clone())
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum XChoice {
    /// X is an obstacle
    Obstacle,
    /// X is open and . is an obstacle, as in OEIS diagrams
    Open,
}

#[derive(Args)]
pub struct NotationOption {
    /// What X stands for in a drawn board
    #[arg(long, value_name = "KIND")]
    x_means: Option<XChoice>,
}

impl NotationOption {
    pub fn x_means(&self) -> Option<XMeans> {
        self.x_means.map(|choice| match choice {
            XChoice::Obstacle => XMeans::Obstacle,
            XChoice::Open => XMeans::Open,
        })
    }

    pub fn parse(&self, text: &str, start: Option<Square>) -> Result<BoardText> {
        self.read(|x_means| BoardText::parse_with_start(text, x_means, start))
    }

    fn read<T>(&self, parse: impl Fn(Option<XMeans>) -> Result<T>) -> Result<T> {
        let read = parse(self.x_means());
        // If saying what X means would get further, then that is what is missing.
        let fault = |read: &Result<T>| read.as_ref().err().map(Error::to_string);
        let lacks_meaning =
            read.is_err() && self.x_means.is_none() && fault(&read) != fault(&parse(Some(XMeans::Obstacle)));
        read.advise(if lacks_meaning { " with --x-means obstacle or --x-means open" } else { "" })
    }

    /// The board that a text must hold, with the rules that it names.
    pub fn board(&self, text: &str, start: Option<Square>) -> Result<(Board, Option<Rules>)> {
        let read = self.parse(text, start).map_err(|error| match error {
            Error::Input(_) if text.trim_start().starts_with("target,status,") => Error::Input(
                "this is a table of answers; write them with --format json or --format fen".to_owned(),
            ),
            Error::Input(cause) if cause.ends_with("mark one square N") => {
                Error::Input(cause + ", or add --start")
            }
            other => other,
        })?;
        let board = read
            .board
            .ok_or_else(|| Error::Input("it says \"impossible\", and holds no board".to_owned()))?;
        Ok((board, read.rules))
    }
}

/// A board from a file, or from its size and squares.
#[derive(Args)]
pub struct BoardOptions {
    /// The board; - or nothing is standard input
    file: Option<PathBuf>,
    /// In place of a file: an open board of this size
    #[arg(long, value_name = "RxC", requires = "start", conflicts_with = "file")]
    board: Option<Size>,
    /// The start, as b1 or row,col, for --board or a diagram that has none
    #[arg(long, value_name = "SQ")]
    pub start: Option<Square>,
    /// With --board: obstacles, as d4,e5; repeatable
    #[arg(long, value_name = "SQ", requires = "board", conflicts_with = "file", value_parser = squares)]
    blocked: Vec<Squares>,
    #[command(flatten)]
    pub rules: RuleOptions,
    #[command(flatten)]
    pub notation: NotationOption,
}

impl BoardOptions {
    /// `None` if the options themselves give the board.
    pub fn source(&self) -> Option<Source<'_>> {
        self.board.is_none().then(|| Source::new(self.file.as_deref()))
    }

    pub fn parse(&self, text: &str) -> Result<(Board, Rules)> {
        let (board, rules) = self.notation.board(text, self.start)?;
        Ok((board, self.rules.reconcile(rules)?))
    }

    pub fn read(&self) -> Result<(Board, Rules)> {
        match self.board.zip(self.start) {
            Some((size, start)) => {
                Ok((Board::new(size, start, &flattened(&self.blocked))?, self.rules.rules()))
            }
            None => Source::new(self.file.as_deref()).parse(|text| self.parse(text)),
        }
    }
}
