//! Real Chromium, driven through chromedriver.

use std::{net::TcpListener, process::Child};

use returned_knight::{Rules, evaluate};
use serde_json::{Value, json};

use crate::support::{Scratch, wait_until};

pub const TAB: &str = "\u{e004}";
pub const ENTER: &str = "\u{e007}";
pub const BACKSPACE: &str = "\u{e003}";
pub const LEFT: &str = "\u{e012}";
pub const RIGHT: &str = "\u{e014}";

/// An expression for the place of an element's centre.
pub fn middle(selector: &str) -> String {
    format!(
        "[document.querySelector('{selector}').getBoundingClientRect()].flatMap((box) => [box.x + box.width / 2, box.y + box.height / 2])"
    )
}

pub fn square(name: &str) -> String {
    format!("#board [title^=\"{name},\"]")
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

pub struct Browser {
    pub scratch: Scratch,
    /// The driver, and any file server.
    children: Vec<Child>,
    agent: ureq::Agent,
    session: String,
    site: String,
}

impl Browser {
    pub fn new() -> Self {
        let scratch = Scratch::new();
        scratch.run("command -v chromedriver").expect(0, "chromedriver");
        let port = free_port();
        let driver = scratch.start(&format!("exec chromedriver --port={port} > driver.log 2>&1"));
        let agent: ureq::Agent =
            ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        wait_until(|| agent.get(format!("http://127.0.0.1:{port}/status")).call().is_ok());
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        // Chromium refuses to start as root with its sandbox on.
        flags.extend((scratch.run("id -u").out == "0\n").then_some("--no-sandbox"));
        let mut browser = Self {
            scratch,
            children: vec![driver],
            agent,
            session: format!("http://127.0.0.1:{port}/session"),
            site: String::new(),
        };
        let created = browser
            .post("", json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}}));
        browser.session += &format!("/{}", created["sessionId"].as_str().unwrap());
        browser
    }

    /// Serves the built playground, from a folder below the server's root.
    pub fn with_playground() -> Self {
        let (mut browser, port) = (Self::new(), free_port());
        browser.scratch.run("ls \"$PROJECT/web/dist\" || echo run web/build first").expect(0, "index.html");
        let server = format!(
            "exec python3 -m http.server {port} --bind 127.0.0.1 --directory \"$PROJECT/web\" 2> server.log"
        );
        browser.children.push(browser.scratch.start(&server));
        browser.site = format!("http://127.0.0.1:{port}/dist/");
        wait_until(|| browser.agent.get(&browser.site).call().is_ok());
        browser.resize(1280, 900);
        browser
    }

    /// Loads the playground afresh, and waits until it says something.
    pub fn visit(&self, address: &str) {
        self.post("/url", json!({"url": "about:blank"}));
        self.post("/url", json!({"url": format!("{}#{address}", self.site)}));
        self.wait_for("document.getElementById('selected')?.textContent");
    }

    pub fn wait_for(&self, expression: &str) {
        // A test that fails shows this.
        println!("waiting for {expression}");
        wait_until(|| self.value(&format!("Boolean({expression})")) == true);
    }

    /// Waits for a heading with these words, and returns it.
    pub fn heading(&self, words: &str) -> String {
        self.wait_for(&format!(
            "document.getElementById('selected')?.textContent.includes({})",
            json!(words)
        ));
        self.text("#selected")
    }

    pub fn devtools(&self, command: &str, parameters: Value) {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters}));
    }

    /// Puts a `mouse` or a `touch` down on the first element, moves it over the others, and lifts it.
    pub fn stroke(&self, pointer: &str, selectors: &[String]) {
        let to = |selector: &String| {
            let place = self.value(&format!("({}).map(Math.round)", middle(selector)));
            json!({"type": "pointerMove", "x": place[0], "y": place[1], "duration": 0})
        };
        let mut actions = Vec::from_iter(selectors.iter().map(to));
        actions.insert(1, json!({"type": "pointerDown", "button": 0}));
        actions.push(json!({"type": "pointerUp", "button": 0}));
        let source = json!({"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": actions});
        self.post("/actions", json!({"actions": [source]}));
    }

    pub fn post(&self, path: &str, body: Value) -> Value {
        let reply: Value = self
            .agent
            .post(format!("{}{path}", self.session))
            .send_json(body)
            .unwrap()
            .body_mut()
            .read_json()
            .unwrap();
        assert!(reply["value"].get("error").is_none(), "{path}: {reply}");
        reply["value"].clone()
    }

    /// Opens the page for the records that `command` prints.
    pub fn open(&self, command: &str) {
        self.scratch.run(&format!("{command} | rk report --format html -o page.html")).expect(0, "");
        self.post("/url", json!({"url": format!("file://{}", self.scratch.path("page.html").display())}));
    }

    pub fn value(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    pub fn text(&self, selector: &str) -> String {
        self.value(&format!("document.querySelector('{selector}').textContent")).as_str().unwrap().to_owned()
    }

    pub fn click(&self, selector: &str) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        self.post(
            &format!(
                "/element/{}/click",
                found.as_object().unwrap().values().next().unwrap().as_str().unwrap()
            ),
            json!({}),
        );
    }

    pub fn press(&self, keys: &str) {
        let actions: Vec<Value> = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})))
            .collect();
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}));
    }

    pub fn resize(&self, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500});
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
    }

    /// Types over what the search box holds.
    pub fn search(&self, text: &str) {
        self.value("[document.getElementById('search')].map((box) => [box.focus(), box.select()])");
        self.press(text);
    }

    /// Moves the mouse to the `[x, y]` of an expression, and clicks if asked. Nothing is scrolled for it.
    pub fn point(&self, place: &str, clicks: bool) {
        let place = self.value(&format!("({place}).map(Math.floor)"));
        let mut actions = vec![json!({"type": "pointerMove", "x": place[0], "y": place[1], "duration": 0})];
        actions.extend(
            ["pointerDown", "pointerUp"]
                .iter()
                .filter(|_| clicks)
                .map(|kind| json!({"type": kind, "button": 0})),
        );
        self.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}));
    }

    /// Asserts that the page's value is the evaluator's, and returns the board.
    pub fn agreed_board(&self, rules: &Rules) -> String {
        let rows = self.value("document.getElementById('text').value").as_str().unwrap().to_owned();
        let exact = evaluate(rows.parse().unwrap(), rules).return_time();
        assert!(self.text("#value").ends_with(&format!("= {exact}")), "{rows}");
        rows
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        for child in &mut self.children {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
