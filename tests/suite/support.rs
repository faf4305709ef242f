//! Shorthands for queries, and a scratch folder in which to run the command.

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use returned_knight::{Answer, Board, Query, Rules, Size, Square, Target};

use crate::brute::Setup;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_returned-knight");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn target(text: &str) -> Target {
    text.parse().unwrap()
}

pub fn value(degree: usize, edges: usize) -> Target {
    Target::new(2 * edges as u64, degree.max(1) as u64).unwrap()
}

pub fn on(size: &str) -> Query {
    Query::new().board(size.parse().unwrap())
}

impl Setup {
    pub fn size(&self) -> Size {
        Size::new(self.rows, self.columns).unwrap()
    }

    pub fn edges(&self) -> usize {
        self.adjacency().iter().map(|around| around.count_ones() as usize).sum::<usize>() / 2
    }

    pub fn rules(&self) -> Rules {
        let piece = self.piece.parse().unwrap();
        if self.cylinder { Rules::on_cylinder(piece) } else { Rules::new(piece, self.torus) }
    }

    pub fn square(&self, index: usize) -> Square {
        Square::new(index / self.columns, index % self.columns)
    }

    pub fn query(&self) -> Query {
        let query = Query::new().board(self.size()).rules(self.rules()).symmetry(self.symmetry.clone());
        let query = self.start.iter().fold(query, |query, &index| query.start(self.square(index)));
        let query = self.open.iter().fold(query, |query, &index| query.open(self.square(index)));
        self.blocked.iter().fold(query, |query, &index| query.blocked(self.square(index)))
    }
}

/// Waits for something that another process is about to do.
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Asserts the exit code, and that one of the streams has `words`.
    #[track_caller]
    pub fn expect(self, code: i32, words: &str) -> Self {
        assert!(
            self.code == Some(code) && (self.out.contains(words) || self.err.contains(words)),
            "wanted exit {code} and {words:?}: {self:#?}"
        );
        self
    }

    pub fn records(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(scratch.path("tmp")).unwrap();
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Starts a shell line, in which `rk` and `returned-knight` are the command. Its temporary
    /// files go to the folder `tmp`.
    pub fn start(&self, line: &str) -> Child {
        let path =
            format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
        // Tests that run in the background inherit an ignored SIGINT, which the command respects.
        let mut shell = Command::new("env");
        shell
            .args(["--default-signal", "bash", "-c", &format!("rk() {{ returned-knight \"$@\"; }}; {line}")])
            .current_dir(self.0.path());
        shell.env("PATH", path).env("TMPDIR", self.path("tmp")).env("PROJECT", project(""));
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(self.start(line))
    }

    /// Makes a shell script. A child writes it, because a file that this process had open for
    /// writing while another test forked could not be run.
    pub fn script(&self, name: &str, body: &str) {
        let mut child = self.start(&format!("cat > '{name}' && chmod +x '{name}'"));
        write!(child.stdin.take().unwrap(), "#!/bin/sh\n{body}\n").unwrap();
        Run::of(child).expect(0, "");
    }
}

/// A target and an optimal board.
#[derive(Clone)]
pub struct Row {
    pub target: Target,
    pub board: Board,
}

/// A published table of fewest obstacles.
pub fn optima(size: &str) -> Vec<Row> {
    let table = std::fs::read_to_string(project(&format!("data/fewest-obstacles-{size}.csv"))).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    rows.map(|row| Row { target: target(row[0]), board: row[4].parse().unwrap() }).collect()
}

/// The JSON of a state, a part or a result.
pub fn unzipped(path: &Path) -> serde_json::Value {
    serde_json::from_reader(flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap())).unwrap()
}

/// Changes that JSON, and gives the file a checksum that fits.
pub fn rezip(path: &Path, change: impl FnOnce(&mut serde_json::Value)) {
    let mut json = unzipped(path);
    change(&mut json);
    let mut out = flate2::write::GzEncoder::new(std::fs::File::create(path).unwrap(), Default::default());
    out.write_all(json.to_string().as_bytes()).and_then(|()| out.try_finish()).unwrap();
}

/// The obstacles of the board, and their lower bound.
pub fn claim(answer: &Answer) -> (Option<usize>, usize) {
    (answer.objectives()[0].value, answer.objectives()[0].lower_bound)
}
