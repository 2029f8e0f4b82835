//! Commands that act on one tab.

use std::path::PathBuf;

use crate::app::action::Action;
use crate::app::camera::Camera;
use crate::app::copy_request::{CopyFormat, OfferedStart};
use crate::app::editor::{Press, Tool};
use crate::app::floating::LiftedSelection;
use crate::app::lesson::{CheckResult, ClassList, ProgramOutput, RunChoice};
use crate::app::paste::{PasteMode, PendingStamp};
use crate::app::phase::Way;
use crate::app::store::RecoveryBoard;
use crate::app::tab_id::TabId;
use crate::app::text_source::TextSource;
use crate::engine::{Biosphere, Soup, Turn};
use crate::files::{FileStamp, Opened, ReadError, Reading, TypedRule};
use crate::life::{Place, Region, Rule, State, Symmetry, World};
use crate::simulation::{SegmentId, UndoStep};
use crate::study::Piece;
use crate::teaching::check::Options;

pub(crate) enum TabCommand {
    /// The user asked for an action by name. If it is enabled, it turns into other commands.
    Do(Action),
    ShowDialog(DialogKind),
    Time(TimeCommand),
    View(ViewCommand),
    Tool(ToolCommand),
    Draw(DrawCommand),
    Edit(EditCommand),
    Document(DocumentCommand),
    Open(OpenCommand),
    Clipboard(ClipboardCommand),
    Lesson(LessonCommand),
    Checker(CheckerCommand),
    SlowMotion(SlowMotionCommand),
    Census(CensusCommand),
    /// Start to read a recovery file into the tab.
    Restore(PathBuf),
    /// That file has been read.
    Restored(PathBuf, Result<Box<RecoveryBoard>, String>),
    /// Cancel the tab's latest task.
    CancelTask,
}

macro_rules! into_tab_command {
    ($($variant:ident($group:ty)),*) => {$(
        impl From<$group> for TabCommand {
            fn from(command: $group) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

into_tab_command!(
    Do(Action),
    ShowDialog(DialogKind),
    Time(TimeCommand),
    View(ViewCommand),
    Tool(ToolCommand),
    Draw(DrawCommand),
    Edit(EditCommand),
    Document(DocumentCommand),
    Open(OpenCommand),
    Clipboard(ClipboardCommand),
    Lesson(LessonCommand),
    Checker(CheckerCommand),
    SlowMotion(SlowMotionCommand),
    Census(CensusCommand)
);

/// A dialog that the user can ask for.
#[derive(Clone, Copy)]
pub(crate) enum DialogKind {
    Export,
    Fill,
    GoTo,
    Help,
    Notes,
    Palette,
    Recover,
    SetGeneration,
    Settings,
    Worksheet,
    World,
}

/// Moves the simulation to another generation.
pub(crate) enum TimeCommand {
    Step,
    Back,
    Run,
    Pause,
    GoTo(UndoStep, u64),
    /// Give up a jump, or the fetch of the previous generation.
    CancelRequest,
}

/// Moves the camera.
pub(crate) enum ViewCommand {
    Look(Camera),
    Pan {
        rows: i64,
        columns: i64,
    },
    Zoom(f64),
    Fit,
    KeepPatternInView,
    /// Move the view to the square, unless it is in view.
    ShowSquare(Place),
    /// Move the view to the region, unless it is in view and large enough to see.
    ShowRegion(Region),
}

/// Changes the tool, the cursor, the selection or the pending stamp, but not the board.
pub(crate) enum ToolCommand {
    Choose(Tool),
    Hover(Option<Place>),
    /// Put the keyboard's cursor on a square.
    PointAt(Place),
    MoveCursor {
        rows: i64,
        columns: i64,
        selecting: bool,
    },
    SelectAll,
    /// Select a region and bring it into view.
    Find(Region),
    /// Drop the selection and the keyboard's cursor.
    Deselect,
    ShrinkSelection,
    /// Move the pending stamp, or else ask for the selection to be moved.
    Nudge {
        rows: i64,
        columns: i64,
    },
    TurnStamp(Turn),
    /// The stamp that had these critters has been stepped.
    StampStepped(Biosphere, Box<PendingStamp>),
    PutStampAway,
    SetPasteMode(PasteMode),
    SetSymmetry(Symmetry),
    Compare(Option<TabId>),
    CancelDrag,
}

/// Uses the tool on the board.
pub(crate) enum DrawCommand {
    Press(Press),
    DragTo(Place),
    Release,
    /// Use the tool on the pointed square, from the keyboard.
    ApplyBrush,
}

/// Starts an edit of many squares, which ends in [`DocumentCommand::Commit`]. A string is its label for undo.
pub(crate) enum EditCommand {
    Delete(&'static str, Region),
    ChangeState(&'static str, State),
    MoveSelection {
        rows: i64,
        columns: i64,
    },
    TurnSelection(Turn),
    ClearOutside(Region),
    Invert(Region),
    /// Step the pending stamp by itself, or else the selection.
    StepAlone(Way),
    Stamp(Place),
    Fill(Region, Soup),
    SetWorld(World, Rule),
    /// Change the rule, after a question if that would lose anything.
    AskForRule(TypedRule),
    SetRule(TypedRule),
}

/// Replaces the board, after which the tab may have another document or another world.
pub(crate) enum DocumentCommand {
    Commit(Box<FinishedEdit>),
    Clear,
    /// Make the board the start, under this generation number. The string is the label for undo.
    StartHere(&'static str, u64),
    Reset,
    Undo,
    Redo,
}

/// The result of an edit, which may have been computed on another thread.
pub(crate) struct FinishedEdit {
    pub label: &'static str,
    /// The edit is dropped unless the board is still this one.
    pub from: Biosphere,
    pub to: Biosphere,
    pub selection: Option<Region>,
    /// The edit replaces the whole board, so it starts a new document.
    pub starts_document: bool,
    /// If the selection floats afterward, the parts of `from` and of `to`.
    pub lifted: Option<[LiftedSelection; 2]>,
}

/// Brings in a pattern from the library, a file or pasted text.
pub(crate) enum OpenCommand {
    OpenEntry(usize),
    StampEntry(usize),
    Load(TextSource, Reading),
    Loaded(TextSource, Box<Opened>, Option<FileStamp>),
    LoadFailed(TextSource, Box<ReadError>),
}

pub(crate) enum ClipboardCommand {
    /// Ask the system for the clipboard's text. With `opens` it becomes the document, and is not stamped.
    RequestText {
        opens: bool,
    },
    /// The clipboard's text has arrived.
    Pasted(String),
    Copy {
        format: CopyFormat,
        cuts: bool,
    },
    CopyStart(OfferedStart, CopyFormat),
    Copied {
        text: String,
        /// Sentences on what the user might not expect of the text.
        remarks: Vec<String>,
        /// For a cut, the board that was copied from and the region to delete.
        cut: Option<(Biosphere, Region)>,
    },
}

/// Starts or leaves a lesson, or goes forward or back in it.
pub(crate) enum LessonCommand {
    StartChecker,
    StartPrediction,
    StartSlowMotion,
    Leave,
    /// Go to the next generation. A prediction first reveals its answer.
    Forward,
    Backward,
}

/// Acts on the checker. It is ignored once the user has left that screen.
pub(crate) enum CheckerCommand {
    Check(ProgramOutput),
    CheckAgain,
    Checked(Box<CheckResult>),
    SetOptions(Box<Options>),
    /// Start to read the board that the checked program was given.
    LoadStart(PathBuf),
    SetStart(PathBuf, Biosphere),
    ShowGeneration(usize),
    ZoomToWrongSquares,
    /// Start to make a start, and then open it on the board under its name.
    OpenStart(OfferedStart),
    StartMade(&'static str, Biosphere),
    /// Start to grade the class in a folder.
    OpenClass(PathBuf),
    Graded(Box<ClassList>),
    ChooseRun(RunChoice),
    /// Start to write the scores and the feedback beside the class's folder.
    WriteResults,
    ResultsWritten(PathBuf),
}

/// Moves through one step in slow motion.
pub(crate) enum SlowMotionCommand {
    Play(bool),
    /// Go on by so many squares, as time passes.
    Advance(usize),
    /// Pause on the next square. After the last comes the next generation.
    Forward,
    Backward,
    /// Pause on the square with this index.
    GoTo(usize),
    SetInPlace(bool),
    /// In squares a second.
    SetPace(u32),
}

pub(crate) enum CensusCommand {
    /// Start to look for the generation in which an object of `board` formed.
    FindFormation {
        piece: Piece,
        period: u64,
        board: Biosphere,
    },
    ShowFormation {
        segment: SegmentId,
        generation: u64,
        region: Region,
    },
}
