//! `check`.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use returned_knight::{Error, Evaluation, Result, Solver, Target, Verdict, evaluate};

use super::{judges, judges::Outcome};
use crate::cli::{
    exit,
    options::{EffortOptions, NotationOption, ScopeOptions},
    output::{DetailsOption, Source, TableFormat, cell, header, print_verdict, row, write_failed},
};

#[derive(clap::Args)]
#[command(
    override_usage = "returned-knight check [OPTIONS] <TARGET> [FILE]
       returned-knight check [OPTIONS] --testlib <INPUT> <OUTPUT> <ANSWER> [REPORT [-appes]]
       returned-knight check [OPTIONS] --kattis <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT",
    after_help = "Examples:
  returned-knight check 22/3 answer.txt
  echo '{ }' | returned-knight check 93/47
  returned-knight check --testlib input.txt output.txt answer.txt
  returned-knight check --kattis 1.in 1.ans feedback/ < output.txt"
)]
pub struct Arguments {
    /// The target, then the answer's file; - or no file is standard input
    #[arg(value_name = "TARGET [FILE]", required_unless_present_any = ["testlib", "kattis"])]
    words: Vec<OsString>,
    /// Act as a testlib checker: exit 0 ok, 1 wrong answer, 2 wrong format, 3 fail
    #[arg(long)]
    testlib: bool,
    /// testlib's test set and group, which mean nothing here
    #[arg(
        long,
        alias = "group",
        value_name = "NAME",
        requires = "testlib",
        allow_hyphen_values = true,
        hide = true
    )]
    testset: Vec<OsString>,
    /// testlib's -appes: the report is XML
    #[arg(long, requires = "testlib", hide = true)]
    appes: bool,
    /// Act as an output validator for Kattis or DOMjudge: exit 42 accepted, 43 wrong answer
    #[arg(long, conflicts_with = "testlib")]
    kattis: bool,
    /// How to print the verdict
    #[arg(long, default_value = "text", conflicts_with_all = ["testlib", "kattis"])]
    format: TableFormat,
    #[command(flatten)]
    details: DetailsOption,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    scope: ScopeOptions,
    #[command(flatten)]
    effort: EffortOptions,
}

/// testlib tells an answer that cannot be read from one that is wrong.
struct Ruling {
    verdict: Verdict,
    is_readable: bool,
    /// Of the board, if the details are wanted.
    found: Option<Evaluation>,
}

impl Ruling {
    fn unreadable(target: Target, why: String) -> Self {
        Self { verdict: Verdict::rejected(target, why), is_readable: false, found: None }
    }
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let files: Vec<PathBuf> = self.words.iter().map(PathBuf::from).collect();
        let usage =
            |files: &str| Error::Input(format!("it takes {files}, and got {} words", self.words.len()));
        match &files[..] {
            [input, output, answer, report @ ..] if self.testlib && report.len() <= 1 => {
                Ok(judges::as_testlib(self.outcome(input, Some(output), answer), report.first(), self.appes))
            }
            _ if self.testlib => Err(usage("INPUT OUTPUT ANSWER [REPORT]").at("--testlib")),
            [input, answer, feedback] if self.kattis => {
                judges::as_kattis(self.outcome(input, None, answer), feedback)
            }
            [_, _, feedback, flag, ..] if self.kattis => {
                let cause = format!("the validator flag {} means nothing here; remove it", flag.display());
                judges::as_kattis(Err(Error::Input(cause)), feedback)
            }
            _ if self.kattis => Err(usage("INPUT ANSWER FEEDBACK_DIR").at("--kattis")),
            _ => self.print_verdict(),
        }
    }

    fn print_verdict(&self) -> Result<u8> {
        let is_number = |word: &OsString| {
            word.as_encoded_bytes().iter().all(|&mark| mark.is_ascii_digit() || mark == b'/')
        };
        let (words, file) = match self.words.split_last() {
            Some((last, words)) if !words.is_empty() && !is_number(last) => (words, Some(Path::new(last))),
            _ => (&self.words[..], None),
        };
        let target = words.join(" ".as_ref()).to_string_lossy().parse()?;
        let solver = self.effort.solver(self.scope.query()?)?;
        let Ruling { verdict, found, .. } = self.judge(&solver, target, file)?;
        let (word, why) = (verdict.word(), &verdict.reason);
        let lines = match self.format {
            TableFormat::Text => vec![format!("{word}: {why}")],
            TableFormat::Json => {
                vec![serde_json::to_string(&verdict).map_err(|error| write_failed(error.into()))?]
            }
            TableFormat::Csv => {
                let mut cells = vec![
                    cell("target", Some(target)),
                    cell("verdict", Some(word)),
                    cell("reason", Some(why)),
                ];
                self.details.add(&mut cells, Some(target), found.as_ref());
                vec![header(&cells)?, row(&cells)?]
            }
        };
        let code = match (verdict.accepted, verdict.is_decided) {
            (true, _) => exit::SUCCESS,
            (false, true) => exit::NO,
            (false, false) => exit::UNKNOWN,
        };
        lines.iter().try_fold(code, |code, line| print_verdict(line, code))
    }

    fn judge(&self, solver: &Solver, target: Target, file: Option<&Path>) -> Result<Ruling> {
        // `solve` prints nothing for an impossible target, but a contestant must say something.
        let is_silent = |text: &str| !self.testlib && !self.kattis && text.trim().is_empty();
        let board = match Source::new(file).parse(|text| {
            if is_silent(text) { Ok(None) } else { self.notation.parse(text, None).map(|read| read.board) }
        }) {
            Ok(board) => board,
            Err(Error::Input(why) | Error::Limit(why)) => return Ok(Ruling::unreadable(target, why)),
            Err(error) => return Err(error),
        };
        Ok(Ruling {
            found: board
                .as_ref()
                .filter(|_| self.details.details)
                .map(|board| evaluate(board.clone(), &self.scope.rules.rules())),
            verdict: solver.verdict(target, board)?,
            is_readable: true,
        })
    }

    /// What a judge is told. An error is the jury's or our own, and never the contestant's.
    fn outcome(&self, input: &Path, output: Option<&Path>, answer: &Path) -> Result<Outcome> {
        let target = Source::new(Some(input)).parse(str::parse)?;
        let solver = self.effort.solver(self.scope.query()?)?;
        let decided = |ruling: Ruling| match ruling.verdict.is_decided {
            true => Ok(ruling),
            false => Err(Error::Input(ruling.verdict.reason)),
        };
        // A problem package must have an answer file, which is often left empty where a validator judges.
        if !(self.kattis && Source::new(Some(answer)).parse(|text| Ok(text.trim().is_empty()))?) {
            let jury = decided(self.judge(&solver, target, Some(answer))?)?.verdict;
            if !jury.accepted {
                return Err(Error::Input(format!("the jury's answer is wrong: {}", jury.reason)));
            }
        }
        let Ruling { verdict, is_readable, .. } = match self.judge(&solver, target, output) {
            // A contestant who wrote no file has made a mistake; the jury has not.
            Err(error) if output.is_some_and(|path| !path.exists()) => {
                Ruling::unreadable(target, error.to_string())
            }
            ruling => decided(ruling?)?,
        };
        Ok(match (verdict.accepted, is_readable) {
            (true, _) => Outcome::Accepted(verdict.reason),
            (false, true) => Outcome::Wrong(verdict.reason),
            (false, false) => Outcome::Unreadable(verdict.reason),
        })
    }
}
