//! Lists of targets and results files, as people save them.

use std::io::Read;

use returned_knight::{Board, Target, TargetList};

use crate::{
    input::savings,
    support::{Scratch, target},
};

#[test]
fn lists_of_targets() {
    let forms = [
        "22/3\n\n# a comment\n15 2",
        "p,q\n22,3\n,\n15,2",
        "Q;P;note\n3;22;\"a;b\"\n2;15;",
        "name\ttarget\na\t7 1/3\nb\t7.5",
        "\"Target\"\n\"22/3\"\n7.5",
        "#\ttarget\n#1\t22/3\n2\t7.5",
        "# q p\n3 22.0\n2 15",
        "P Q\n22 3\n15 2",
        "| target |\n|---|\n| 22/3 |\n| 7.5 |",
        "22\t3\n15\t2",
        "target,note\n22/3,\"compare with\n15, which is easier\"\n7.5,x",
        "\"a long\nname\";target\n\"x;\n\n# y\";22/3\n;7.5",
        "\"a;b\",target\nx,22/3\ny,7.5",
        "# target, then a note\n22/3\n#more\n7.5, easy",
        "\ttarget\n1\t22/3\n2\t7.5",
        "# obstacles target\n15 22/3\n2 7.5",
        "name,target\n\"# a note, quoted\",\n\"# 1\",22/3\n,7.5",
        "# p q\n22/3\n7.5",
        "# p,q\n22,3\n15/2",
        "# target\tmove count\n22/3\t4\n7.5\t3",
        "p,q\n2.2E+01,3\n1.5e1,2.000000000000000000e+00",
        "Fractions to try,\n2026-12-01,\n,\ntarget,note\n22/3,x\n7.5,y",
        "Targets\n(second try)\np;q\n22;3\n15;2",
    ];
    for (form, bytes) in
        forms.iter().flat_map(|form| savings(form).into_iter().map(move |bytes| (form, bytes)))
    {
        let targets: Vec<Target> =
            TargetList::new(&bytes[..]).map(|(_, target)| target.expect(form)).collect();
        assert_eq!(targets, [target("22/3"), target("7.5")], "{form}");
    }
    assert_eq!(
        TargetList::new(&b"p;q\n#DIV/0!;3\n1 000;1\n1.000;1\n-1;1"[..])
            .filter(|(_, target)| target.is_err())
            .count(),
        4
    );
    let text = [b"target\n7,5\n\xff\n".as_slice(), &[b'9'; 70_000], b"\n8"].concat();
    let outcomes: Vec<(usize, bool)> =
        TargetList::new(&text[..]).map(|(line, target)| (line, target.is_ok())).collect();
    assert_eq!(outcomes, [(2, false), (3, false), (4, false), (5, true)]);
}

/// Each entry's line, with its target or its message.
fn entries(text: &str) -> Vec<(usize, String)> {
    let spelt = |read: returned_knight::Result<Target>| {
        read.map_or_else(|error| error.to_string(), |target| target.to_string())
    };
    TargetList::new(text.as_bytes()).map(|(line, read)| (line, spelt(read))).collect()
}

#[test]
fn what_a_list_leaves_in_doubt_is_an_error_on_its_line() {
    let cases: [(&str, &[(usize, &str)]); 27] = [
        ("target,note\n8,\"a\n15\n\"\n9,", &[(2, "8"), (5, "9")]),
        ("target,note\n8,\"a\n15,b", &[(2, "a quote is never closed")]),
        (
            "target,note\n8,\"a\n15,b\n9,\"c\"\n10,",
            &[(2, "a stray quote makes one cell of 3 lines"), (5, "10")],
        ),
        ("target,note\n8,5\" tall\n9,", &[(2, "8"), (3, "9")]),
        ("target\n1 200\n22 3", &[(2, "could be 1200 or 1/200"), (3, "22/3")]),
        ("# target, then a note\n22, 3\n8", &[(2, "this is 22 if the comment above is a header"), (3, "8")]),
        ("# p,q\n22,\n8", &[(2, "column 2 is empty"), (3, "8")]),
        ("My list\n8\ntarget", &[(1, "not a target"), (2, "8"), (3, "not a target")]),
        ("   target\n1       8", &[(2, "a row's number and its target")]),
        (" target\n1 8", &[(2, "a row's number and its target")]),
        ("\"target\"\n\"1\" 8\n\"22 3\"", &[(2, "a row's number and its target"), (3, "22/3")]),
        ("target,note\n8,\"\n10,\"\n12,x", &[(2, "a stray quote"), (4, "12")]),
        ("# p q\n8 1\n#N/A 3\n#note", &[(2, "8"), (3, "not a target")]),
        ("# my targets\n22 3", &[(2, "22/3")]),
        ("My list", &[(1, "not a target")]),
        ("p,q\n1.55E+01,2\n2/1e0,1", &[(2, "not a whole number"), (3, "not a whole number")]),
        ("name,target\nvalue,8", &[(2, "8")]),
        (
            "target\tnote\n1.200\t\n7,5\t\n1.200\t\n7.5\t",
            &[(2, "6/5"), (3, "a decimal"), (4, "part thousands"), (5, "15/2")],
        ),
        ("1.200,5\n1.200/7", &[(1, "not a target"), (2, "part thousands")]),
        ("target\tnote\n8\t7,5\n1.200\t", &[(2, "8"), (3, "6/5")]),
        ("target,board\n8,3x3\n8,\n8,N2/3/3", &[(2, "its own board"), (3, "8"), (4, "8")]),
        ("# value count\n22 3", &[(2, "22")]),
        ("# p q seed\n22 3 1", &[(2, "seed is an option")]),
        ("8,a note\ntarget,note\n9,", &[(1, "not a target"), (3, "9")]),
        ("target max_obstacles\n22 14", &[(2, "its own max_obstacles")]),
        (
            "# target max_obstacles\n22 14\n22/3 14",
            &[(2, "if the comment above is a header"), (3, "its own")],
        ),
        ("target,Time limit\n8,1s\n8,", &[(2, "time_limit is an option of the whole run"), (3, "8")]),
    ];
    for (text, expected) in cases {
        let found = entries(text);
        let agrees = |(found, expected): (&(usize, String), &(usize, &str))| {
            found.0 == expected.0
                && (found.1 == expected.1 || expected.1.contains(' ') && found.1.contains(expected.1))
        };
        assert!(
            found.len() == expected.len() && found.iter().zip(expected).all(agrees),
            "{text:?}: {found:?}"
        );
    }
    assert_eq!(entries(&"a title\n".repeat(50)).len(), 50);
}

/// Gives one byte at a time, and panics if it is asked for more than it has.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (buffer[0], self.0) = (self.0[0], &self.0[1..]);
        Ok(1)
    }
}

#[test]
fn a_line_is_read_as_soon_as_it_has_ended() {
    for bytes in [&b"8\n"[..], b"8\r", b"\xef\xbb\xbf8\n", b"\xff\xfe8\0\n\0", "16⁄2\n".as_bytes()] {
        assert_eq!(TargetList::new(Trickle(bytes)).next().unwrap().1.unwrap(), target("8"));
    }
}

#[test]
fn a_results_file_is_reported_and_resumed_however_it_was_saved() {
    let (scratch, atlas) = (Scratch::new(), "rk atlas --range 2..3 --minimize area -o out");
    scratch.run(atlas).expect(0, "12 of 12");
    let (whole, table) = (scratch.read("out"), scratch.run("rk report out").out);
    let lines: Vec<&str> = whole.lines().collect();
    let part = lines[..5].join("\n");
    let mut torn = savings(&part);
    torn.retain(|bytes| bytes.starts_with(b"\xff"));
    torn[0].extend(b"{\0\"\0f");
    torn.push(format!("\u{feff}{part}\r{{\"format\":1,\"reason\":\"≤").into_bytes());
    torn[1].pop();
    for bytes in savings(&part).into_iter().chain(torn) {
        scratch.write("out", &bytes);
        scratch.run("rk report out").expect(0, "4 targets, 4 settled");
        scratch.run(atlas).expect(0, "12 of 12 targets settled, 8 of them");
        assert_eq!(scratch.run("rk report out").expect(0, "12 targets").out, table);
    }
    // Two records on a last line are no torn record, to be dropped.
    scratch.write("out", format!("{part}{}", lines[5]));
    scratch.run(atlas).expect(2, "line 5: not JSON");
    scratch.run("rk report out").expect(2, "line 5: not JSON");
}

#[test]
fn a_huge_record_is_refused_in_little_memory() {
    let scratch = Scratch::new();
    scratch.write("huge", format!("{{\"format\":1,\"board\":[{}\"N\"]}}\n", "\".\",".repeat(7_500_000)));
    for command in ["report", "eval"] {
        scratch.run(&format!("ulimit -v 500000; rk {command} huge")).expect(2, "more than 1000000 values");
    }
}

#[test]
fn a_column_that_names_an_option_applies_to_its_row() {
    let scratch = Scratch::new();
    for (table, flags) in [
        ("target,board,max_obstacles\n22/3,8x8,14", "22/3 --board 8 --max-obstacles 14"),
        ("return_time;Rows;Columns;Max obstacles\n22/3;4;3.0;1.0", "22/3 --board 4x3 --max-obstacles 1"),
        ("target,status,size,piece,torus\n8,unknown,4,\"1,3\",TRUE", "8 --board 4 --piece camel --torus"),
        (
            "target,board,start,open,blocked\n8,4,a1,b3,\"c2,d4\"",
            "8 --board 4 --start a1 --open b3 --blocked c2,d4",
        ),
        (
            "target max-board degree minimise\n8 5 2..4 area,obstacles",
            "8 --max-board 5 --degree 2,3,4 --minimize area,obstacles",
        ),
        ("target,board,degree\n8,,", "8 --board 6"),
    ] {
        let expected = scratch.run(&format!("rk solve {flags} --threads 1 --format json")).out;
        for bytes in savings(table) {
            scratch.write("list", bytes);
            assert_eq!(
                scratch.run("rk solve --batch list --board 6 --threads 1 --format json").expect(0, "").out,
                expected
            );
        }
    }
    for (table, flags, words) in [
        ("target,board\n8,8y8", "", "line 2: board: \"8y8\" is not a size"),
        ("target,board\n8,N/A", "", "not a size"),
        ("target,rows\n8,3", "", "both rows and columns"),
        ("target,board,board\n8,3,4", "", "board is given twice"),
        ("target,size,max_board\n8,3,4", "", "the size is given twice"),
        ("target,degree\n8,2..99", "", "no start has degree 99"),
        ("target,degree\n8,4..2", "", "such as 2..4"),
        ("target,board\n8,3", "--board 3..4", "cannot go with a range of sizes"),
        ("target,board\n8,3", "--certificate proof", "cannot go with --certificate"),
        ("target,minimize\n8,area", "--format csv", "cannot go with CSV"),
    ] {
        scratch.write("list", table);
        scratch.run(&format!("rk solve --batch list {flags}")).expect(2, words);
    }
    scratch.write("list", "target,board\n8,3");
    scratch.run("rk atlas --targets list -o -").expect(2, "cannot have its own board");
}

#[test]
fn our_own_tables_give_targets_and_no_options() {
    let scratch = Scratch::new();
    let expected = scratch.run("printf '8\\n8\\n' | rk solve --batch - --format json").out;
    for writer in ["solve 8 --board 2..3 --count --stats", "eval < boards"] {
        scratch.write("boards", "N2/3/3\nN2/1*1/3\n");
        let run =
            scratch.run(&format!("rk {writer} --format csv --details | rk solve --batch - --format json"));
        assert_eq!(run.expect(0, "").out, expected);
    }
    let checked = "echo N2/3/3 | rk check 8 --format csv --details | rk solve --batch - --format json";
    assert!(expected.starts_with(&scratch.run(checked).expect(0, "feasible").out));
    for name in ["optimal-boards-8x8", "fewest-obstacles-8x8"] {
        let table = std::fs::File::open(crate::support::project(&format!("data/{name}.csv"))).unwrap();
        assert_eq!(TargetList::new(table).filter(|(_, target)| target.is_ok()).count(), 830);
    }
}

#[test]
fn results_are_read_from_fences_and_arrays() {
    let (scratch, atlas) = (Scratch::new(), "rk atlas --range 2..3 --minimize area -o out");
    scratch.run(atlas).expect(0, "12 of 12");
    let (whole, table) = (scratch.read("out"), scratch.run("rk report out").out);
    let records = scratch.run("cat out").records();
    let pretty = serde_json::to_string_pretty(&records).unwrap();
    for form in [
        format!("```json\n{whole}```"),
        format!("# My run\n// of Tuesday\n{whole}"),
        serde_json::to_string(&records).unwrap(),
        format!("```json\n{pretty}\n```"),
        records.iter().map(|record| format!("{record:#}\n")).collect(),
    ] {
        for bytes in savings(&form) {
            scratch.write("out", &bytes);
            assert_eq!(scratch.run("rk report out").expect(0, "12 targets").out, table);
            scratch.run(atlas).expect(2, "one record on each line");
            assert_eq!(std::fs::read(scratch.path("out")).unwrap(), bytes);
        }
    }
    for (text, words) in [
        (pretty.trim_end_matches(']').to_owned(), "the array is never closed"),
        (format!("\n[\n{},\n{{\"format\"", records[0]), "line 4: what begins here is not JSON"),
    ] {
        scratch.write("out", text);
        scratch.run("rk report out").expect(2, words);
    }
}

#[test]
fn text_from_a_results_file_stays_text_in_csv() {
    let scratch = Scratch::new();
    let mut record = scratch.run("rk solve 1 --format json").records().remove(0);
    (record["method"], record["reason"]) = (" =1+1".into(), "a\u{1b}[2J\u{9b}b".into());
    scratch.write("out", record.to_string());
    scratch.run("rk report out --format csv").expect(0, ",' =1+1,a\u{fffd}[2J\u{fffd}b\n");
}

#[test]
fn a_flood_is_refused_where_it_passes_a_limit() {
    let refusal = |text: String| text.parse::<Board>().unwrap_err().to_string();
    assert!(refusal("\n".repeat(2_000_001)).contains("lines have no square"));
    assert!(refusal(",".repeat(2_000_001)).contains("bytes in a row have no square"));
    assert!(refusal("[".repeat(10_000)).contains("more brackets than any board needs"));
    for piece in ["[\n", "[]\n"] {
        assert!(refusal(piece.repeat(10_000)).contains("more lists than any board needs"));
    }
}

#[test]
fn a_column_of_notes_is_set_aside_or_named_as_the_cause() {
    let clean = "N.. ... ..#".parse::<Board>().unwrap();
    for noted in [
        "Where a1 is impossible to reach\nN..\n...\n..#",
        "N,.,.,start here\n.,.,.,\n.,.,#,",
        "a;b;c;note\nN;.;.;\"top, left\"\n.;.;.;middle row\n.;.;#;bottom",
        "3\tN\t.\t.\n2\t.\t.\t.\t\tcheck this\n1\t.\t.\t#",
    ] {
        assert_eq!(noted.parse::<Board>().expect(noted), clean);
    }
    for (board, words) in [
        ("N.. start here\n...\n...", "line 1, column 1: this could be part of a title"),
        ("N,#,,start here\n,,,\n,,,", "line 1, column 1: this row has a note"),
        ("N,.,.,. // top\n.,.,.,. // mid\n.,.,.,.low", "not a square"),
        ("N,.\n.,.,and then,.,.", "'a' is not a square"),
    ] {
        let error = board.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
