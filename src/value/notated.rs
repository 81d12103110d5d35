//! Values together with their notation.
//!
//! A large case is mostly sent and compared, for which its bytes are enough. As values it takes five times the room,
//! and longer to read than most solutions take to answer it. So either form is made from the other only when needed,
//! and then once for all who share the case.

use std::sync::{Arc, OnceLock};

use super::{Blob, Value};

/// Values, and their notation with one on each line. At least one of the two is there.
#[derive(Debug, Default)]
pub struct Notated {
    values: OnceLock<Vec<Value>>,
    lines: OnceLock<Arc<Vec<u8>>>,
}

impl Notated {
    pub fn of(values: Vec<Value>) -> Notated {
        Notated { values: values.into(), ..Notated::default() }
    }

    /// The values whose [`Notated::lines`] these were. A map's whole-number keys would come back as strings.
    pub fn written(lines: Arc<Vec<u8>>) -> Notated {
        Notated { lines: lines.into(), ..Notated::default() }
    }

    pub fn values(&self) -> &[Value] {
        self.values.get_or_init(|| self.read())
    }

    /// The values, to be used up. If they have to be read, they are not kept.
    pub fn to_values(&self) -> Vec<Value> {
        self.values.get().cloned().unwrap_or_else(|| self.read())
    }

    fn read(&self) -> Vec<Value> {
        let read = |line| Value::read_back(str::from_utf8(line).ok()?);
        self.each_line().map(|line| read(line).expect("the notation of a value can be read back")).collect()
    }

    pub fn lines(&self) -> &Arc<Vec<u8>> {
        self.lines.get_or_init(|| {
            let mut text = String::new();
            for value in self.values() {
                value.append_to(&mut text);
                text.push('\n');
            }
            Arc::new(text.into_bytes())
        })
    }

    /// The notation of each value.
    pub fn each_line(&self) -> impl Iterator<Item = &[u8]> {
        let (lines, mut start) = (self.lines(), 0);
        memchr::memchr_iter(b'\n', lines).map(move |end| &lines[std::mem::replace(&mut start, end + 1)..end])
    }

    /// The notation of each value, cut after `max` characters.
    pub fn previews(&self, max: usize) -> impl Iterator<Item = String> {
        self.each_line().map(move |line| Blob::preview_of(line, max))
    }
}
