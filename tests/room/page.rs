//! A page of the room in Chromium, used with real keys and clicks.

use std::ops::{Deref, DerefMut};

use serde_json::{Value, json};

use crate::chromium::Browser;
use crate::client::Link;

pub const CTRL: u8 = 2;
pub const SHIFT: u8 = 8;

/// Each has a browser of its own, as each person has.
pub struct Page(Browser);

impl Page {
    /// Nothing if Chromium is not installed.
    pub fn open(link: &Link) -> Option<Page> {
        let mut page = Page(Browser::start(1280)?);
        // An error fails the test, so the page cannot break its own policy unnoticed.
        let source = "addEventListener('securitypolicyviolation', (event) => { throw Error(event.violatedDirective) })";
        page.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
        page.call("Network.enable", json!({}));
        page.go_to(&link.0);
        Some(page)
    }

    /// Waits until some visible match of `selector` holds `text`.
    #[track_caller]
    pub fn shows(&mut self, selector: &str, text: &str) {
        self.wait_for(&format!("texts({selector:?}).some((it) => it.includes({text:?}))"));
    }

    /// Waits for a visible, enabled match of `selector` that holds `text`, and clicks it with the mouse.
    #[track_caller]
    pub fn click(&mut self, selector: &str, text: &str) {
        let usable = format!("(it) => it.checkVisibility() && !it.disabled && it.textContent.includes({text:?})");
        let middle = "(it) => (it.scrollIntoView({ block: 'nearest' }), it.getBoundingClientRect())";
        let place = self.wait_for(&format!(
            "all({selector:?}).filter({usable}).slice(0, 1).map({middle}).map((it) => [it.x + it.width / 2, it.y + it.height / 2])[0]"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Presses one key for each character.
    pub fn write(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '\n' => self.key("Enter", 0),
                '\t' => self.key("Tab", 0),
                other => self.key(&other.to_string(), 0),
            }
        }
    }

    pub fn key(&mut self, key: &str, modifiers: u8) {
        let (code, text) = match key {
            "Backspace" => (8, ""),
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            _ if key.chars().all(|it| it.is_ascii_alphabetic()) => (key.as_bytes()[0].to_ascii_uppercase(), key),
            _ => (0, key),
        };
        let text = if modifiers & CTRL == 0 { text } else { "" };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// The text in the candidate's editor, once it can be typed in.
    pub fn code(&mut self) -> Value {
        self.wait_for("one('.editor textarea:read-write') && [one('.editor textarea').value]")[0].take()
    }

    /// Waits until the candidate's editor holds `code`, and the room has it.
    #[track_caller]
    pub fn has_saved(&mut self, code: &str) {
        self.wait_for(&format!("one('.editor textarea').value === {code:?} && one('#saved').textContent === 'Saved'"));
    }

    /// Puts `code` in place of all that is in the editor, in one step.
    pub fn replace_code(&mut self, code: &str) {
        self.click(".editor textarea:read-write", "");
        self.key("a", CTRL);
        self.call("Input.insertText", json!({ "text": code }));
    }

    /// Waits until the interviewer's view of the code is `code`.
    #[track_caller]
    pub fn watches(&mut self, code: &str) {
        self.wait_for(&format!("all('#editor .lines > div').map((it) => it.textContent).join('\\n') === {code:?}"));
    }

    /// Makes saving fail as if the network were down, or work again.
    pub fn block_saving(&mut self, is_blocked: bool) {
        let urls: &[&str] = if is_blocked { &["*/draft"] } else { &[] };
        self.call("Network.setBlockedURLs", json!({ "urls": urls }));
    }
}

impl Deref for Page {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

impl DerefMut for Page {
    fn deref_mut(&mut self) -> &mut Browser {
        &mut self.0
    }
}
