//! The flags, exit codes, JSON keys and CSV columns of release 22f2ee6.

use crate::support::Scratch;

const SCOPE: &str = "--board --max-board --start --open --blocked --piece --torus";
const EFFORT: &str = "--backend --solver --time-limit --memory-limit --threads --seed";
const BOARD: &str = "--board --start --blocked --piece --torus --x-means";

/// A folder with a board, and the files of a judge.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in [("board", "...\n..N\n..#\n...\n"), ("input", "22 3"), ("no", "{ }"), ("junk", "N?")]
    {
        scratch.write(name, text);
    }
    scratch
}

#[test]
fn flags() {
    let commands = [
        (
            "solve",
            "--batch --minimize --all --limit --certificate --format --moves -o, --output -v, --verbose",
        ),
        ("solve", SCOPE),
        ("solve", EFFORT),
        ("eval", "--format --moves -o, --output"),
        ("eval", BOARD),
        ("check", "--testlib --format --x-means"),
        ("check", SCOPE),
        ("check", EFFORT),
        ("spectrum", "--format --no-witness -o, --output"),
        ("spectrum", SCOPE),
        ("spectrum", EFFORT),
        ("atlas", "--contest --spectrum --range --targets -o, --output --minimize --shard"),
        ("atlas", SCOPE),
        ("atlas", EFFORT),
        ("report", "--format --by-rank -o, --output"),
        ("export", "--format --minimize --max-obstacles --decode -o, --output"),
        ("export", SCOPE),
        ("analyze", "--up-to --to --format --moves -o, --output"),
        ("analyze", BOARD),
        ("simulate", "--games --seed --threads --format -o, --output"),
        ("simulate", BOARD),
    ];
    let scratch = Scratch::new();
    for (command, flags) in commands {
        let help = scratch.run(&format!("rk {command} --help")).expect(0, "Usage").out;
        let options: Vec<&str> = help
            .lines()
            .filter(|line| line.trim_start().starts_with('-'))
            .flat_map(str::split_whitespace)
            .collect();
        for flag in flags.split(' ') {
            assert!(options.contains(&flag), "{command} {flag}");
        }
    }
}

#[test]
fn values_and_aliases() {
    let lines = [
        "for f in text json csv topcoder fen svg; do rk solve 8 --format $f; rk eval board --format $f; done",
        "for f in text json csv; do rk check 22/3 board --format $f; rk spectrum --board 3 --format $f; done",
        "for f in cnf dimacs wcnf opb lp mps; do rk export 8 --board 3 --format $f; done",
        "for f in text json svg; do rk analyze board --format $f; done",
        "for f in text json; do rk simulate board --games 2 --format $f; done",
        "rk solve 8 --minimise area,side,obstacles --format json > r
         for f in text csv json bfile b-file oeis html; do rk report r --format $f; done",
        "for b in auto sat ilp exhaustive; do rk solve 8 --board 3 --backend $b; done",
        "for p in knight camel zebra giraffe wazir ferz king 1,2+0,3; do rk solve 2 --piece $p; done",
        "for t in 90 90.5 90s 2h 9000ms none; do rk solve 8 --time-limit $t; done",
        "for m in 16M 16m 16MB 16MiB 16mi '16 M' 1.5G .5G 8gb 1T; do rk solve 8 --memory-limit \"$m\"; done",
        "for x in obstacle open; do echo NX | rk eval --x-means $x; done",
        "rk spectrum --board 3 --no-witnesses; rk completions zsh; rk man; rk --version",
    ];
    let scratch = scratch();
    for line in lines {
        scratch.run(&format!("set -e; {line}")).expect(0, "");
    }
}

#[test]
fn exit_codes() {
    let cases = [
        ("solve 22/3", 0),
        ("solve 22/3 --minimize area", 0),
        ("solve 22/3 --board 8 --minimize obstacles --time-limit 0", 0),
        ("solve 1", 1),
        ("solve x", 2),
        ("solve 8 --board 5000", 2),
        ("solve 8 --no-such-flag", 2),
        ("solve 9/4 --board 6 --time-limit 0", 3),
        ("solve 8 --board 4 --solver ./missing", 4),
        ("solve --batch input", 0),
        ("solve --batch junk", 2),
        ("solve 8 --board 3 --all", 0),
        ("solve 8 --board 8 --all --time-limit 0", 3),
        ("eval board", 0),
        ("eval junk", 2),
        ("check 22/3 board", 0),
        ("check 22/3 no", 1),
        ("check 22/3 junk", 1),
        ("check 22/3 missing", 2),
        ("check --testlib input board board", 0),
        ("check --testlib input no board", 1),
        ("check --testlib input junk board", 2),
        ("check --testlib input board no", 3),
        ("spectrum --board 4", 0),
        ("spectrum --board 6 --time-limit 0", 3),
        ("atlas --range 2..3 --board 6 --time-limit 0 -o atlas", 3),
        ("atlas --range 2..3 --board 6 -o atlas", 0),
        ("atlas --range 2..4 --board 6 -o atlas", 2),
        ("report atlas", 0),
        ("report junk", 2),
        ("export 8 --board 3", 0),
        ("export 8", 2),
        ("solve 9/4 --board 5 --certificate proof", 1),
        ("verify proof", 0),
        ("verify proof > /dev/null; rm proof/*.drat; rk verify proof", 1),
        ("verify missing", 2),
        ("analyze board", 0),
        ("simulate board --games 1", 2),
    ];
    let scratch = scratch();
    for (line, code) in cases {
        let run = scratch.run(&format!("rk {line}"));
        assert_eq!(run.code, Some(code), "{line}: {run:?}");
    }
}

/// Whether `found` has everything in `pinned`. A later release may add keys, and `"*"` stands
/// for any text.
fn has_all(found: &serde_json::Value, pinned: &serde_json::Value) -> bool {
    use serde_json::Value::{Array, Object, String};
    match (found, pinned) {
        (Object(found), Object(pinned)) => {
            pinned.iter().all(|(key, value)| found.get(key).is_some_and(|found| has_all(found, value)))
        }
        (Array(found), Array(pinned)) => {
            found.len() == pinned.len() && found.iter().zip(pinned).all(|(a, b)| has_all(a, b))
        }
        (String(_), String(any)) if any == "*" => true,
        _ => found == pinned,
    }
}

#[test]
fn json_keys() {
    let cases = [
        (
            "solve 2 --board 1x3 --piece wazir --torus --start a1 --open b1 --blocked c1 --minimize obstacles",
            r#"{"format":1,"target":"2","status":"optimal","board":["N.#"],"method":"*","reason":null,
                "objectives":[{"name":"obstacles","value":1,"lower_bound":1}],
                "query":{"board":"1x3","piece":"wazir","torus":true,"start":"a1","open":["b1"],"blocked":["c1"],
                         "minimize":["obstacles"]}}"#,
        ),
        (
            "solve 1 --max-board 5",
            r#"{"format":1,"target":"1","status":"infeasible","board":null,"objectives":[],"method":"*",
                "reason":"*","query":{"max_board":"5x5"}}"#,
        ),
        (
            "solve 9/4 --board 6 --minimize area --time-limit 0",
            r#"{"status":"unknown","objectives":[{"name":"area","value":null,"lower_bound":36}],"reason":"*"}"#,
        ),
        (
            "solve --batch junk",
            r#"{"format":1,"target":null,"status":"error","board":null,"objectives":[],"method":null,
                "reason":"*","line":1}"#,
        ),
        ("solve x", r#"{"status":"error","line":null}"#),
        (
            "spectrum --board 2x3 --no-witness",
            r#"{"format":1,"target":"2","status":"feasible","board":null}"#,
        ),
        ("eval board", r#"{"format":1,"return_time":"22/3","start_degree":3,"edges":11,"squares":11}"#),
        ("check 22/3 board", r#"{"format":1,"target":"22/3","verdict":"accepted","reason":"*"}"#),
        ("check 8 board", r#"{"format":1,"target":"8","verdict":"rejected","reason":"*"}"#),
        (
            "analyze --board 2x3 --start a1 --to c2 --up-to 2",
            r#"{"format":1,"return_time":"2","start_degree":1,"edges":1,"squares":2,"variance":"0","median":2,
                "distribution":["0","0","1"],"hitting_time":"1",
                "by_square":[{"square":"c2","degree":1,"stationary":"1/2","return_time":"2"},{"square":"a1"}]}"#,
        ),
        (
            "simulate --board 2x3 --start a1 --games 5",
            r#"{"format":1,"return_time":"2","start_degree":1,"edges":1,"squares":2,"games":5,"moves":10,
                "mean":2.0,"interval":[2.0,2.0],"visits":[[0,0,5],[5,0,0]]}"#,
        ),
        (
            "atlas --range 2..3 --board 5 --shard 1/2 -o atlas; head -n 1 atlas #",
            r#"{"format":1,"atlas":{"family":"*","targets":12,"shard":"1/2"},"query":{"board":"5x5"}}"#,
        ),
    ];
    let scratch = scratch();
    for (line, pinned) in cases {
        let found = &scratch.run(&format!("rk {line} --format json")).records()[0];
        assert!(has_all(found, &serde_json::from_str(pinned).unwrap()), "{line}: {found}");
    }
}

#[test]
fn csv_columns() {
    let cases = [
        ("solve 2", "target,status,board,method,reason\n2,feasible,"),
        ("solve x", "target,status,board,method,reason\n,error,,,"),
        (
            "solve 2 --minimize side,obstacles",
            "target,status,side,side_lower_bound,obstacles,obstacles_lower_bound,board,method,reason\n\
             2,optimal,3,3,0,0,",
        ),
        (
            "solve 2 --minimize area --format json | rk report",
            "target,status,area,area_lower_bound,board,method,reason\n2,optimal,6,6,",
        ),
        ("spectrum --board 3", "target,status,board,method,reason\n2,feasible,"),
        ("eval board", "return_time,start_degree,edges,squares\n22/3,3,11,11\n"),
        ("check 22/3 board", "target,verdict,reason\n22/3,accepted,"),
    ];
    let scratch = scratch();
    for (line, beginning) in cases {
        let table = scratch.run(&format!("rk {line} --format csv")).out;
        assert!(table.starts_with(beginning), "{line}: {table}");
    }
}
