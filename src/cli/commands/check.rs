//! `check`.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use returned_knight::{Board, Error, Request, Result, Target, Verdict, evaluate};

use super::{judges, judges::Outcome};
use crate::cli::{
    exit,
    options::{EffortOptions, GoalOptions, ScopeOptions, TestInput},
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
  returned-knight check 22/3 answer.txt --board 8x8 --minimize obstacles
  returned-knight check --testlib input.txt output.txt answer.txt
  returned-knight check --kattis 1.in 1.ans feedback/ < output.txt"
)]
pub struct Arguments {
    /// The target, then the answer's file; - or no file is standard input
    #[arg(value_name = "TARGET [FILE]", required_unless_present_any = ["testlib", "kattis"])]
    words: Vec<OsString>,
    /// Act as a testlib checker: exit 0 ok, 1 wrong answer, 2 wrong format, 3 fail
    #[arg(long, group = "judge")]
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
    #[arg(long, group = "judge")]
    kattis: bool,
    /// With --testlib or --kattis: the words of the input, such as p,q,rows,columns,max_obstacles
    #[arg(long, value_name = "LIST", requires = "judge")]
    fields: Option<TestInput>,
    /// Compare with this answer, in place of a search for the optimum
    #[arg(long, value_name = "FILE", conflicts_with = "judge")]
    jury: Option<PathBuf>,
    /// Take only rows of . # N, one on each line, or the word impossible
    #[arg(long, conflicts_with = "x_means")]
    strict: bool,
    #[command(flatten)]
    goal: GoalOptions,
    /// How to print the verdict
    #[arg(long, default_value = "text", conflicts_with_all = ["testlib", "kattis"])]
    format: TableFormat,
    #[command(flatten)]
    details: DetailsOption,
    #[command(flatten)]
    scope: ScopeOptions,
    #[command(flatten)]
    effort: EffortOptions,
}

/// A board or "impossible", or why it cannot be read. testlib tells that from an answer that is wrong.
type Submission = Result<Option<Board>, String>;

/// Refuses all but the layout that `solve` prints. White space at the end of a line or of the text is unseen,
/// and so it is forgiven.
fn check_strict(text: &str) -> Result<()> {
    let text = text.trim_end();
    for (number, line) in (1..).zip(text.split('\n').map(str::trim_end)).filter(|_| text != "impossible") {
        let column = line.chars().position(|mark| !".#N".contains(mark)).or(line.is_empty().then_some(0));
        if let Some(column) = column {
            return Err(Error::Input(format!(
                "line {number}, column {}: write only rows of . # and N, one on each line, or else the word impossible",
                column + 1
            )));
        }
    }
    Ok(())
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
        let target: Target = words.join(" ".as_ref()).to_string_lossy().parse()?;
        let is_standard_input = |file| Source::new(file).is_standard_input();
        if self.jury.is_some() && is_standard_input(self.jury.as_deref()) && is_standard_input(file) {
            return Err(Error::Input("the answer and the jury's cannot both be standard input".to_owned()));
        }
        let has_piped_answer =
            is_standard_input(file) || self.jury.is_some() && is_standard_input(self.jury.as_deref());
        if self.scope.map.is_some() && is_standard_input(self.scope.map.as_deref()) && has_piped_answer {
            return Err(Error::Input("the map and an answer cannot both be standard input".to_owned()));
        }
        let jury = self.jury.as_deref().map(|path| self.read_jury(path)).transpose()?;
        let submission = self.read(file)?;
        let board = submission.as_ref().ok().filter(|_| self.details.details).cloned().flatten();
        let verdict = self.judge(&Request::from(target), submission, jury)?;
        let rules = self.scope.rules()?;
        let found = board.map(|board| evaluate(board, &rules));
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

    fn read(&self, file: Option<&Path>) -> Result<Submission> {
        let read = Source::new(file).parse(|text| {
            if self.strict {
                check_strict(text)?;
            }
            // `solve` prints nothing for an impossible target, but a contestant must say something.
            let is_silent = !self.testlib && !self.kattis && text.trim().is_empty();
            if is_silent { Ok(None) } else { self.scope.notation.parse(text, None).map(|read| read.board) }
        });
        match read {
            Err(Error::Input(why) | Error::Limit(why)) => Ok(Err(why)),
            read => read.map(Ok),
        }
    }

    fn read_jury(&self, file: &Path) -> Result<Option<Board>> {
        self.read(Some(file))?.map_err(|why| Error::Input(format!("the jury's answer is wrong: {why}")))
    }

    fn judge(
        &self,
        request: &Request,
        submission: Submission,
        jury: Option<Option<Board>>,
    ) -> Result<Verdict> {
        let query = if self.fields.is_some() { self.scope.query_for_tests() } else { self.scope.query() }?;
        let solver = self.effort.solver(request.apply(self.goal.apply(query))?)?;
        solver.verdict_with_objectives(request.target, submission, jury)
    }

    /// What a judge is told. An error is the jury's or our own, and never the contestant's.
    fn outcome(&self, input: &Path, output: Option<&Path>, answer: &Path) -> Result<Outcome> {
        let request = Source::new(Some(input)).parse(|text| match &self.fields {
            Some(fields) => fields.read(text),
            None => text.parse::<Target>().map(Request::from),
        })?;
        // A problem package must have an answer file, which is often left empty where a validator judges.
        let has_jury =
            !(self.kattis && Source::new(Some(answer)).parse(|text| Ok(text.trim().is_empty()))?);
        let jury = has_jury.then(|| self.read_jury(answer)).transpose()?;
        let submission = match self.read(output) {
            // A contestant who wrote no file has made a mistake; the jury has not.
            Err(error) if output.is_some_and(|path| !path.exists()) => Err(error.to_string()),
            read => read?,
        };
        let is_readable = submission.is_ok();
        let Verdict { accepted, is_decided, reason, .. } = self.judge(&request, submission, jury)?;
        Ok(match (is_decided, accepted, is_readable) {
            (false, ..) => return Err(Error::Input(reason)),
            (_, true, _) => Outcome::Accepted(reason),
            (_, false, true) => Outcome::Wrong(reason),
            (_, false, false) => Outcome::Unreadable(reason),
        })
    }
}
