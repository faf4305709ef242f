//! Output, exit codes and failures of the command.

use crate::support::Scratch;

#[test]
fn every_format_of_a_board_reads_back() {
    let scratch = Scratch::new();
    for format in ["text", "json", "topcoder", "fen"] {
        assert_eq!(
            scratch.run(&format!("rk solve 22 3 --format {format} | rk eval")).expect(0, "").out,
            "22/3\n"
        );
        scratch.run(&format!("rk solve 93/47 --format {format} | rk check 93/47")).expect(0, "accepted");
    }
    assert_eq!(scratch.run("rk solve 1/1 --format topcoder").expect(1, "below 2").out, "{ }\n");
    assert_eq!(scratch.run("rk solve 22/3 --piece camel --torus --format json | rk eval").out, "22/3\n");
    scratch.run("rk solve 22/3 --format json | rk eval --piece camel").expect(2, "another piece");
    scratch
        .run("printf '22\\n3\\n' | rk solve --minimize area --format csv")
        .expect(0, "target,status,area,area_lower_bound,board,method,reason\n22/3,optimal,12,12,");
    scratch
        .run("rk eval --board 8x8 --start a1 --format json")
        .expect(0, r#""return_time":"168","start_degree":2,"edges":168,"squares":64"#);
    scratch.run("rk solve 4 --board 4 --all --limit 2 --format fen | wc -l").expect(0, "2\n");
}

#[test]
fn bad_usage_exits_2_with_the_cause() {
    let scratch = Scratch::new();
    let cases = [
        ("solve 3/0", "zero denominator"),
        ("solve -3/2", "negative"),
        ("solve 8 --start a1", "--board"),
        ("solve 8 --board 4 --max-board 5", "not both"),
        ("solve 8 --board 4 --start a1 --blocked 3,0", "a1 is pinned"),
        ("solve 8 --board 4 --open e1", "off the 4x4 board"),
        ("solve 8 --minimize area,area", "twice"),
        ("solve 8 --piece queen", "slides"),
        ("solve 8 --time-limit soon", "10s"),
        ("eval nowhere.txt", "cannot read nowhere.txt"),
        ("eval --board 3 --start a1 --blocked a1", "blocked"),
        ("analyze --board 3 --start a1 --to b2", "cannot reach b2"),
        ("export 8", "--board"),
        ("solve 8 --degree 2-4", "such as 2,3,4"),
    ];
    for (line, words) in cases {
        scratch.run(&format!("rk {line}")).expect(2, words);
    }
}

#[test]
fn limits_are_refused_before_any_large_allocation() {
    let scratch = Scratch::new();
    let lines = [
        "solve 8 --board 100000",
        "solve 8 --board 4000 --minimize obstacles",
        "solve 8 --max-board 4000 --minimize area",
        "solve 8 --board 4000 --backend sat",
        "solve 1999/4 --board 50 --backend exhaustive",
        "solve 4001/4 --board 50 --backend sat",
        "solve 1e30",
        "spectrum --board 4000",
        "export 8 --board 4000",
        "analyze --board 4000 --start a1",
        "analyze --board 8 --start a1 --up-to 1000000",
        "simulate --board 4000 --start a1",
        "eval --board 1000 --start a1 --format svg",
        "eval /dev/zero",
        "report /dev/zero",
        "atlas --range 2..1e15 -o out",
    ];
    for line in lines {
        let run = scratch.run(&format!("ulimit -v 500000 -t 20; rk {line}"));
        assert!(
            run.code == Some(2) && (run.err.contains("limit") || run.err.contains("at most")),
            "{line}: {run:?}"
        );
    }
}

#[test]
fn a_batch_survives_bad_lines_and_keeps_their_order() {
    let scratch = Scratch::new();
    let run = scratch
        .run("printf '22/3\\n=cmd()\\n\\n93 47\\n' | tee list | rk solve --batch - --format json")
        .expect(2, "line 2");
    let statuses: Vec<String> = run.records().iter().map(|record| record["status"].to_string()).collect();
    assert_eq!(statuses.join(" "), r#""feasible" "error" "infeasible""#);
    assert!(scratch.run("rk solve --batch list --format fen").out.ends_with("\nerror\nimpossible\n"));
    scratch.run("printf '1\\n2\\n' | rk solve --batch -").expect(0, "impossible");
}

#[test]
fn a_likely_slip_gets_a_warning_and_nothing_else_does() {
    let scratch = Scratch::new();
    for (line, words) in [
        ("echo '# none' | rk solve --batch -", "warning: standard input holds no targets"),
        ("rk report /dev/null", "warning: the input holds no records"),
        ("rk solve 8 -o x.svg", "warning: x.svg gets the format text; add --format svg"),
        ("rk export 8 --board 3 -o m.LP", "warning: m.LP gets the format cnf; add --format lp"),
        ("rk eval --board 3 --start a1 -o x.png", "eval cannot write png"),
        ("rk atlas --range 2..3 -o a.csv", "a.csv gets the format json; atlas cannot write csv"),
        ("rk solve 8 --moves", "--moves has no effect without --format svg"),
        ("rk solve 8 --details --format json", "--details has no effect without --format csv"),
        ("rk solve 10 12 || true", "warning: 10 12 is read as the one fraction 5/6"),
        ("rk solve 7 8 || true", "the one fraction 7/8"),
        ("rk solve 100 20", "the one fraction 5;"),
    ] {
        scratch.run(line).expect(0, words);
    }
    let quiet = "set -e; rk solve 22 3 -o x.txt; rk solve 8 --format fen -o x.svg; echo 800 100 | rk solve; rk solve 0 1
        rk export 8 --board 3 -o m.cnf; rk atlas --range 2..3 -o a.jsonl; rk simulate --board 3 --start a1 --games 1e3";
    assert!(!scratch.run(quiet).expect(0, "games      1000,").err.contains("warning"));
}

#[test]
fn a_closed_pipe_is_quiet_and_a_failed_write_is_not() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.run("set -o pipefail; rk spectrum --board 20 --format json | head -c 1").expect(0, "{").err,
        ""
    );
    scratch.run("rk solve 8 > /dev/full").expect(2, "cannot write");
    scratch
        .run("(echo older > log; rk eval --board 3 --start a1 -o /dev/stdout >> log; cat log)")
        .expect(0, "older\n8\n");
    scratch.run("chmod 600 log; rk solve 8 -o log; stat -c %a log; rm log").expect(0, "600");
    scratch.write("kept", "old");
    scratch.run("trap '' XFSZ; ulimit -f 4; rk export 8 --board 8 -o kept").expect(2, "cannot write");
    assert_eq!(scratch.run("cat kept; ls -A").out, "oldkept\ntmp\n");
}

#[test]
fn help_completions_and_man_pages_exist() {
    let scratch = Scratch::new();
    for command in
        ["solve", "eval", "check", "spectrum", "atlas", "report", "export", "verify", "analyze", "simulate"]
    {
        scratch.run(&format!("rk {command} --help")).expect(0, &format!("returned-knight {command} "));
    }
    scratch.run("rk completions bash").expect(0, "--minimize");
    scratch.run("rk man pages && cat pages/returned-knight-solve.1").expect(0, ".TH");
}
