//! What the window's own thread costs while a 4096x4096 soup runs flat out at 1080p, and how fast it answers;
//! and what it costs while a soup is animated, or a large folder is looked through; and how soon the live
//! verdict follows a nudge.
//!
//! Frames are driven as eframe drives them, 60 a second and up to finished meshes and textures, but
//! nothing is rasterized.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use biosphere::internal::{App, Launch};
use egui::{
    Context, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, RawInput, Rect, TouchPhase, pos2, vec2,
};
use serde_json::json;

type Outcome<T> = Result<T, Box<dyn Error>>;

const FRAME: Duration = Duration::from_micros(16_667);
const RUN: Duration = Duration::from_secs(10);
/// At least this many are timed for each row, unless it is of a single run.
const FRAMES: usize = 1000;
/// Not long after this, a Life soup cycles and `run` skips to its goal, so it has no rate to compare.
const LIFE_SETTLES: u64 = 10_000;
const SIDE: usize = 4096;
const GOLLY_LIFE: &str = "/usr/share/golly/Patterns/Life";
const LONG_RUN: &str = "/usr/share/golly/Patterns/HashLife/unlimited-novelty.mc";
const HUGE: &str = "/usr/share/golly/Patterns/HashLife/metapixel-p216-gun.mc.gz";

struct HeadlessWindow {
    ctx: Context,
    app: App,
    started: Instant,
    /// Whether the last frame gave a screen reader a finished verdict.
    has_verdict: bool,
    _storage: tempfile::TempDir,
}

impl HeadlessWindow {
    fn flat_out(file: &Path) -> Outcome<Self> {
        Self::with_settings(file, json!({"version": 1, "generations_a_second": null}))
    }

    fn with_settings(file: &Path, settings: serde_json::Value) -> Outcome<Self> {
        let storage = tempfile::tempdir()?;
        std::fs::write(storage.path().join("settings.json"), settings.to_string())?;
        let ctx = Context::default();
        let launch =
            Launch { file: Some(file.into()), storage: Some(storage.path().into()), native_dialogs: false };
        let mut window = Self {
            app: App::new(&ctx, launch),
            ctx,
            started: Instant::now(),
            has_verdict: false,
            _storage: storage,
        };
        while window.app.biosphere().population().total() == 0 {
            window.frame(Vec::new());
        }
        Ok(window)
    }

    /// Gives the time that the frame took, and sleeps for the rest of it.
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let started = Instant::now();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Default::default(), vec2(1920.0, 1080.0))),
            time: Some(self.started.elapsed().as_secs_f64()),
            max_texture_side: Some(8192),
            events,
            ..Default::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.app.run_frame(ui));
        output.textures_delta.clear();
        let mut nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
        self.has_verdict =
            nodes.any(|(_, node)| node.value().is_some_and(|text| text.starts_with("Verdict: ")));
        drop(std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point)));
        let took = started.elapsed();
        std::thread::sleep(FRAME.saturating_sub(took));
        took
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
    }

    /// The frame times of a run that ends at a generation or after [`RUN`], and its generations a second.
    fn run(&mut self, until: u64) -> (Vec<Duration>, f64) {
        let (started, first) = (Instant::now(), self.app.biosphere().generation());
        self.press(Key::Space, Modifiers::NONE);
        let mut times = Vec::new();
        while started.elapsed() < RUN && self.app.biosphere().generation() < until {
            times.push(self.frame(Vec::new()));
        }

        (times, (self.app.biosphere().generation() - first) as f64 / started.elapsed().as_secs_f64())
    }

    /// From an edit in mid-run until the edited board has been stepped, which the stepping thread can
    /// only do once it has let go of the run. Pause and Cancel show in the very frame of the key.
    fn time_to_take_an_edit(&mut self) -> Duration {
        let started = Instant::now();
        self.press(Key::N, Modifiers::COMMAND);
        self.press(Key::Enter, Modifiers::NONE);
        while self.app.biosphere().generation() != 1 {
            self.frame(Vec::new());
        }
        started.elapsed()
    }
}

fn soup(rule: &str) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = format!("x = {SIDE}, y = {SIDE}, rule = {rule}:T{SIDE},{SIDE}\n");
    for _ in 0..SIDE {
        text.extend((0..SIDE).map(|_| if random.f32() < 0.35 { 'o' } else { 'b' }));
        text.push_str("$\n");
    }
    text + "!"
}

/// Generations a second of `biosphere run` on one thread, without its loading.
fn headless_rate(file: &Path, generations: u64) -> Outcome<f64> {
    let seconds = |generations: u64| -> Outcome<f64> {
        let started = Instant::now();
        let mut run = Command::new(env!("CARGO_BIN_EXE_biosphere"));
        run.arg("run").arg(file).args(["--to", "summary", "--threads", "1", "-g", &generations.to_string()]);
        let succeeded = run.stdout(Stdio::null()).status()?.success();
        if succeeded { Ok(started.elapsed().as_secs_f64()) } else { Err("biosphere run failed".into()) }
    };
    Ok(generations as f64 / (seconds(generations)? - seconds(0)?))
}

/// Runs first, so that the process's peak memory is its own.
fn open_and_draw() -> Outcome<()> {
    let started = Instant::now();
    HeadlessWindow::flat_out(HUGE.as_ref())?.frame(Vec::new());
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    let (milliseconds, megabytes) = (started.elapsed().as_millis(), peak.ok_or("no peak memory")? / 1000);
    println!("metapixel-p216-gun opens and is drawn in {milliseconds} ms and {megabytes} MB\n");
    Ok(())
}

/// The median and the 99th percentile, as two cells of a table.
fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort();
    let [median, worst] = [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
    format!("{median:.1} ms | {worst:.1} ms")
}

/// Frame times while a soup that fills the view is animated, and while a large folder is looked through.
fn at_low_speeds(folder: &Path) -> Outcome<()> {
    println!("| At low speeds | Median frame | 99th percentile |\n| --- | --- | --- |");
    let file = folder.join("soup.rle");
    std::fs::write(&file, soup("B3/S23"))?;
    for (zooms, debug, view) in [
        (5, false, "7-pixel squares"),
        (7, false, "28-pixel squares"),
        (7, true, "28-pixel squares and Debug"),
    ] {
        let mut window = HeadlessWindow::with_settings(&file, json!({"version": 1, "debug": debug}))?;
        window.frame(vec![Event::Text("]".into()); zooms]);
        println!("| A soup animated at 5 a second, {view} | {} |", percentiles(window.run(u64::MAX).0));
    }

    let Ok(golly) = std::fs::read_dir(GOLLY_LIFE) else { return Ok(()) };
    let subfolders = golly.flatten().filter_map(|entry| std::fs::read_dir(entry.path()).ok());
    let samples: Vec<_> = subfolders
        .flatten()
        .flatten()
        .filter(|entry| entry.path().extension().is_some_and(|found| found == "rle"))
        .collect();
    let many = folder.join("many");
    std::fs::create_dir(&many)?;
    for (number, sample) in samples.iter().cycle().take(5000).enumerate() {
        std::fs::copy(sample.path(), many.join(format!("{number}-{}", sample.file_name().display())))?;
    }
    let mut window =
        HeadlessWindow::with_settings(&samples[0].path(), json!({"version": 1, "folders": [many]}))?;
    window.press(Key::L, Modifiers::COMMAND | Modifiers::SHIFT);
    let (unit, phase, source, modifiers) =
        (MouseWheelUnit::Point, TouchPhase::Move, MouseWheelSource::Unknown, Modifiers::NONE);
    let scroll = [
        Event::PointerMoved(pos2(100.0, 500.0)),
        Event::MouseWheel { unit, delta: vec2(0.0, -200.0), phase, source, modifiers },
    ];
    println!(
        "| Scrolling through 5,000 files | {} |",
        percentiles((0..FRAMES).map(|_| window.frame(scroll.to_vec())).collect())
    );
    let down = [true, false].map(|pressed| Event::Key {
        key: Key::ArrowDown,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    });
    let times =
        (0..FRAMES).map(|frame| window.frame(if frame % 2 == 0 { down.to_vec() } else { Vec::new() }));
    println!("| Opening 30 of them a second with Down | {} |\n", percentiles(times.collect()));
    Ok(())
}

/// From each key to the end of the frame that shows its verdict, as a paste crosses 24 lanes in 4 phases.
fn live_verdicts() -> Outcome<()> {
    println!("| A nudge until its verdict | Median | 99th percentile |\n| --- | --- | --- |");
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("patterns");
    for (name, board, paste, [down, right]) in [
        ("A glider at a glider", "spaceships/glider.rle", "3o$o$bo!", [12, 0]),
        ("A glider at an R-pentomino", "methuselahs/r-pentomino.rle", "3o$o$bo!", [12, 0]),
        ("An eater in the Gosper gun's stream", "guns/gosper-glider-gun.rle", "2o$obo$2bo$2b2o!", [20, 12]),
    ] {
        let mut window = HeadlessWindow::flat_out(&library.join(board))?;
        window.ctx.enable_accesskit();
        // A paste floats in the middle of the view until the pointer comes.
        window.frame(vec![Event::Paste(format!("x = 4, y = 4\n{paste}"))]);
        (0..10).for_each(|_| _ = window.frame(Vec::new()));
        (0..down).for_each(|_| window.press(Key::ArrowDown, Modifiers::ALT));
        (0..right).for_each(|_| window.press(Key::ArrowRight, Modifiers::ALT));
        let mut times = Vec::new();
        for step in 0..24 * 4 {
            let started = Instant::now();
            match step % 4 {
                0 => window.press(Key::ArrowRight, Modifiers::ALT),
                _ => _ = window.frame(vec![Event::Text(".".into())]),
            }
            // The frame of the key may still show the verdict before it.
            window.has_verdict = false;
            while !window.has_verdict {
                window.frame(Vec::new());
            }
            times.push(started.elapsed());
        }
        println!("| {name} | {} |", percentiles(times));
    }
    println!();
    Ok(())
}

/// How long blinkers and blocks take to run a billion generations flat out, with "stop when still" on and off.
fn settled_run(folder: &Path) -> Outcome<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = format!("x = {SIDE}, y = {SIDE}, rule = B3/S23:T{SIDE},{SIDE}\n");
    for _ in 0..SIDE / 8 {
        let objects: Vec<_> =
            (0..SIDE / 8).map(|_| [["3o5b", "8b"], ["2o6b"; 2], ["8b"; 2]][random.usize(..3)]).collect();
        for (row, end) in ["$\n", "7$\n"].into_iter().enumerate() {
            text.extend(objects.iter().map(|object| object[row]).chain([end]));
        }
    }
    let file = folder.join("ash.rle");
    std::fs::write(&file, text + "!")?;
    for stop in [true, false] {
        let settings = json!({"version": 1, "generations_a_second": null, "stop_when_settled": stop});
        let (times, _) = HeadlessWindow::with_settings(&file, settings)?.run(1 << 30);
        println!(
            "Blinkers and blocks reach generation 2^30 in {} frames; stop when still: {stop}\n",
            times.len()
        );
    }
    Ok(())
}

fn main() -> Outcome<()> {
    if Path::new(HUGE).exists() {
        open_and_draw()?;
    }
    live_verdicts()?;
    let folder = tempfile::tempdir()?;
    settled_run(folder.path())?;
    at_low_speeds(folder.path())?;
    let mut table =
        "| Flat out | Median frame | 99th percentile | Rate, of one headless thread | Edit to next step |\n"
            .to_owned();
    table += "| --- | --- | --- | --- | --- |\n";
    let mut row = |name: &str, times, share: String, answer: Duration| {
        writeln!(table, "| {name} | {} | {share} | {} ms |", percentiles(times), answer.as_millis())
    };
    for (rule, zooms, view) in [
        ("B3/S23", 0, "whole"),
        ("B34/S34", 0, "whole"),
        ("B34/S34", 2, "2x2 squares a pixel"),
        ("B34/S34", 3, "a square a pixel"),
    ] {
        let file = folder.path().join("soup.rle");
        std::fs::write(&file, soup(rule))?;
        let (mut times, mut shares, mut answer) = (Vec::new(), Vec::new(), Duration::ZERO);
        // A Life soup settles in about a second, which is too short to measure once.
        while times.len() < FRAMES {
            let mut window = HeadlessWindow::flat_out(&file)?;
            window.frame(vec![Event::Text("]".into()); zooms]);
            let (frames, rate) = window.run(if rule == "B3/S23" { LIFE_SETTLES } else { u64::MAX });
            let reached = window.app.biosphere().generation();
            times.extend(frames);
            answer = answer.max(window.time_to_take_an_edit());
            drop(window);
            shares.push(rate / headless_rate(&file, reached)?);
        }
        let share = format!("{:.0}%", 100.0 * shares.iter().sum::<f64>() / shares.len() as f64);
        row(&format!("{rule} soup, {view}"), times, share, answer)?;
    }
    if Path::new(LONG_RUN).exists() {
        let mut window = HeadlessWindow::flat_out(LONG_RUN.as_ref())?;
        let (times, _) = window.run(u64::MAX);
        row("`unlimited-novelty.mc`, on HashLife", times, "-".into(), window.time_to_take_an_edit())?;
    }
    print!("{table}");
    Ok(())
}
