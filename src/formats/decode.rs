//! From a file's bytes to text whose lines end in LF.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Problem;
use crate::life::MEBIBYTE;

pub(crate) const MAX_FILE_BYTES: usize = 256 * MEBIBYTE;

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Files that people mistake for patterns, by their first bytes.
const OTHER_FILES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive (or an office document); unpack it, or save it as plain text or CSV"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"\xd0\xcf\x11\xe0", "an office document; save it as plain text or CSV"),
    (b"{\\rtf", "a rich text (RTF) document; save it as plain text"),
    (b"%PDF", "a PDF document, not a pattern"),
    (b"\x89PNG", "a PNG picture, not a pattern"),
    (b"GIF87a", "a GIF picture, not a pattern"),
    (b"GIF89a", "a GIF picture, not a pattern"),
    (b"\xff\xd8\xff", "a JPEG picture, not a pattern"),
];

/// Unpacks gzip, and settles the encoding and the line ends. UTF-8 with LF is never copied, and
/// owned UTF-8 is mended in place.
pub(crate) fn decode<'a>(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Cow<'a, str>, Problem> {
    let mut bytes = bytes.into();
    if bytes.starts_with(b"\x1f\x8b") {
        bytes = unpacked(&bytes)?.into();
    }
    check_length(bytes.len())?;
    if let Some((_, kind)) = OTHER_FILES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Problem::new(format!("this is {kind}")));
    }
    if let Some(encoding) = utf_16_kind(&bytes) {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        let text = text.ok_or_else(|| Problem::new("this UTF-16 text is damaged or cut off"))?;
        bytes = text.into_owned().into_bytes().into();
    }
    // Old DOS editors end a file with Ctrl+Z, and some transfers pad it with zeros.
    let end = bytes.iter().rposition(|byte| !matches!(byte, 0 | 0x1a)).map_or(0, |last| last + 1);
    let start = bytes.chunks(3).take_while(|&chunk| chunk == UTF_8_MARK).count() * 3;
    match &mut bytes {
        Cow::Borrowed(slice) => *slice = &slice[start..end],
        Cow::Owned(vector) => {
            vector.truncate(end);
            vector.drain(..start);
        }
    }
    if memchr::memchr2(0, b'\r', &bytes).is_some() {
        if memchr::memchr(0, &bytes).is_some() {
            return Err(Problem::new("this is binary data, not text"));
        }
        settle_line_ends(bytes.to_mut());
    }
    match bytes {
        Cow::Borrowed(slice) => str::from_utf8(slice).map(Cow::from).or_else(|_| from_latin_1(slice)),
        Cow::Owned(vector) => {
            String::from_utf8(vector).map(Cow::from).or_else(|error| from_latin_1(error.as_bytes()))
        }
    }
}

fn check_length(length: usize) -> Result<(), Problem> {
    if length > MAX_FILE_BYTES { Err(Problem::too_large()) } else { Ok(()) }
}

impl Problem {
    pub fn too_large() -> Self {
        Self::new(format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES / MEBIBYTE))
    }
}

fn unpacked(packed: &[u8]) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let mut stream = flate2::bufread::MultiGzDecoder::new(packed).take(MAX_FILE_BYTES as u64 + 1);
    match stream.read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(Problem::new(format!("this gzip file is cut off or damaged ({error})"))),
    }
}

/// By the mark, or without one by the zero in every other byte.
fn utf_16_kind(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// CR, CRLF, and the CR CR LF of a file that was converted twice all become LF.
fn settle_line_ends(bytes: &mut Vec<u8>) {
    let (mut read, mut written) = (0, 0);
    while let Some(length) = memchr::memchr(b'\r', &bytes[read..]) {
        bytes.copy_within(read..read + length, written);
        read += length;
        written += length;
        read += match bytes[read..] {
            [_, b'\r', b'\n', ..] => 3,
            [_, b'\n', ..] => 2,
            _ => 1,
        };
        bytes[written] = b'\n';
        written += 1;
    }
    bytes.drain(written..read);
}

/// Keeps what is valid UTF-8, as files that were edited on several systems mix the two.
fn from_latin_1<'a>(bytes: &[u8]) -> Result<Cow<'a, str>, Problem> {
    let upper_half: Vec<u8> = (0x80..=0xff).collect();
    let letters: Vec<char> = WINDOWS_1252.decode_without_bom_handling(&upper_half).0.chars().collect();
    let mut text = String::with_capacity(bytes.len() + 1024);
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| letters[usize::from(byte & 0x7f)]));
        check_length(text.len())?;
    }
    Ok(text.into())
}
