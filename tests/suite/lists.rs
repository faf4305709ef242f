//! Lists of targets and results files, as people save them.

use std::io::Read;

use returned_knight::{Target, TargetList};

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
    let cases: [(&str, &[(usize, &str)]); 17] = [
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
