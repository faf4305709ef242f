//! The board, charts and table, which a report's page and the playground share. Each test runs on both.

use returned_knight::Rules;
use serde_json::{Value, json};

use crate::{
    browser::{BACKSPACE, Browser, middle, square},
    support::wait_until,
};

/// Each shows the fewest obstacles of 8×8. The report has the gaps too.
fn both_pages() -> impl Iterator<Item = Browser> {
    [false, true].into_iter().map(|is_playground| {
        let browser = Browser::with_playground();
        if is_playground {
            browser.visit("view=tables&table=optimal-boards-8x8&source=table&target=7");
        } else {
            browser.open("(rk spectrum --board 8 --format json; rk report \"$PROJECT/data/fewest-obstacles-8x8.csv\" --format json)");
        }
        browser.wait_for("document.querySelector('#rows tr')");
        browser
    })
}

fn state(browser: &Browser) -> Value {
    browser.value(
        "[...['count', 'rows', 'selected'].map((id) => document.getElementById(id)?.textContent),
          ...['search', 'text'].map((id) => document.getElementById(id)?.value),
          document.getElementById('log')?.checked, document.getElementById('map')?.marks?.length]",
    )
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn back_reload_and_a_link_bring_back_every_step() {
    for browser in both_pages() {
        browser.search("100");
        browser.heading("100");
        let mut states = vec![state(&browser)];
        for control in [
            "th:nth-child(3) button",
            "th:nth-child(3) button",
            "#next",
            "#log",
            "#closer",
            "#board .reached",
        ] {
            browser.click(control);
            assert_ne!(Some(&state(&browser)), states.last(), "{control}");
            states.push(state(&browser));
        }
        assert_eq!(
            states[2][0],
            format!("1–25 of {}", states[0][0].as_str().unwrap().split(' ').next_back().unwrap())
        );
        assert!(
            states[2][1].as_str().unwrap().starts_with("13/4proven21"),
            "a typed fraction must not filter the table"
        );
        browser.agreed_board(&Rules::default());
        for (way, expected) in ["/refresh"].into_iter().chain(["/back"; 6]).zip(states.iter().rev()) {
            browser.post(way, json!({}));
            wait_until(|| state(&browser) == *expected);
        }
    }
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn back_returns_to_a_fraction_that_was_typed_without_enter() {
    for browser in both_pages() {
        browser.search("100");
        browser.search("31/4");
        // The reader looks at it, and then edits it.
        browser.value("new Promise((resolve) => setTimeout(resolve, 1100))");
        browser.press(&format!("{BACKSPACE}3"));
        browser.heading("31/3");
        for target in ["31/4", "100"] {
            // On a busy machine, a pause may have made a step of a keystroke.
            let reached = (0..4).any(|_| {
                let before = browser.value("location.hash");
                browser.post("/back", json!({}));
                browser.wait_for(&format!("location.hash != {before}"));
                browser.value("new Promise(setTimeout).then(() => document.getElementById('search').value)")
                    == target
            });
            assert!(reached, "{target}");
        }
    }
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn the_centre_of_each_mark_picks_it() {
    for browser in both_pages() {
        for (width, chart) in [(1280, "map"), (1280, "plot"), (360, "map"), (360, "plot")] {
            browser.resize(width, 800);
            browser.wait_for(&format!(
                "[document.getElementById('{chart}')].every((chart) => chart.width == chart.clientWidth)"
            ));
            let misses = browser.value(&format!(
                "[document.getElementById('{chart}')].flatMap((chart) => [chart.marks.length >= 830, chart.marks.filter(({{ row, x, y }}) => {{
                    const {{ left, top }} = chart.getBoundingClientRect();
                    chart.onpointermove({{ pointerType: 'mouse', clientX: left + x, clientY: top + y }});
                    return !document.getElementById('label').textContent.startsWith(row.target + ':');
                }}).map(({{ row }}) => row.target)])"
            ));
            assert_eq!(misses, json!([true, []]), "{chart} at {width}");
        }
    }
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn on_a_phone_the_board_stays_put_and_nothing_overflows() {
    for browser in both_pages() {
        browser.resize(320, 640);
        let layout = || {
            browser.value(&format!(
                "[({})[1] + scrollY, document.documentElement.scrollWidth,
                  ...['verdict', 'caption', 'frame'].map((id) => document.getElementById(id)).map((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)]",
                middle("#frame")
            ))
        };
        browser.search("100");
        browser.heading("100");
        let first = layout();
        assert_eq!(first.as_array().unwrap()[1..], [json!(320), json!(false), json!(false), json!(false)]);
        for (typed, words) in [
            ("330/7", "330/7"),
            ("167", "impossible"),
            ("x", "cannot be read"),
            ("7.333333333333333", "impossible"),
        ] {
            browser.search(typed);
            browser.heading(words);
            assert_eq!(layout(), first, "{typed}");
        }
        assert_eq!(browser.text("#nearest"), "Did you mean22/3");
        browser.click("#nearest button");
        browser.heading("22/3");
        browser.click(&square("h1"));
        assert_eq!(layout(), first);

        browser.search("x");
        browser.press(BACKSPACE);
        assert_eq!(
            (browser.text("#selected").as_str(), browser.text("#why").starts_with("Type a fraction")),
            ("", true)
        );
    }
}
