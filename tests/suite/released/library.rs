//! Every public item of release 22f2ee6, with the types that a caller may have written down.

use std::{
    cell::Cell,
    fmt::{Debug, Display},
    hash::Hash,
    ops::ControlFlow,
    panic::{RefUnwindSafe, UnwindSafe},
    str::FromStr,
    time::Duration,
};

use num_rational::{BigRational, Ratio};
use returned_knight::{
    Analysis, Answer, Atlas, Backend, Board, BoardText, Bound, Cancel, CertificateWriter, Coverage, Error,
    Evaluation, Event, Family, Listing, Model, ModelFormat, Objective, Picture, Piece, Query, Report, Result,
    Rules, Shard, Simulation, Size, Solver, Spectrum, Square, SquareStatistics, Status, Target, TargetList,
    Verification, XMeans, construct, evaluate, read_text, verify,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::support::{Scratch, on, target};

/// Compiles only if each type has the traits.
macro_rules! implement {
    ($($type:ty),+ : $($bounds:tt)+) => {
        const _: fn() = || {
            fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };
    };
}

implement!(Atlas, CertificateWriter, Error, Solver, Spectrum: Debug + Send + Sync + Unpin);
implement!(
    Analysis, Answer, Backend, Board, BoardText, Bound, Cancel, Coverage, Evaluation, Event, Family, Listing,
    Model, ModelFormat, Objective, Picture, Piece, Query, Report, Rules, Shard, Simulation, Size, Square,
    SquareStatistics, Status, Target, Verification, XMeans
    : Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
);
implement!(Analysis, Answer, Cancel, Coverage, Listing, Picture, Query, Simulation, Solver: Clone);
implement!(Board, BoardText, Evaluation, Family, Piece, Rules, SquareStatistics, Verification: Clone + Eq);
implement!(Backend, Bound, ModelFormat, Objective, Shard, Size, Square, Status, Target, XMeans: Copy + Eq);
implement!(Event: Copy);
implement!(Simulation: PartialEq);
implement!(Size, Target: Ord + Hash);
implement!(Board: Hash);
implement!(Backend, Cancel, Piece, Query, Report, Rules, Shard: Default);
implement!(Backend, Board, Objective, Piece, Shard, Size, Spectrum, Square, Status, Target: Display);
implement!(Backend, Board, ModelFormat, Objective, Piece, Shard, Size, Square, Target: FromStr<Err = Error>);
implement!(Bound, Objective, Piece, Shard, Size, Status, Target: Serialize + DeserializeOwned);
implement!(Answer: Serialize);
implement!(Error: std::error::Error);
implement!(TargetList: Iterator<Item = (usize, Result<Target>)>);

fn example() -> Board {
    "... ..N ..# ...".parse().unwrap()
}

#[test]
fn boards_and_values() -> Result<()> {
    let size: Size = Size::new(4_usize, 3_usize)?;
    assert_eq!([size.rows(), size.columns(), size.area(), size.side()], [4_usize, 3, 12, 4]);
    let board: Board = Board::new(size, Square::new(1_usize, 2_usize), &["c2".parse::<Square>()?])?;
    assert_eq!((board.size(), board.start(), board.obstacles()), (size, (1_usize, 2_usize), 1_usize));
    let (rows, fen): (Vec<String>, String) = (board.rows(), board.fen());
    assert_eq!((rows.join(" ").as_str(), fen.as_str()), ("... ..N ..# ...", "3/2N/2*/3"));

    let rules = Rules::new("knight".parse::<Piece>()?, false);
    assert_eq!((&rules.piece, rules.torus), (&Piece::default(), false));
    let found: Evaluation = evaluate(board, &rules);
    assert_eq!([found.start_degree(), found.edges(), found.squares()], [3_usize, 11, 11]);
    assert_eq!(found.board(), &example());

    let value: Target = Target::new(44_u64, 6_u64)?;
    assert_eq!((value, value.numerator(), value.denominator()), (found.return_time(), 22_u64, 3_u64));
    assert_eq!((value.to_f64(), Ratio::<u64>::from(value)), (22.0_f64 / 3.0, Ratio::new(22, 3)));
    let contest: fn(u64, u64) -> Vec<String> = construct;
    assert!(!contest(22, 3).is_empty());
    Ok(())
}

#[test]
fn text() -> Result<()> {
    let text: String = read_text(&b"NXX\nXX.\n"[..])?;
    for (x_means, obstacles) in [(XMeans::Obstacle, 4), (XMeans::Open, 1)] {
        let read: BoardText = BoardText::parse(&text, Some(x_means))?;
        let (board, rules): (Option<Board>, Option<Rules>) = (read.board, read.rules);
        assert_eq!((board.unwrap().obstacles(), rules), (obstacles, None));
    }
    let mut list: TargetList<'_> = TargetList::new(&b"\n22/3\n"[..]);
    assert!(list.may_wait());
    assert!(matches!(list.next(), Some((2, Ok(value))) if value == target("22/3")));
    Ok(())
}

#[test]
fn errors_keep_their_kinds() {
    let scratch = Scratch::new();
    let pinned = Query::new().start(Square::new(0, 0));
    let refusals = [
        Target::new(1, 0).err(),
        "NX".parse::<Board>().err(),
        pinned.build().err(),
        on("4").max_board(Size::new(5, 5).unwrap()).build().err(),
        Model::new(Query::new(), target("8"), None).err(),
        on("4").backend(Backend::Exhaustive).solver("cadical").build().err(),
        on("6").time_limit(Some(Duration::ZERO)).build().unwrap().judge(target("9/4"), None).err(),
    ];
    for refusal in refusals {
        assert!(matches!(refusal, Some(Error::Input(_))), "{refusal:?}");
    }
    assert!(matches!(Size::new(4001, 1), Err(Error::Limit(_))));
    assert!(matches!(verify(&scratch.path("none")), Err(Error::Io(_, _))));
    let missing = on("4").solver(scratch.path("none")).build().unwrap();
    assert!(matches!(missing.solve(target("4")), Err(Error::Solver(_))));
    assert_eq!(Error::Input("cause".to_owned()).at("place").to_string(), "place: cause");
    assert!(Error::Internal("cause".to_owned()).to_string().ends_with("cause"));
    let _: Result<(), std::fmt::Error> = Ok(());
}

#[test]
fn solving() -> Result<()> {
    let cancel = Cancel::default();
    let solver: Solver = Query::new()
        .board(Size::new(4, 3)?)
        .rules(Rules::default())
        .minimize([Objective::Obstacles, Objective::Area, Objective::Side])
        .start(Square::new(1, 2))
        .open(Square::new(0, 0))
        .blocked(Square::new(2, 2))
        .backend(Backend::Auto)
        .time_limit(Some(Duration::from_secs(600)))
        .memory_limit(1_u64 << 40)
        .threads(1_usize)
        .seed(1_u64)
        .cancel_with(cancel.clone())
        .build()?;
    let objectives: &[Objective] = solver.objectives();
    assert_eq!(objectives.len(), 3);

    let answer: Answer = solver.solve(target("22/3"))?;
    assert_eq!(
        (answer.target(), answer.status(), answer.is_settled()),
        (target("22/3"), Status::Optimal, true)
    );
    assert_eq!((answer.board(), answer.rules()), (Some(&example()), &Rules::default()));
    assert_eq!(answer.evaluation().map(Evaluation::edges), Some(11));
    let (bounds, method, reason): (Vec<Bound>, &str, Option<&str>) =
        (answer.objectives(), answer.method(), answer.reason());
    assert_eq!(
        (bounds[1].name, bounds[1].value, bounds[1].lower_bound),
        (Objective::Area, Some(12_usize), 12)
    );
    assert!(!method.is_empty() && reason.is_none());
    assert!(serde_json::to_value(answer.without_witness()).unwrap()["board"].is_null());

    let events = Cell::new(0);
    solver.solve_observed(target("22/3"), &|event: Event<'_>| match event {
        Event::Stage(time, text) => {
            let _: (Duration, &str) = (time, text);
            events.set(events.get() + 1);
        }
        Event::Bounds(bounds) => assert_eq!(<[Bound]>::len(bounds), 3),
        _ => {}
    })?;
    assert!(events.get() > 0);

    let listing: Listing = solver.list(target("22/3"), |_: &Answer| ControlFlow::Continue(()))?;
    assert_eq!((listing.answer.status(), listing.count, listing.complete), (Status::Optimal, 1_u64, true));
    let fault: Option<String> = solver.judge(target("22/3"), Some(example()))?;
    assert_eq!(fault, None);
    let nearest: [Option<Target>; 2] = Query::new().build()?.nearest(target("7.3"));
    assert_eq!(nearest, [Some(target("29/4")), Some(target("22/3"))]);

    for backend in [Backend::Sat, Backend::Ilp, Backend::Exhaustive] {
        let small = Query::new().max_board(Size::new(3, 3)?).backend(backend).build()?;
        assert_eq!(small.solve(target("8"))?.status(), Status::Feasible);
        assert_eq!(small.solve(target("100"))?.status(), Status::Infeasible);
    }
    // The query's flag stops every later call too.
    cancel.cancel();
    assert!(cancel.is_cancelled());
    assert_eq!(solver.solve(target("22"))?.status(), Status::Unknown);
    Ok(())
}

#[test]
fn walks_and_pictures() -> Result<()> {
    let rules = Rules::default();
    let analysis: Analysis = Analysis::new(example(), &rules, 4_usize, Some(Square::new(1, 2)))?;
    let exact: [&BigRational; 2] = [&analysis.mean, &analysis.variance];
    let (distribution, hitting_time): (&Vec<BigRational>, &Option<BigRational>) =
        (&analysis.distribution, &analysis.hitting_time);
    assert_eq!((exact[0].to_string(), distribution.len()), ("22/3".to_owned(), 5));
    assert!(analysis.median >= 2_usize && hitting_time.is_some());
    let squares: &Vec<SquareStatistics> = &analysis.squares;
    let SquareStatistics { name, place, degree, stationary, return_time, .. } = squares[0].clone();
    assert_eq!((name, place, degree), ("a4".to_owned(), (0_usize, 0_usize), 2_usize));
    assert_eq!(BigRational::recip(&stationary), return_time);

    let played: Simulation = Simulation::new(example(), &rules, 100_u64, 0_u64, 1_usize, |_: u64| ())?;
    let (visits, interval, mean): (&Vec<Vec<u64>>, (f64, f64), f64) =
        (&played.visits, played.interval, played.mean);
    assert_eq!((played.games, played.moves), (100_u64, visits.iter().flatten().sum::<u64>()));
    assert!(interval.0 < mean && mean < interval.1);
    assert_eq!(played.evaluation, analysis.evaluation);

    let picture: Picture = Picture::new(&rules).moves(true);
    let drawn: [String; 2] = [picture.board(&analysis.evaluation)?, picture.analysis(&analysis)?];
    assert!(drawn.iter().all(|svg| svg.starts_with("<svg")));
    Ok(())
}

#[test]
fn surveys() -> Result<()> {
    let (scratch, solver) = (Scratch::new(), on("3").minimize([Objective::Obstacles]).build()?);
    let spectrum: Spectrum = Spectrum::new(&solver)?;
    let values: Vec<Target> = spectrum.values();
    assert!(spectrum.is_complete() && values.len() == 8);
    assert!(spectrum.answers().collect::<Result<Vec<Answer>>>()?.len() >= 8);

    assert_eq!(Family::contest().targets().len(), 3475);
    assert_eq!(Family::range(target("2"), target("2"), &Rules::default())?.targets(), &[target("2")]);
    let mut atlas: Atlas =
        Atlas::open(&scratch.path("atlas"), &solver, &Family::new(values)?, Shard::default())?;
    let unsettled: Vec<Target> = atlas.unsettled();
    assert_eq!((atlas.total(), unsettled.len()), (8_usize, 8));
    atlas.run(|_: &Answer| ())?;

    let mut report: Report = Report::new();
    report.add("atlas", scratch.read("atlas").as_bytes())?;
    assert_eq!(report.answers().map(Answer::status).collect::<Vec<_>>(), [Status::Optimal; 8]);
    assert_eq!((report.objectives(), report.warnings()), (&[Objective::Obstacles][..], Vec::<String>::new()));
    let (b_file, page): (String, String) = (report.b_file(true)?, report.html());
    assert!(b_file.contains("\n8 ") && page.contains("<script"));
    Ok(())
}

#[test]
fn evidence() -> Result<()> {
    let (scratch, solver) = (Scratch::new(), on("5").build()?);
    let writer: CertificateWriter = CertificateWriter::new(&scratch.path("proof"))?;
    let coverage: Coverage = writer.write(&solver, &solver.solve(target("9/4"))?)?;
    assert_eq!(
        (coverage.cases, coverage.proofs, coverage.unproven),
        (1_usize, 1_usize, Vec::<String>::new())
    );
    let verdict: Verification = verify(&scratch.path("proof"))?;
    assert!(verdict.accepted && String::as_str(&verdict.explanation).contains("impossible"));

    let model: Model = Model::new(on("2x3"), target("2"), Some(6_usize))?;
    for format in [ModelFormat::Cnf, ModelFormat::Wcnf, ModelFormat::Opb, ModelFormat::Lp, ModelFormat::Mps] {
        let mut file = Vec::new();
        model.write(format, &mut file as &mut dyn std::io::Write)?;
        assert!(!file.is_empty());
    }
    let decoded: Evaluation = model.decode("v 1 6 7 0")?;
    assert_eq!(decoded.return_time(), target("2"));
    Ok(())
}
