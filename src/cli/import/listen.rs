//! Receiving what the Competitive Companion browser extension posts to this machine.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

const LONGEST_HEAD: usize = 16 << 10;
const LONGEST_BODY: usize = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(5);
const EXTENSIONS: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// The body of the request on `stream`, which is answered.
pub fn receive(mut stream: TcpStream) -> anyhow::Result<Vec<u8>> {
    let body = read_request(&mut stream);
    let status = if body.is_ok() { "200 OK" } else { "403 Forbidden" };
    // The extension does not wait for an answer, so it may be gone.
    let _ = stream.write_all(format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes());
    body
}

fn read_request(stream: &mut TcpStream) -> anyhow::Result<Vec<u8>> {
    let (started, mut bytes, mut chunk) = (Instant::now(), Vec::new(), [0; 8192]);
    loop {
        stream.set_read_timeout(Some(PATIENCE.checked_sub(started.elapsed()).context("it took too long")?))?;
        let count = stream.read(&mut chunk).context("it did not arrive in time")?;
        ensure!(count > 0, "it ended early");
        bytes.extend(&chunk[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(start) = request.parse(&bytes)? else {
            ensure!(bytes.len() <= LONGEST_HEAD, "its headers are over the limit of 16 KiB");
            continue;
        };
        if let Some(body) = bytes.get(start..start + admitted_length(&request)?) {
            return Ok(body.to_vec());
        }
    }
}

/// A browser names the page in `Origin` whenever one posts, and lets no page post JSON unasked.
fn admitted_length(request: &httparse::Request) -> anyhow::Result<usize> {
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    let is_page = header("origin").is_some_and(|origin| !EXTENSIONS.iter().any(|it| origin.starts_with(it)));
    let host = header("host").unwrap_or_default();
    ensure!(!is_page && matches!(host.split(':').next(), Some("localhost" | "127.0.0.1")), "it is from a web page");
    let is_json = header("content-type").is_some_and(|kind| kind.starts_with("application/json"));
    ensure!(request.method == Some("POST") && is_json, "it is not a POST of JSON");
    let length = header("content-length").and_then(|it| it.parse().ok()).context("it states no length")?;
    ensure!(length <= LONGEST_BODY, "it is over the limit of 16 MiB");
    Ok(length)
}
