//! What the library offers besides solving: cancelling, reading back, squares and constructors.

use returned_knight::{
    Analysis, Answer, Board, Cancel, CertificateWriter, Error, Model, ModelFormat, Objective, Piece, Query,
    Rules, Shard, Simulation, Square, Status, StopCause, verify, verify_cancellable,
};

use crate::support::{Scratch, on, target};

fn cancelled() -> Cancel {
    let cancel = Cancel::default();
    cancel.cancel();
    cancel
}

fn board() -> Board {
    "... ..N ..# ...".replace(' ', "\n").parse().unwrap()
}

#[test]
fn a_cancelled_call_says_so_and_spoils_no_other() {
    let (scratch, solver) = (Scratch::new(), on("5").minimize([Objective::Obstacles]).build().unwrap());
    let stopped = solver.with_cancel(cancelled()).solve(target("21/4")).unwrap();
    assert_eq!((stopped.is_settled(), stopped.stopped_by()), (false, Some(StopCause::Cancelled)));
    let answer = solver.solve(target("21/4")).unwrap();
    assert_eq!((answer.status(), answer.stopped_by()), (Status::Optimal, None));

    let (folder, rules) = (scratch.path("proof"), Rules::default());
    CertificateWriter::new(&folder).unwrap().write(&solver, &answer).unwrap();
    for outcome in [
        verify_cancellable(&folder, &cancelled()).map(drop),
        Analysis::cancellable(board(), &rules, 10, None, |_| {}, &cancelled()).map(drop),
        Simulation::cancellable(board(), &rules, 1_000_000, 0, 2, |_| {}, &cancelled()).map(drop),
    ] {
        assert!(matches!(outcome, Err(Error::Stopped(StopCause::Cancelled))), "{outcome:?}");
    }
    assert!(verify(&folder).unwrap().accepted);
}

#[test]
fn a_record_reads_back_whole_and_a_forged_one_does_not() {
    let solver = on("5").minimize([Objective::Obstacles]).blocked(Square::new(0, 0)).build().unwrap();
    for fraction in ["21/4", "9/4", "1/2"] {
        let record = serde_json::to_string(&solver.solve(target(fraction)).unwrap()).unwrap();
        assert_eq!(serde_json::to_string(&record.parse::<Answer>().unwrap()).unwrap(), record);
    }
    let record = serde_json::to_string(&solver.solve(target("21/4")).unwrap()).unwrap();
    for (from, to, words) in [
        ("21/4", "23/4", "not 23/4"),
        ("optimal", "feasible", "contradict"),
        ("\"format\":1", "\"format\":99", "99"),
    ] {
        let error = record.replace(from, to).parse::<Answer>().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_count_that_its_record_contradicts_is_refused() {
    let solver = on("5").minimize([Objective::Obstacles]).count(true).build().unwrap();
    for (fraction, false_count, is_complete) in [("21/4", "0", true), ("1/2", "3", true), ("1/2", "3", false)]
    {
        let mut record = serde_json::to_value(solver.solve(target(fraction)).unwrap()).unwrap();
        record.to_string().parse::<Answer>().unwrap();
        (record["count"], record["count_complete"]) = (false_count.into(), is_complete.into());
        let error = record.to_string().parse::<Answer>().unwrap_err().to_string();
        assert!(error.contains("contradicts its status"), "{error}");
    }
}

#[test]
fn a_board_is_rebuilt_from_its_squares() {
    let (board, corner) = (board(), "a1".parse::<Square>().unwrap());
    let blocked: Vec<Square> = board.blocked().collect();
    assert_eq!(Board::new(board.size(), board.start_square(), &blocked).unwrap(), board);
    assert_eq!(
        (blocked[0].name(board.size()).unwrap(), corner.coordinates(board.size()).unwrap()),
        ("c2".into(), (3, 0))
    );
    assert_eq!([corner, blocked[0]].map(|square| board.is_open(square).unwrap()), [true, false]);
    assert!(board.is_open(Square::new(4, 0)).is_err());
}

#[test]
fn typed_constructors_refuse_what_the_parsers_refuse() {
    assert_eq!(Piece::new([(3, 1), (1, 0), (1, 3)]).unwrap(), "0,1+1,3".parse().unwrap());
    for leaps in [vec![], vec![(0, 0)], vec![(1, usize::MAX)], (1..10).map(|leg| (0, leg)).collect()] {
        assert!(Piece::new(leaps).is_err());
    }
    let shard = Shard::new(2, 3).unwrap();
    assert_eq!((shard, shard.index(), shard.count()), ("2/3".parse().unwrap(), 2, 3));
    assert!([(0, 3), (4, 3), (1, 0)].iter().all(|&(index, count)| Shard::new(index, count).is_err()));
}

#[test]
fn only_the_command_names_flags() {
    let minimising = Model::new(on("5").minimize([Objective::Obstacles]), target("21/4"), None).unwrap();
    for (outcome, line, flag) in [
        ("NX.\n...".parse::<Board>().map(drop), "printf 'NX.\\n...' | rk eval", "--x-means"),
        (Model::new(Query::new(), target("4"), None).map(drop), "rk export 4 --format cnf", "--board"),
        (
            minimising.write(ModelFormat::Cnf, &mut Vec::new()),
            "rk export 21/4 --board 5 --minimize obstacles --format cnf",
            "--max-obstacles",
        ),
    ] {
        assert!(!outcome.unwrap_err().to_string().contains("--"), "{line}");
        Scratch::new().run(line).expect(2, flag);
    }
}
