//! Maps, symmetries, cylinders and limits, through the command.

use std::{collections::BTreeSet, ops::ControlFlow};

use returned_knight::{Answer, Map, Objective, Query, Status};

use crate::{
    brute::{Setup, members},
    support::{Scratch, on, target, value},
};

const MAZE: &str = "......\n..##..\n......\n.N...#\n.....#\n";

#[test]
fn a_map_in_any_form_is_the_same_as_its_pins() {
    let scratch = Scratch::new();
    let solve = |options: &str| {
        scratch
            .run(&format!("rk solve 22/3 {options} --minimize obstacles --threads 1 --format json"))
            .expect(0, "")
    };
    let pinned = solve("--board 5x6 --start b2 --blocked c4,d4,f2,f1");
    let forms = [
        MAZE.replace('\n', "\r\n"),
        "6/2**2/6/1N3*/5*".to_owned(),
        format!("5 6\n{MAZE}"),
        format!("{:?}", Vec::from_iter(MAZE.lines())),
    ];
    for form in forms {
        scratch.write("maze", form);
        assert_eq!(solve("--map maze").out, pinned.out);
    }
    assert_eq!(solve("--map - < maze").out, pinned.out);
    scratch.write("maze", MAZE.replace('N', ".").replace('#', "X"));
    assert_eq!(solve("--map maze --x-means obstacle --start b2").out, pinned.out);
    assert_eq!(solve("--map maze --x-means obstacle").out, solve("--board 5x6 --blocked c4,d4,f2,f1").out);

    let record = &pinned.records()[0];
    let added = record["objectives"][0]["value"].as_u64().unwrap() - 4;
    assert!(record["added"] == added && pinned.err.contains(&format!("; {added} added to the 4 given")));
    let mut forged = record.clone();
    forged["added"] = (added - 1).into();
    assert!(forged.to_string().parse::<Answer>().unwrap_err().to_string().contains("added obstacles"));
}

#[test]
fn a_map_reaches_every_command() {
    let scratch = Scratch::new();
    scratch.write("maze", MAZE);
    scratch
        .run("rk solve 22/3 --map maze --minimize obstacles --format csv")
        .expect(0, "reason,added,query\n");
    scratch.run("rk solve 22/3 --map maze | rk check 22/3 --map maze").expect(0, "accepted");
    scratch.run("rk solve 22/3 --board 5x6 | rk check 22/3 --map maze").expect(1, "must be b2");
    scratch.run("rk atlas --spectrum --map maze --minimize obstacles -o all.jsonl").expect(0, "settled");
    scratch.run("rk spectrum --map maze").expect(0, "5x6 board with these pins");
    scratch.run("rk export 22/3 --map maze").expect(0, "p cnf");
    scratch
        .run("rk solve 8 --board 4 --piece king --format json | rk solve 6 --map - --format json")
        .expect(0, r#""piece":"king""#);
}

#[test]
fn what_cannot_be_asked_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("maze", MAZE);
    for (options, words) in [
        ("--map maze --board 5x6", "cannot be used with"),
        ("--map maze --start a1", "maze: line 4: the board has its start on b2"),
        ("--map missing", "cannot read missing"),
        ("--map - <<< impossible", "holds no board"),
        ("--map - --hint -", "standard input"),
        ("--map - <<< $'S,,,E\n,,#,\n,,,'", "a title or the top row"),
        ("--map - <<< $'0,0,1\n0,0,0'", "a grid of 0s and 1s"),
        ("--map - <<< $'0010\n0000'", "a grid of 0s and 1s"),
        ("--symmetry mirror", "choose from left-right"),
        ("--board 5x6 --symmetry diagonal", "which the 5x6 board does not allow"),
        ("--cylinder --symmetry quarter-turn", "which a cylinder does not allow"),
        ("--cylinder --torus", "cannot be used with"),
        ("--board 8 --max-area 63", "the 8x8 board has 64"),
        ("--max-area 0", "the limit on area is 0"),
        ("--max-squares 0", "at least 1"),
    ] {
        scratch.run(&format!("rk solve 22/3 {options}")).expect(2, words);
    }
    scratch.write("table", "target,status,board\n");
    for option in ["--cylinder", "--symmetry half-turn", "--max-area 99", "--max-squares 9"] {
        scratch
            .run(&format!("rk prove table --board 4 {option}"))
            .expect(2, "the verified checker cannot state");
    }
}

#[test]
fn a_map_does_not_lose_a_row_with_its_start_to_a_title() {
    assert!("N... (the start)\n..#.\n....".parse::<Map>().map_or(true, |map| map.size().rows() == 3));
    assert_eq!("My maze\n..#.\n....".parse::<Map>().unwrap().size().to_string(), "2x4");
}

#[test]
fn a_board_with_few_squares_is_cropped_to_them() {
    let answer = Query::new().max_squares(9).build().unwrap().solve(target("22/3")).unwrap();
    assert!(answer.board().unwrap().size().side() <= 17, "{answer:?}");
}

#[test]
fn a_judge_names_what_a_board_breaks() {
    let scratch = Scratch::new();
    scratch.write("board", "...\n..N\n..#\n...\n");
    for (option, code, words) in [
        ("--symmetry left-right", 1, "reaches a2 and not its image c2"),
        ("--symmetry diagonal", 1, "must be square"),
        ("--max-area 11", 1, "an area of 12, more than the limit of 11"),
        ("--max-squares 10", 1, "reaches 11 squares, more than the limit of 10"),
        ("--cylinder", 1, "not 22/3"),
        ("--max-area 12 --max-squares 11 --symmetry none", 0, "accepted"),
    ] {
        scratch.run(&format!("rk check 22/3 board {option}")).expect(code, words);
    }
}

#[test]
fn a_listing_has_one_board_of_each_class_that_keeps_the_symmetry() {
    for symmetry in ["left-right", "diagonal", "half-turn", "quarter-turn"] {
        let setup = Setup { symmetry: vec![symmetry], ..Setup::plain(4, 4, "0,1+1,1") };
        let keeping = match symmetry {
            "left-right" => vec!["left-right", "top-bottom"],
            "diagonal" => vec!["diagonal", "antidiagonal"],
            _ => vec!["left-right", "diagonal"],
        };
        let turns = Setup { symmetry: keeping, ..setup.clone() };
        let mut boards = BTreeSet::new();
        setup
            .each_board(|_, start, set, degree, edges| _ = boards.insert((value(degree, edges), start, set)));
        for wanted in BTreeSet::from_iter(boards.iter().map(|board| board.0)).into_iter().step_by(5) {
            let (mut left, mut classes) = (
                BTreeSet::from_iter(
                    boards.iter().filter(|board| board.0 == wanted).map(|board| (board.1, board.2)),
                ),
                0,
            );
            while let Some(first) = left.pop_first() {
                let mut todo = vec![first];
                while let Some((start, set)) = todo.pop() {
                    let moved = |square, turn| turns.images(square).nth(turn).flatten().unwrap();
                    let images = [0, 1].map(|turn| {
                        (moved(start, turn), members(set).map(|square| 1 << moved(square, turn)).sum())
                    });
                    todo.extend(images.into_iter().filter(|image| left.remove(image)));
                }
                classes += 1;
            }
            for query in [setup.query(), setup.query().max_obstacles(13)] {
                let listing = query.build().unwrap().list(wanted, |_| ControlFlow::Continue(())).unwrap();
                assert_eq!((listing.count, listing.complete), (classes, true), "{wanted}, {symmetry}");
            }
        }
    }
}

#[test]
fn a_symmetric_optimum_is_never_below_the_plain_one_and_large_boards_are_found() {
    for symmetry in ["left-right", "antidiagonal", "half-turn", "quarter-turn"] {
        let solver =
            on("8x8").symmetry([symmetry]).minimize([Objective::Obstacles]).time_limit(None).build().unwrap();
        let mut equal = 0;
        for row in crate::support::optima("8x8") {
            let answer = solver.solve(row.target).unwrap();
            assert!(
                answer.is_settled()
                    && answer.board().is_none_or(|board| board.obstacles() >= row.board.obstacles())
            );
            equal +=
                usize::from(answer.board().is_some_and(|board| board.obstacles() == row.board.obstacles()));
        }
        assert!(equal > 10, "{symmetry}: {equal}");
        let large = on("30x30").symmetry([symmetry]).time_limit(None).build().unwrap();
        assert_eq!(large.solve(target("2000/7")).unwrap().status(), Status::Feasible);
    }
}

#[test]
fn a_limit_on_area_agrees_with_the_least_area() {
    let least = Query::new().minimize([Objective::Area]).build().unwrap();
    for wanted in ["22/3", "9/4", "100", "997/4"].map(target) {
        let area = least.solve(wanted).unwrap().board().unwrap().size().area();
        let status = |most| Query::new().max_area(most).build().unwrap().solve(wanted).unwrap().status();
        assert_eq!([status(area - 1), status(area)], [Status::Infeasible, Status::Feasible], "{wanted}");
    }
}

#[test]
fn an_answer_says_so_if_it_holds_at_any_size() {
    let scratch = Scratch::new();
    for (options, scope) in [
        ("9/4 --piece king", "on a board of any size ("),
        ("9/4 --piece king --board 4", "on a board of any size ("),
        ("9/4 --piece king --board 3", "on the 3x3 board ("),
        ("9/4 --piece king --board 8 --start a1 --open c3", "on the 8x8 board with these pins"),
        ("9/4 --piece king --torus --max-board 5", "on any torus up to 5x5"),
        ("9/4 --max-board 6", "on any board up to 6x6"),
        ("9/4 --max-obstacles 12", "on a board of any size with at most 12 obstacles"),
        ("9/4 --max-obstacles 12 --board 9", "on the 9x9 board with at most 12 obstacles"),
    ] {
        scratch.run(&format!("rk solve {options}")).expect(1, scope);
    }
}

#[test]
fn a_spectrum_lists_no_hole_that_colour_or_symmetry_explains() {
    let scratch = Scratch::new();
    scratch.run("rk spectrum --board 8 --piece camel").expect(0, "2       2–68, 70            69\n");
    scratch.run("rk spectrum --board 8 --piece camel --format csv | tail -n 1").expect(0, "140,infeasible");
    scratch
        .run("rk spectrum --board 8 --symmetry quarter-turn")
        .expect(0, "multiple of 4")
        .expect(0, "8–160, 168  ");
}
