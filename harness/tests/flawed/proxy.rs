//! Puts the tap between the reference and what it reaches over plain HTTP.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use regex::bytes::Captures;

use super::flaw::{Flaw, Point};
use super::tap::{Ends, Sink, Tap, regex, variable};

pub(crate) struct Proxies {
    flaw: Flaw,
    /// From a fake's address, or a proxy's own, to the proxy's.
    addresses: HashMap<String, String>,
}

impl Proxies {
    pub(crate) fn new(flaw: &Flaw) -> Self {
        Self { flaw: flaw.clone(), addresses: HashMap::new() }
    }

    /// Makes every URL of a fake in `text` lead through a proxy, if the flaw has a use for one.
    pub(crate) fn divert(&mut self, server: &str, text: &str) -> String {
        if !self.flaw.touches_servers() {
            return text.to_owned();
        }
        let proxy = |found: &Captures<'_>| {
            let fake = String::from_utf8_lossy(&found[1]).into_owned();
            let open = |fake: &String| listen(Tap::new(&self.flaw, server, &[]), fake.clone(), "0");
            let proxy = self.addresses.entry(fake).or_insert_with_key(open).clone();
            self.addresses.insert(proxy.clone(), proxy.clone());
            format!("http://{proxy}")
        };
        let diverted =
            regex(r"http://(127\.0\.0\.1:\d+)").replace_all(text.as_bytes(), proxy).into_owned();
        String::from_utf8(diverted).unwrap()
    }
}

pub(super) fn listen(tap: Arc<Tap>, fake: String, port: &str) -> String {
    let listener = TcpListener::bind(format!("127.0.0.1:{port}")).unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for host in listener.incoming().flatten() {
            let (tap, fake) = (Arc::clone(&tap), fake.clone());
            thread::spawn(move || attend(&tap, host, &fake));
        }
    });
    address
}

/// One exchange. The rules see its request whole, then the answer's head, then each line of the body.
fn attend(tap: &Arc<Tap>, host: TcpStream, fake: &str) -> io::Result<()> {
    let mut input = BufReader::new(host.try_clone()?);
    let mut request = read_head(&mut input)?;
    let length = regex(r"content-length: (\d+)")
        .captures(&request)
        .map(|it| String::from_utf8_lossy(&it[1]).parse().unwrap());
    input.take(length.unwrap_or(0)).read_to_end(&mut request)?;

    let writer = host.try_clone()?;
    let to_host: Sink = Arc::new(move |line| drop((&writer).write_all(&[line, b"\n"].concat())));
    let inward = Ends { onward: Arc::new(|_| {}), back: Arc::clone(&to_host) };
    let (request, copies) = tap.apply(Point::Send, request, &inward);
    // A flaw that follows a redirect by itself says where to.
    let elsewhere = String::from_utf8(variable("upstream")).ok().filter(|it| !it.is_empty());
    let fake = elsewhere.as_deref().unwrap_or(fake);
    if let Some(request) = request {
        let mut answer = BufReader::new(forward(&request, fake)?);
        let _copies = Vec::from_iter(copies.iter().map(|copy| forward(copy, fake)));
        let mut head = without_length(&read_head(&mut answer)?);
        head.pop();
        let outward = Ends { onward: to_host, back: inward.onward };
        tap.pass(Point::Hear, head, &outward);
        tap.pump(Point::Hear, answer, &outward);
    }
    host.shutdown(Shutdown::Both)
}

/// As HTTP/1.0, whose answers are not chunked and end with their connection.
fn forward(request: &[u8], fake: &str) -> io::Result<TcpStream> {
    let text =
        String::from_utf8_lossy(&without_length(request)).replacen("HTTP/1.1", "HTTP/1.0", 1);
    let (head, body) = text.split_once("\r\n\r\n").ok_or(io::ErrorKind::UnexpectedEof)?;
    let mut socket = TcpStream::connect(fake)?;
    socket
        .write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    Ok(socket)
}

fn read_head(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        if input.read_until(b'\n', &mut head)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(head)
}

/// A rule may change the length of a body.
fn without_length(message: &[u8]) -> Vec<u8> {
    regex(r"content-length: \d+\r\n").replace(message, b"").into_owned()
}
