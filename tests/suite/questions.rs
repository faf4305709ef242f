//! Degrees, squares, counts, the nearest value, and data that loads.

use returned_knight::{Answer, Neighbour, Objective, Query, Status};
use serde_json::json;

use crate::support::{Scratch, on, target, value};

#[test]
fn a_degree_holds_in_every_command() {
    let scratch = Scratch::new();
    let record =
        &scratch.run("rk solve 22/3 --board 8 --degree 6 --minimize obstacles --format json").records()[0];
    assert_eq!(
        (&record["start_degree"], &record["edges"], &record["query"]["degree"]),
        (&json!(6), &json!(22), &json!([6]))
    );
    scratch.run("rk solve 22/3 --degree 2,4").expect(1, "it needs a start of degree 3 or 6, not 2 or 4");
    scratch.run("rk solve 8 --degree 9").expect(2, "the knight has only 8 moves");
    scratch.run("rk solve 22/3 | rk check 22/3 --degree 6").expect(1, "has degree 3, but must have 6");
    scratch.run("rk atlas --spectrum --board 3 --degree 1 -o a").expect(0, "6 of 6 targets");
    scratch
        .run("rk export 8 --board 4 --degree 2 --format lp | grep -o 'degree_[0-9]' | sort -u")
        .expect(0, "degree_2\n");
    scratch
        .run("rk solve 46 --board 4 --degree 2 --certificate c; rk verify c")
        .expect(0, "with a start of degree 2, 46 is impossible");
}

#[test]
fn the_fewest_squares_are_cropped_and_certified() {
    let answer = Query::new()
        .degrees([4])
        .minimize([Objective::Squares])
        .build()
        .unwrap()
        .solve(value(4, 32))
        .unwrap();
    let found = answer.evaluation().unwrap();
    // The four-dimensional cube.
    assert_eq!(
        (answer.status(), found.squares(), found.board().size().to_string().as_str()),
        (Status::Optimal, 16, "7x7")
    );
    let scratch = Scratch::new();
    scratch
        .run("rk solve 14/3 --minimize squares --certificate c && rk verify c")
        .expect(0, "needs exactly squares 6");
    // A board with one square more, said to be the best: the proofs are for fewer squares than that needs.
    scratch.run("rk solve 4 --board 4 --degree 2 --minimize squares --certificate d").expect(0, "squares 4");
    let five = scratch.run("rk solve 4 --board 4 --degree 2 --all --format csv --details | awk -F, '$(NF-2) == 5 { print $3; exit }'").out;
    scratch.write("t.csv", format!("target,status,squares,squares_lower_bound,board\n4,optimal,5,5,{five}"));
    scratch.run("rk verify d --table t.csv").expect(1, "at most 4 squares");
    scratch.run("rk export 8 --board 4 --minimize squares").expect(2, "use wcnf");
}

/// The plane says nothing here, and must not keep the other searches from their turns.
#[test]
fn a_nearly_full_board_has_its_fewest_squares_without_its_corners() {
    let solver = on("30x30").degrees([8]).minimize([Objective::Squares]).build().unwrap();
    let answer = solver.solve(value(8, 3248 - 8)).unwrap();
    assert_eq!((answer.status(), answer.objectives()[0].value), (Status::Optimal, Some(896)));
}

#[test]
fn the_nearest_value_is_exact() {
    let solver = on("8").build().unwrap();
    let values = |below, above| [Neighbour::Value(target(below)), Neighbour::Value(target(above))];
    assert_eq!(solver.neighbours(target("322")).unwrap(), values("320", "324"));
    assert_eq!(solver.neighbours(target("200.1")).unwrap(), values("200", "202"));
    assert_eq!(
        solver.neighbours(target("1e17")).unwrap(),
        [Neighbour::Value(target("324")), Neighbour::Nothing]
    );
    for (asked, solved) in
        [("322", "320"), ("322.01", "324"), ("22/3", "22/3"), ("1", "0"), ("1.01", "2"), ("1e17", "324")]
    {
        let answer = solver.solve_nearest(target(asked), &|_| {}).unwrap();
        let read: Answer = serde_json::to_string(&answer).unwrap().parse().unwrap();
        assert_eq!((read.target(), read.requested()), (target(solved), Some(target(asked))));
    }
    let scratch = Scratch::new();
    scratch
        .run("rk solve 2.26 --board 6 --nearest --time-limit 0")
        .expect(3, "9/4, the nearest to 113/50 that is not ruled out: unknown");
    scratch
        .run("echo 322 | rk solve --batch - --board 8 --nearest --format csv")
        .expect(0, "requested\n320,feasible,");
    scratch.run("rk solve 1e7 --board 600 --piece camel").expect(1, "undecided after a short search");
}

#[test]
fn counts_are_kept_resumed_and_merged() {
    let scratch = Scratch::new();
    let run =
        scratch.run("rk solve 2 --board 4 --degree 1 --minimize obstacles --count").expect(0, "boards: ");
    assert_eq!(
        run.out,
        scratch.run("rk solve 2 --board 4 --degree 1 --minimize obstacles --all --format fen | wc -l").out
    );
    assert_eq!(scratch.run("rk solve 1 --count").expect(1, "").out, "0\n");
    assert_eq!(
        scratch.run("rk solve 80 --board 8 --count --time-limit 0").expect(3, "time limit").out,
        "at least 1\n"
    );
    let atlas = |options| {
        scratch.run(&format!("rk atlas --range 4..5 --board 4 --minimize obstacles -o a {options}"))
    };
    atlas("").expect(0, "12 of them in this run");
    atlas("--count --time-limit 0").expect(3, "");
    atlas("--count").expect(0, "12 of 12 targets settled");
    atlas("--count").expect(0, "0 of them in this run");
    let records = scratch.run("rk report a --format json").records();
    assert!(records.iter().all(|record| record["count_complete"] == true && record["count"].is_string()));
    assert!(records.iter().all(|record| record["status"] != "optimal" || record["reason"].is_null()));
    scratch.run("rk report a --format csv").expect(0, "reason,count,count_complete\n");
    scratch.run("rk report a --format bfile --count").expect(0, "Number of boards with least obstacles");
    scratch.run("sed 's/\"count\":\"\\([1-9]\\)/&0/' a | rk report a -").expect(2, "different counts");
    // A count of all boards is no count of the optimal ones.
    scratch.run("rk solve 4 --board 4 --count --format json | rk report a -").expect(0, "");
}

#[test]
fn a_listing_says_what_it_printed() {
    let scratch = Scratch::new();
    let run = scratch.run("rk solve 60 --minimize area --all --limit 1").expect(0, "optimal on 4x5");
    assert_eq!(run.out.trim_end().lines().count(), 4);
    let run = scratch
        .run("rk solve 8 --board 8 --all --time-limit 0 --format fen")
        .expect(3, "boards listed: 1; the list is incomplete");
    assert_eq!(run.out.lines().count(), 1);
    scratch
        .run("rk solve 8 --board 8 --minimize obstacles --all --time-limit 0")
        .expect(3, "only the best so far");
    scratch.run("rk solve 2 --board 8 --minimize obstacles --all").expect(0, "that is all of them");
    scratch
        .run("rk solve 8 --board 3 --all --format json | rk report")
        .expect(0, "equally good boards left out: 3");
    scratch.run("rk solve 8 --board 3 --all --format svg").expect(0, "<title>4 boards</title>");
    scratch
        .run("rk solve 8 --board 5 --all --format svg")
        .expect(0, "<title>100 boards</title>")
        .expect(0, "--limit");
    scratch
        .run("echo old > s.svg; rk solve 1 --all --format svg -o s.svg; cat s.svg")
        .expect(0, "old")
        .expect(0, "nothing was written");
    scratch
        .run("rk solve 8 --board 40 --all --format svg")
        .expect(0, "<title>62 boards")
        .expect(0, "the sheet is full");
    scratch
        .run("rk solve 8 --board 99..102 --format svg")
        .expect(0, "(2) 100x100: ")
        .expect(0, "left out: 2");
    scratch.run("rk solve 7 --board 2..3 --all").expect(0, "2x2, 7: infeasible");
    scratch.run("rk solve 8 --board 4 --count --limit 2").expect(2, "--limit");
}

#[test]
fn details_add_columns_once() {
    let scratch = Scratch::new();
    scratch.write("board", "3/2N/2*/3");
    let all = "p,q,decimal,start_degree,edges,squares,rows,columns\n";
    let cases = [
        ("solve 22/3", all, ",22,3,7.333333333333333,3,11,12,3,6\n"),
        ("solve 22/3 --format json | rk report", all, ",22,3,7.333333333333333,3,11,"),
        (
            "solve 4 --board 3 --minimize squares",
            "reason,p,q,decimal,start_degree,edges,rows,columns\n",
            ",4,1,4,1,2,3,3\n",
        ),
        ("spectrum --board 4 --no-witness", all, ",23,1,23,,,,,\n"),
        ("eval board", "squares,p,q,decimal,rows,columns\n", "11,22,3,7.333333333333333,4,3\n"),
        ("check 22/3 board", all, ",3,11,11,4,3\n"),
        (
            "analyze board --to 0,0",
            "quantity,n,square,value,decimal,p,q\n",
            "\nmean,,,22/3,7.333333333333333,22,3\n",
        ),
        ("solve 22/3 --certificate c > /dev/null; rk verify c", "explanation,p,q,decimal\n", ",22,3,7.3"),
    ];
    for (line, header, cells) in cases {
        scratch.run(&format!("rk {line} --format csv --details")).expect(0, header).expect(0, cells);
    }
    let table = scratch.run("rk analyze --board 4 --start a1 --to d4 --up-to 2 --format csv");
    table
        .expect(0, "\nhitting_time,,d4,24,24.0\n")
        .expect(0, "\nprobability,2,,1/4,0.25\n")
        .expect(0, "\nstationary,,a1,1/24,");
    scratch
        .run("rk solve 8 --format json | sed 's/\"edges\":4/\"edges\":5/' | rk report")
        .expect(2, "not those of its board");
}

#[test]
fn eval_keeps_step_with_a_stream() {
    let scratch = Scratch::new();
    scratch.write("targets", "22/3\n1\nx\n8\n");
    for format in ["json", "fen"] {
        let run = scratch
            .run(&format!("rk solve --batch targets --format {format} | rk eval"))
            .expect(2, "line 3: the command");
        assert_eq!(run.out, "22/3\nnone\nerror\n8\n");
    }
    // The rows of a drawn board are no boards, and a note does not make one board a stream.
    let cases = [
        ("rk solve 8 --board 2..3", "none\nerror\nerror\nerror\n"),
        ("printf '8/N7\\n8/Q7\\n*N*\\n'", "6\nerror\n0\n"),
        ("printf 'N2/3/3\\nimpossible\\n' | rk eval --format fen", "8\nnone\n"),
        ("printf 'N2/3/3\\n3x3\\n'", "8\n"),
        ("rk solve 8 --format json 2>&1", "8\n"),
    ];
    for (line, values) in cases {
        assert_eq!(scratch.run(&format!("{line} | rk eval")).out, values, "{line}");
    }
    scratch.run("printf 'N2/3/3\\nN2/3/4\\n' | rk eval --format json").expect(2, r#""return_time":null"#);
    for ending in ["\n", "\r\n", "\r"] {
        scratch.write(
            "list",
            format!("\u{feff}{}", ["N2/3/3", "3/2N/2*/3 w", "", "N2/3/2", "N2/2*/3"].join(ending)),
        );
        let run = scratch.run("rk eval list").expect(2, "list: line 4,");
        assert_eq!(run.out, "8\n22/3\nerror\n12\n");
    }
    let records =
        scratch.run("rk atlas --range 2..3 --board 4 --piece king -o a; rk eval a --format json").records();
    assert_eq!(records.len(), 12);
    assert!(
        records.iter().any(|record| record["return_time"] == "3")
            && records.iter().any(|record| record["edges"].is_null())
    );
    scratch
        .run("rk solve 8 --board 3 --all --format fen | rk eval --format svg")
        .expect(0, "<title>4 boards</title>");
}

#[test]
fn squares_can_be_listed_with_commas() {
    let scratch = Scratch::new();
    let eval = |blocked: &str| {
        scratch.run(&format!("rk eval --board 8 --start a1 --format fen --blocked {blocked}"))
    };
    for blocked in ["d4,e5", "'D4, e5'", "d4 --blocked e5", "4,3 --blocked 3,4"] {
        assert_eq!(eval(blocked).out, "8/8/8/4*3/3*4/8/8/N7\n");
    }
    eval("4,3,3,4").expect(2, "a list takes only names");
    eval("d4,3,4").expect(2, "\"3\" is not a square");
    scratch
        .run("rk solve 8 --board 8 --blocked d4,e5 --open a1,h8 --format json")
        .expect(0, r#""open":["h8","a1"],"blocked":["e5","d4"]"#);
}
