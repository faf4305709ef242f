//! A report's page, as a reader uses it. `surveys.rs` has what it shares with the playground.

use returned_knight::{Rules, Target};
use serde_json::{Value, json};

use crate::{
    browser::{Browser, ENTER, LEFT, RIGHT, TAB, middle, square},
    support::{on, target, wait_until},
};

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_works_by_keyboard_and_mouse_and_at_phone_width() {
    let browser = Browser::new();
    browser.open("rk atlas --contest --minimize area -o all && cat all");
    assert!(browser.text("#summary").contains("3,475 proven"));
    browser.press(&format!("{TAB}44/6"));
    assert_eq!(browser.text("#selected"), "22/3: proven, area 12");
    let before = browser.agreed_board(&Rules::default());
    browser.press(&format!("{}{RIGHT} ", TAB.repeat(3)));
    assert_ne!(browser.agreed_board(&Rules::default()), before);
    browser.click("#copy");
    wait_until(|| browser.text("#copied") == "Copied");

    browser.post("/refresh", json!({}));
    browser.click("th:nth-child(1) button");
    browser.click("td button");
    assert!(browser.text("#selected").starts_with("1000: proven"));
    browser.click("#plot");
    assert!(!browser.text("#selected").starts_with("1000:"));

    browser.resize(340, 700);
    assert_eq!(browser.value("document.documentElement.scrollWidth"), 340);
    assert_eq!(browser.value("performance.getEntriesByType('resource').length"), 0);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_counts_like_the_evaluator_and_keeps_text_as_text() {
    let (browser, mut random) = (Browser::new(), fastrand::Rng::with_seed(1));
    for (piece, shape) in
        [("knight", ""), ("knight", "--torus"), ("king", "--cylinder"), ("camel+wazir", "--torus")]
    {
        browser.open(&format!("rk spectrum --board 4x6 --piece {piece} {shape} --format json"));
        let mut rules = Rules::new(piece.parse().unwrap(), shape == "--torus");
        rules.cylinder = shape == "--cylinder";
        for _ in 0..20 {
            browser.click(&format!("#board button:nth-child({})", random.usize(1..=24)));
            browser.agreed_board(&rules);
        }
    }
    let hostile = "</script><img src=x onerror=alert(1)><!-- {data} &amp;";
    browser.scratch.write("hostile", json!({"format": 1, "target": "1", "status": "infeasible", "board": null, "objectives": [], "method": hostile, "reason": null}).to_string());
    browser.open("cat hostile");
    assert_eq!(
        (browser.text("#method").contains(hostile), browser.value("document.images.length")),
        (true, json!(0))
    );
}

/// The values and gaps of 8×8, with the fewest obstacles for 22/3 and 100.
fn eight_by_eight() -> Browser {
    let browser = Browser::new();
    browser.resize(1366, 650);
    browser.open("(rk spectrum --board 8 --format json; printf '22/3\\n100\\n' | rk solve --batch - --board 8 --minimize obstacles --format json)");
    browser
}

/// The search box, the heading's fraction, the marked row's, and the address.
fn shown(browser: &Browser) -> Value {
    browser.value(
        "[document.getElementById('search').value, document.getElementById('selected').textContent.split(':')[0],
          document.querySelector('tr[aria-current] button')?.textContent, location.hash]",
    )
}

fn all_show(fraction: &str, filter: &str) -> Value {
    json!([fraction, fraction, fraction, format!("#target={fraction}{filter}")])
}

fn mark(chart: &str, fraction: &str, aside: i32) -> String {
    format!(
        "[document.getElementById('{chart}')].flatMap((chart) => {{
            const [box, mark] = [chart.getBoundingClientRect(), chart.marks.find((mark) => mark.row.target == '{fraction}')];
            return [box.left + mark.x + {aside}, box.top + mark.y];
        }})"
    )
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_address_the_charts_the_box_and_the_table_keep_in_step() {
    let browser = eight_by_eight();
    let go = |way: &str, expected: Value| {
        browser.post(way, json!({}));
        wait_until(|| shown(&browser) == expected);
    };
    browser.search(&format!("22/3{ENTER}"));
    go("/refresh", all_show("22/3", ""));
    for aside in [-2, 0] {
        browser.point(&mark("map", "167", aside), false);
        assert_eq!(browser.text("#label"), "167: impossible");
    }
    browser.point(&mark("map", "167", 0), true);
    assert_eq!(shown(&browser), all_show("167", ""));
    assert_eq!(browser.text("#why").matches("degree").count(), 1);
    assert!(browser.text("#gloss").contains("a degree is a number of moves"));
    browser.click("#lower");
    assert_eq!(shown(&browser), all_show("166", ""));
    browser.click("#filter option:nth-child(4)");
    browser.click("#lower");
    assert_eq!(
        browser.text("#count"),
        format!("1–{0} of {0}", browser.value("document.querySelectorAll('td.proven').length"))
    );
    let proven = shown(&browser);
    assert!(proven[3].as_str().unwrap().ends_with("&show=proven") && proven[2] == proven[0]);
    go("/refresh", proven);
    browser.post("/back", json!({}));
    go("/back", all_show("166", ""));
    go("/back", all_show("167", ""));
    go("/back", all_show("22/3", ""));
    go("/forward", all_show("167", ""));
    browser.click("#higher");
    assert_eq!(shown(&browser), all_show("168", ""));

    for column in [3, 3, 4, 4] {
        browser.click(&format!("th:nth-child({column}) button"));
        assert_ne!(browser.text(&format!("td:nth-child({column})")), "");
    }
    browser.value("location.hash = '#target=%3Cimg%3E%&show=nonsense'");
    wait_until(|| browser.text("#selected").contains("cannot be read"));
    assert_eq!(
        browser.value("[document.images.length, document.querySelectorAll('#rows tr').length]"),
        json!([0, 25])
    );
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_reads_and_rules_out_targets_as_the_command_does() {
    let browser = Browser::new();
    browser.open("rk solve 22/3 --board 5 --degree 2,3,6 --format json");
    for (typed, heading) in [
        ("7 1/3", "22/3: achievable"),
        ("1e1", "10: not surveyed"),
        ("1e2", "100: impossible"),
        ("7.333", "7333/1000: impossible"),
        ("0", "0: no move"),
        ("7.333333333333333", "7.333333333333333: impossible"),
        ("1/0", "That cannot be read as a fraction"),
    ] {
        browser.search(typed);
        assert_eq!(browser.text("#selected"), heading);
    }
    assert_eq!(browser.text("#why"), "Its denominator is zero.");

    let mut random = fastrand::Rng::with_seed(2);
    let pieces = [
        "1", "22", "3", "0", "200", "001", "/", "⁄", " ", " ", ".", ",", ";", "e", "E-", "+", "-", "\"",
        "\u{a0}",
    ];
    let texts: Vec<String> = (0..5000)
        .map(|_| (0..random.usize(1..8)).map(|_| random.choice(pieces).unwrap()).collect())
        .collect();
    let read = browser.value(&format!(
        "{}.map((text) => {{ try {{ return readTarget(text).text }} catch {{}} }})",
        json!(texts)
    ));
    for (text, read) in texts.iter().zip(read.as_array().unwrap()) {
        assert_eq!(*read, json!(text.parse::<Target>().ok()), "{text:?}");
    }
    assert!(read.as_array().unwrap().iter().filter(|read| read.is_string()).count() > 500);

    let solver = on("5").degrees([2, 3, 6]).build().unwrap();
    let fractions: Vec<String> = (0..110).flat_map(|p| (1..8).map(move |q| format!("{p}/{q}"))).collect();
    let reasons =
        browser.value(&format!("{}.map((text) => whyImpossible(readTarget(text)))", json!(fractions)));
    for (fraction, reason) in
        fractions.iter().zip(reasons.as_array().unwrap()).filter(|(text, _)| !text.starts_with("0/"))
    {
        assert_eq!(
            reason != "",
            solver.solve(target(fraction)).unwrap().method() == "arithmetic",
            "{fraction}"
        );
    }
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_board_is_labelled_marked_when_edited_and_stays_put() {
    let browser = eight_by_eight();
    assert_eq!(browser.text("#intro").matches('.').count(), 2);
    assert!(browser.text("#intro").contains("2E/d"));
    browser.search("22/3");
    assert_eq!([browser.text("#ranks"), browser.text("#files")], ["87654321", "abcdefgh"]);
    let place = || browser.value(&format!("[scrollY, {}, {}]", middle("#board"), middle("#plot")));
    let (proven, before) = ("22/3: proven, obstacles 15", place());
    let blocked = browser.value(&middle("#board .blocked")).to_string();
    for heading in ["Edited: obstacles 14", proven, "Edited: obstacles 14"] {
        browser.point(&blocked, true);
        assert_eq!((browser.text("#selected").as_str(), place()), (heading, before.clone()));
    }
    browser.click("#reset");
    assert_eq!(browser.text("#selected"), proven);
    for (name, key) in [("a4", LEFT), ("h4", RIGHT)] {
        browser.value(&format!("document.querySelector('{}').focus()", square(name)));
        browser.press(key);
        assert!(browser.value("document.activeElement.title").as_str().unwrap().starts_with(name));
    }

    browser.open("rk atlas --range 2..30 --board 19x19 -o -");
    let is_in_reach = |id: &str| {
        browser.value(&format!(
            "document.elementFromPoint(...{})?.closest('#{id}') != null",
            middle(&format!("#{id}"))
        ))
    };
    for (scroll, place) in [
        ("0", mark("map", "20", 0)),
        ("150", mark("map", "5", 0)),
        ("1e6", middle("tr:nth-child(20) button")),
    ] {
        let (top, heading) =
            (browser.value(&format!("(scrollTo(0, {scroll}), scrollY)")), browser.text("#selected"));
        browser.point(&place, true);
        assert_ne!(browser.text("#selected"), heading);
        assert_eq!(browser.value("scrollY"), top);
        assert!(["copy", "reset", "files"].iter().all(|id| is_in_reach(id) == true), "at {scroll}");
    }

    browser.open("rk solve 8 --board 120 --format json");
    assert!(browser.text("#why").contains("120×120 board is too large to draw"));
    assert_eq!(browser.value("document.getElementById('board').offsetHeight"), 0);
    assert_eq!(browser.value("document.getElementById('text').value.length"), 120 * 121 - 1);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_works_in_a_notebooks_frame() {
    let browser = Browser::new();
    browser.open("rk spectrum --board 4 --format json");
    let frame = "Object.assign(document.createElement('iframe'), { srcdoc: '<!doctype html>' + document.documentElement.outerHTML, width: 900, height: 900, onload: () => { window.isFramed = true } })";
    browser.value(&format!("document.body.replaceChildren({frame})"));
    wait_until(|| browser.value("window.isFramed") == true);
    browser.post("/frame", json!({"id": 0}));
    browser.value("addEventListener('error', (event) => { window.fault = event.message })");
    browser.search(&format!("22/3{ENTER}"));
    assert!(browser.text("#selected").starts_with("22/3"));
    assert_eq!(browser.value("window.fault ?? null"), Value::Null);
}
