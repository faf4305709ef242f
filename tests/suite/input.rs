//! Every form in `docs/input.md`, and what must be refused.

use returned_knight::{Board, BoardText, Piece, Size, Square, Target, TargetList, XMeans, read_text};

use crate::support::target;

const ROWS: [&str; 4] = ["#..", "..N", "..#", "..."];

/// The text as editors and shells on several systems save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let others = [
        text.to_owned(),
        format!("\n{text}\n\n"),
        text.replace('\n', "  \n"),
        text.replace('\n', "\r"),
        windows.clone(),
    ];
    others
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn boards_as_people_write_them() {
    let forms = [
        "#..\n..N\n..#\n...",
        r##"{"#..", "..N", "..#", "..." }"##,
        "Returns: {\"#..\",\n \"..N\",\n \"..#\", \"...\" }",
        r##"["#..","..N","..#","..."]"##,
        r##"[["#",".","."],[".",".","N"],[".",".","#"],[".",".","."]]"##,
        r##"{"format":1,"target":"2","status":"feasible","board":["#..","..N","..#","..."]}"##,
        "```json\n{\n \"board\": [\"#..\", \"..N\", \"..#\", \"...\"]\n}\n```",
        "#.. ..N ..# ...",
        "# . .\n. . N\n. . #\n. . .",
        "#\t.\t.\n.\t.\tN\n.\t.\t#\n.\t.\t.",
        "#,.,.\n.,.,N\n.,.,#\n.,.,.\n,,",
        "\"#\";\".\";\".\";\n\".\";\".\";\"N\";\n\".\";\".\";\"#\";\n\".\";\".\";\".\";",
        "*2/2N/2*/3",
        "*2/2n/2*/3 w - - 0 1",
        "*..\n..K\n..*\n...",
        "#..\n..k\n..#\n...",
        "4 3\n#..\n..N\n..#\n...",
        "# 22/3\n#..\n\n..N\n\n..#\n\n...",
        "4x3\n#..\n..N\n..#\n...",
        "4\n#..\n..N\n..#\n...",
        "# My best board\n\n22/3\n#..\n..N\n..#\n...",
        "Board for 22/3:\n#..\n..N\n..#\n...",
        "4 #..\n3 ..N\n2 ..#\n1 ...\n  abc",
        "  a b c\n +-----+\n4|# . .|4\n3|. . N|3\n2|. . #|2\n1|. . .|1\n +-----+",
        ",0,1,2\n0,#,.,.\n1,.,.,N\n2,.,.,#\n3,.,.,.",
        "```text\n    #..\n    ..N\n    ..#\n    ...\n```",
        "{“#..”, “..N”, “..#”, “…” }",
    ];
    for (form, bytes) in
        forms.iter().flat_map(|form| savings(form).into_iter().map(move |bytes| (form, bytes)))
    {
        assert_eq!(read_text(&bytes[..]).unwrap().parse::<Board>().expect(form).rows(), ROWS, "{form}");
    }
    let rows = |text: &str| text.parse::<Board>().unwrap().rows();
    assert_eq!(rows("12N/13"), ["............N", "............."]);
    assert_eq!(rows(r#"{"N", "."}"#), ["N", "."]);
    assert_eq!(rows("N . #"), ["N.#"]);
    for impossible in [
        "{ }",
        "Returns: { }",
        "[]",
        "0",
        "Impossible\n",
        r#"{"format":1,"status":"infeasible","board":null}"#,
    ] {
        assert_eq!(BoardText::parse(impossible, None).unwrap().board, None);
    }
}

#[test]
fn x_needs_its_meaning_said() {
    for (text, meaning) in
        [("X..\n..N\n..x\n...", XMeans::Obstacle), (". X X\nX X N\nX X .\nX X X", XMeans::Open)]
    {
        assert_eq!(BoardText::parse(text, Some(meaning)).unwrap().board.unwrap().rows(), ROWS);
        assert!(text.parse::<Board>().unwrap_err().to_string().contains("say which"));
    }
    assert!(BoardText::parse("XN#.", Some(XMeans::Open)).is_err());
}

#[test]
fn bad_boards_name_the_cause_and_the_place() {
    let cases = [
        ("N..\n..\n...", "line 2, column 1: this row has 2 squares, but the first has 3"),
        ("...\n...", "no start"),
        ("N..\n..N", "line 2, column 3: a second start"),
        (".o.\n..N", "line 1, column 2: 'o' is not a square"),
        ("ooo\n..N", "line 1, column 1"),
        ("o.p\n..N", "line 1, column 1"),
        ("N..\nthe end", "line 2"),
        ("3 3\nN..\n...", "does not match the board"),
        ("4 N..\n2 ...", "rank 2 does not follow rank 4"),
        ("N,,.\n.,,.", "line 1, column 3: a cell is empty"),
        ("N. ..\n.. ..", "line 1, column 4"),
        ("2N/3q", "line 1, column 5"),
        ("N99999999999999999999999/1", "too large"),
        (".,.,.\n,,\n.,.,N\n.,.,#", "line 3, column 1: a line with no squares"),
        ("...\n..N\n\n...\n...", "line 4, column 1"),
        ("{\"...\", \"..N\"", "never closed"),
        ("{\"...\", \"..N\"}\n{\"...\"}", "line 2, column 1: a second list"),
        ("", "no board"),
        ("{\"board\":[\"N\"]}\n{\"board\":[\"N\"]}", "not one JSON record"),
        ("{\"format\":2,\"board\":[\"N\"]}", "format 2"),
    ];
    for (text, words) in cases {
        let message = text.parse::<Board>().expect_err(text).to_string();
        assert!(message.contains(words), "{text:?}: {message}");
    }
}

#[test]
fn targets_as_people_write_them() {
    for form in [
        "22/3",
        " 22 / 3 ",
        "22 3",
        "7 1/3",
        "22⁄3",
        "22\r\n3\r\n",
        "22\t3",
        "22;3",
        "22, 3",
        "\"22\",\"3\"",
        "“44/6”",
        "+22/3",
        "2.2/0.3",
    ] {
        assert_eq!(form.parse::<Target>().expect(form), Target::new(22, 3).unwrap());
    }
    for (form, exact) in [
        ("7.5", "15/2"),
        ("1e3", "1000"),
        ("75E-1", "15/2"),
        ("7.333", "7333/1000"),
        (".5", "1/2"),
        ("8.0", "8"),
        ("0", "0"),
    ] {
        assert_eq!(target(form).to_string(), exact);
    }
    let refused = [
        ("1/0", "zero denominator"),
        ("1 0", "zero denominator"),
        ("-3/2", "negative"),
        ("3/−2", "negative"),
        ("7,5", "could be"),
        ("1,000", "could be"),
        ("1e99", "too many digits"),
        ("99999999999999999999999999999999999999999/1", "too many digits"),
        ("7 4/3", "mixed"),
        ("1 000/3", "thousands"),
        ("1 001", "thousands"),
        ("1/2/3", "not a target"),
        ("7.5 8", "not a target"),
        (".", "not a target"),
        ("", "not a target"),
    ];
    for (form, words) in refused {
        assert!(form.parse::<Target>().expect_err(form).to_string().contains(words), "{form}");
    }
}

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

#[test]
fn sizes_squares_and_pieces() {
    assert!(
        ["8x8", "8X8", "8×8", "8", "8 x 8"]
            .iter()
            .all(|form| form.parse::<Size>().unwrap() == Size::new(8, 8).unwrap())
    );
    assert!(["0x3", "8x", "4001", "-1"].iter().all(|form| form.parse::<Size>().is_err()));
    let start = |name: &str| {
        Board::new("3x30".parse().unwrap(), name.parse::<Square>()?, &[]).map(|board| board.start())
    };
    assert_eq!(
        ["b1", "B1", "2,1", "ab3"].map(|name| start(name).unwrap()),
        [(2, 1), (2, 1), (2, 1), (0, 27)]
    );
    assert!(["a0", "a4", "3,0", "1b", "é1"].into_iter().all(|name| start(name).is_err()));
    assert_eq!(
        ["2,1", "wazir+ferz", "Camel", "knight+0,1"].map(|name| name.parse::<Piece>().unwrap().to_string()),
        ["knight", "king", "camel", "0,1+1,2"]
    );
    for (text, name) in [
        ("Rook+bishop", "queen"),
        ("amazon", "rook+bishop+1,2"),
        ("wazir+rook", "rook"),
        ("king+bishop", "0,1+bishop"),
    ] {
        let piece: Piece = text.parse().unwrap();
        assert_eq!((piece.to_string().as_str(), name.parse().ok()), (name, Some(piece)));
    }
    assert!("0,0".parse::<Piece>().is_err());
}
