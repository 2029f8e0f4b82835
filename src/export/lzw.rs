//! GIF's compression, for frames that mostly leave the picture as it was.
//!
//! A library's encoder looks at each pixel, so a growing pattern would pay for its whole final area in
//! every frame. This one takes a run of unchanged pixels by its length, and pays only for the changes.

use rustc_hash::FxHashMap;

const COLOR_BITS: u8 = 7;
/// The color that leaves a pixel as the frame before had it. The palette stops short of it.
pub(super) const UNCHANGED: u8 = (1 << COLOR_BITS) - 1;
const CLEAR: u16 = 1 << COLOR_BITS;
const END: u16 = CLEAR + 1;
const MAX_CODES: u16 = 4096;

pub(super) struct FrameEncoder {
    bytes: Vec<u8>,
    /// Bits that do not fill a byte yet, and their number.
    spare: (u32, u32),
    /// The code of each known string of colors, by the code of its start and its last color.
    strings: FxHashMap<(u16, u8), u16>,
    /// The codes of 1, 2, 3 and more unchanged pixels.
    runs: Vec<u16>,
    next_code: u16,
    /// The string that is matched so far.
    matched: Option<u16>,
    /// Unchanged pixels that come after it.
    skipped: usize,
}

impl FrameEncoder {
    pub fn new() -> Self {
        let mut encoder = Self {
            bytes: vec![COLOR_BITS],
            spare: (0, 0),
            strings: FxHashMap::default(),
            runs: vec![UNCHANGED.into()],
            next_code: END + 1,
            matched: None,
            skipped: 0,
        };
        encoder.write(CLEAR);
        encoder
    }

    pub fn skip(&mut self, pixels: usize) {
        self.skipped += pixels;
    }

    pub fn paint(&mut self, colors: &[u8]) {
        self.write_skipped();
        for &color in colors {
            let longer = self.matched.and_then(|start| self.strings.get(&(start, color)).copied());
            if longer.is_none() {
                self.end_string(color);
            }
            self.matched = longer.or(Some(color.into()));
        }
    }

    /// The frame's data, as the `gif` crate takes it ready-made.
    pub fn finish(mut self) -> Vec<u8> {
        self.write_skipped();
        self.end_string(UNCHANGED);
        self.write(END);
        self.bytes.push(self.spare.0 as u8);
        self.bytes
    }

    fn write_skipped(&mut self) {
        while self.skipped > 0 {
            self.end_string(UNCHANGED);
            let length = self.skipped.min(self.runs.len());
            self.matched = Some(self.runs[length - 1]);
            self.skipped -= length;
        }
    }

    /// Writes the matched string. A decoder then learns that string with the `next` color after it.
    fn end_string(&mut self, next: u8) {
        let Some(code) = self.matched.take() else { return };
        self.write(code);
        if self.next_code == MAX_CODES {
            self.write(CLEAR);
            self.strings.clear();
            self.runs.truncate(1);
            self.next_code = END + 1;
            return;
        }
        if next != UNCHANGED {
            self.strings.insert((code, next), self.next_code);
        } else if self.runs.last() == Some(&code) {
            self.runs.push(self.next_code);
        }
        self.next_code += 1;
    }

    /// A code is as wide as the highest one so far.
    fn write(&mut self, code: u16) {
        let (bits, count) = &mut self.spare;
        *bits |= u32::from(code) << *count;
        *count += (self.next_code - 1).ilog2() + 1;
        while *count >= 8 {
            self.bytes.push(*bits as u8);
            (*bits, *count) = (*bits >> 8, *count - 8);
        }
    }
}

#[test]
fn any_mix_of_runs_and_colors_decodes_to_its_pixels() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..300 {
        let (mut encoder, mut pixels) = (FrameEncoder::new(), Vec::new());
        let (longest, colors) = ([2, 30, 3000][case % 3], [2, UNCHANGED][case % 2]);
        let length = random.usize(1..60_000);
        while pixels.len() < length {
            let count = random.usize(..=longest).min(length - pixels.len());
            if random.bool() {
                encoder.skip(count);
                pixels.extend(std::iter::repeat_n(UNCHANGED, count));
            } else {
                pixels.extend((0..count).map(|_| random.u8(..colors)));
                encoder.paint(&pixels[pixels.len() - count..]);
            }
        }
        let mut file = gif::Encoder::new(Vec::new(), length as u16, 1, &[0; 3 << COLOR_BITS]).unwrap();
        let frame = gif::Frame {
            width: length as u16,
            height: 1,
            buffer: encoder.finish().into(),
            ..Default::default()
        };
        file.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = file.into_inner().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.check_lzw_end_code(true);
        assert!(
            options.read_info(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer == pixels,
            "case {case}"
        );
    }
}
