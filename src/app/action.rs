//! The one table of actions. It feeds the menus, the toolbar, the keyboard and the help.

use egui::{Key, Modifiers};

use super::shortcut::KeyShortcut::{self, Chord, Clipboard, CtrlWith, Letter, Symbol};
use crate::life::{HigherStates, Rule, capitalized};

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
/// On macOS this is Control too, since Cmd+Tab belongs to the system.
const CONTROL: Modifiers = Modifiers::CTRL;
const CONTROL_SHIFT: Modifiers = CONTROL.plus(SHIFT);

macro_rules! actions {
    ($($name:ident: $label:literal, [$($shortcut:expr),*], $tooltip:literal;)*) => {
        /// Something that the user can ask for by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Action { $($name),* }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub const fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            pub const fn tooltip(self) -> &'static str {
                match self { $(Self::$name => $tooltip),* }
            }

            const fn usual_shortcuts(self) -> &'static [KeyShortcut] {
                match self { $(Self::$name => &[$($shortcut),*]),* }
            }
        }
    };
}

actions! {
    NewTab: "New tab", [Chord(CTRL_SHIFT, Key::T)], "Add a tab with an empty board";
    NewPlane: "New open plane", [Chord(CTRL_SHIFT, Key::N)], "Start on an empty plane that has no edges";
    Open: "Open…", [Chord(CTRL, Key::O)], "Open a pattern file";
    OpenClipboard: "Open clipboard", [Chord(CTRL_SHIFT, Key::O)], "Open the copied text as a pattern, with its board and rule";
    AddFolder: "Add folder…", [], "Put a folder of pattern files beside the library";
    RemoveFolder: "Remove folder", [], "Take the folder on view off the list; its files stay";
    Recover: "Unsaved work…", [], "Go back to boards that were edited and never saved";
    Save: "Save", [Chord(CTRL, Key::S)], "Save the board";
    SaveAs: "Save as…", [Chord(CTRL_SHIFT, Key::S)], "Save the board under another name";
    Export: "Export…", [Chord(CTRL, Key::E)], "Make a PNG picture, a GIF animation or a CSV table";
    Notes: "About this pattern…", [Chord(CTRL, Key::I)], "Show the pattern's name, author and comments";
    Settings: "Settings…", [Chord(CTRL, Key::Comma)], "Choose a light or dark theme, the font size, scrolling, the keys and the memory budget";
    CloseTab: "Close tab", [Chord(CTRL, Key::W)], "Close the tab; unsaved edits are kept under Unsaved work";
    Quit: "Quit", [Letter(Key::Q), Chord(CTRL, Key::Q)], "Quit; every tab is kept for next time";

    Undo: "Undo", [Chord(CTRL, Key::Z)], "Take back the last change";
    Redo: "Redo", [Chord(CTRL_SHIFT, Key::Z), Chord(CTRL, Key::Y)], "Make an undone change again";
    Cut: "Cut", [Clipboard(Key::X)], "Copy the selection as RLE and remove it";
    Copy: "Copy", [Clipboard(Key::C)], "Copy the selection, or the whole pattern, as RLE";
    CopyGrid: "Copy as text grid", [], "Copy the selection, or the whole board, as X and - with ! for fertile";
    CopyApgcode: "Copy as apgcode", [], "Copy the code by which Catagolue knows this still life, oscillator or spaceship";
    CopyDigits: "Copy as rows of 0 and 1", [], "Copy the selection, or the whole board, as digits with spaces between them";
    CopyCsv: "Copy as CSV", [], "Copy the selection, or the whole board, as digits with commas between them";
    CopyJson: "Copy as JSON", [], "Copy the selection, or the whole board, as a JSON list of rows";
    CopyPython: "Copy as Python list", [], "Copy the selection, or the whole board, to paste into a Python program";
    CopyJava: "Copy as Java array", [], "Copy the selection, or the whole board, to paste into a Java program";
    CopyC: "Copy as C array", [], "Copy the selection, or the whole board, to paste into a C or C++ program";
    CopyLike: "Copy like a file…", [], "Copy the selection, or the whole board, in the layout of a file that your program reads";
    Paste: "Paste", [Clipboard(Key::V)], "Paste a pattern in any format, then click to stamp it";
    Delete: "Delete", [Chord(NONE, Key::Delete)], "Remove the critters in the selection";
    SelectAll: "Select all", [Chord(CTRL, Key::A)], "Select the whole board or pattern";
    Cancel: "Cancel", [Chord(NONE, Key::Escape)], "Stop long work, put a paste away, put the selection down, or leave a screen";
    RotateRight: "Rotate clockwise", [Symbol('>')], "Turn the paste or the selection clockwise";
    RotateLeft: "Rotate counterclockwise", [Symbol('<')], "Turn the paste or the selection counterclockwise";
    FlipLeftRight: "Flip left to right", [Letter(Key::X)], "Mirror the paste or the selection left to right";
    FlipTopBottom: "Flip top to bottom", [Letter(Key::Y)], "Mirror the paste or the selection top to bottom";
    MakeFirstState: "Make regular", [], "Turn the selected critters into regular ones";
    MakeSecondState: "Make fertile", [], "Turn the selected critters into fertile ones";
    Clear: "Clear", [Chord(CTRL, Key::N)], "Empty the board and go back to generation 0";
    RandomFill: "Random fill…", [Chord(CTRL, Key::Num5)], "Fill the selection or the board at random";
    World: "Size, edges and rule…", [Chord(CTRL, Key::B)], "Resize the board, wrap it into a torus, open its edges, or change the rule";
    Rule: "Change the rule", [Chord(CTRL_SHIFT, Key::R)], "Type, paste or choose a rule while the pattern runs";

    AdvanceAlone: "Advance paste or selection", [Symbol('.'), Chord(CONTROL, Key::Space)], "Take the paste or the selection one generation forward by itself";
    RewindAlone: "Rewind paste or selection", [Symbol(',')], "Take the paste or the selection one generation back by itself";
    PasteOr: "Paste mode: or", [], "A paste adds its critters to those that are there";
    PasteCopy: "Paste mode: copy", [], "A paste replaces all that is in its rectangle";
    PasteXor: "Paste mode: xor", [], "A paste removes the critters that it lands on, and adds its others";
    LiveVerdict: "Live verdict", [Letter(Key::V)], "While a paste floats, say and show what would happen if it were put down there";
    ClearOutside: "Clear outside", [Chord(SHIFT, Key::Delete)], "Remove the critters outside the selection";
    ShrinkSelection: "Shrink selection", [], "Make the selection just large enough for its critters";
    Invert: "Invert", [], "Swap the critters and the empty squares of the selection, or of the whole board";
    DrawSymmetric: "Draw with symmetry", [], "Repeat each stroke about the middle of the selection, the board or the view";
    Compare: "Compare with another tab", [], "Mark the squares in which the tab before this one differs from it";
    SoupSearch: "Soup search", [], "Run random soups, and collect the objects that they leave";

    History: "Mark where critters lived", [], "Switch between the plain rule and its History rule, which marks every square where a critter has lived";
    FirstBrush: "Regular", [Symbol('*'), Letter(Key::R)], "Draw regular critters";
    SecondBrush: "Fertile", [Symbol('!'), Letter(Key::W)], "Draw fertile critters, which count double for births";
    Eraser: "Erase", [Letter(Key::E)], "Erase critters; the right button always does";
    Selector: "Select", [Letter(Key::S)], "Drag to select a rectangle, and drag the selection to move it";
    Hand: "Hand", [Letter(Key::H)], "Drag to move the view";
    ApplyBrush: "Apply brush", [Letter(Key::T)], "Use the brush, or stamp the paste, at the keyboard's cursor";

    Fit: "Fit", [Letter(Key::F)], "Show the whole board or pattern";
    ZoomIn: "Zoom in", [Symbol(']')], "Make the squares larger";
    ZoomOut: "Zoom out", [Symbol('[')], "Make the squares smaller";
    Follow: "Keep pattern in view", [Letter(Key::K)], "Follow the pattern as it grows or moves";
    Debug: "Debug", [Letter(Key::D)], "Show the neighbor counts, and why each critter lives or dies";
    SideBySide: "Previous and current", [Letter(Key::P)], "Show the previous generation beside the current one";
    Grid: "Grid lines", [Letter(Key::L)], "Draw lines between the squares";
    Ages: "Color by age", [], "Draw young critters lighter than old ones";
    Trails: "Fading trails", [], "Leave a fading mark where a critter died";
    NextAgeTheme: "Next color theme", [Letter(Key::A)], "Go on to the next colors for ages and trails";
    Animate: "Animate steps", [], "At low speeds, let births grow in and deaths fade out";
    Info: "What it becomes", [Letter(Key::B)], "Show what the pattern becomes, with its measurements and a map of its periods";
    Census: "Census", [Letter(Key::C)], "Name and count the objects on the board";
    Library: "Library", [Chord(CTRL, Key::L)], "Show the built-in patterns";
    SearchPatterns: "Search patterns", [Chord(CTRL, Key::F)], "Search the library or the folder on view";
    NextFolder: "Next folder", [Chord(CTRL_SHIFT, Key::L)], "Go from the library to each folder of patterns in turn";
    Timeline: "Timeline", [Chord(CTRL, Key::T)], "Show the population over time";
    TallTimeline: "Tall timeline", [Letter(Key::G)], "Open the timeline into a graph with births and deaths";
    FullScreen: "Full screen", [Chord(NONE, Key::F11)], "Show the board full screen, with the generation and large counts";
    LargerText: "Larger text", [CtrlWith(Key::Plus), CtrlWith(Key::Equals)], "Make the font and the controls larger";
    SmallerText: "Smaller text", [CtrlWith(Key::Minus)], "Make the font and the controls smaller";
    UsualText: "Usual text size", [CtrlWith(Key::Num0)], "Go back to the usual text size";

    NextTab: "Next tab", [Chord(CONTROL, Key::Tab), Chord(CTRL, Key::PageDown)], "Go to the next tab";
    PreviousTab: "Previous tab", [Chord(CONTROL_SHIFT, Key::Tab), Chord(CTRL, Key::PageUp)], "Go to the previous tab";

    Step: "Step", [Chord(NONE, Key::Enter)], "Go forward one generation";
    Run: "Run", [Chord(NONE, Key::Space)], "Run or pause";
    Back: "Back", [Chord(NONE, Key::Backspace)], "Go back one generation";
    Reset: "Reset", [Chord(CTRL, Key::R)], "Go back to the starting pattern";
    GoTo: "Go to generation…", [Chord(CTRL, Key::G)], "Jump to any generation, earlier or later";
    SetGeneration: "Set the generation…", [], "Give this generation another number, without stepping";
    MakeStart: "Make this the start", [], "Make this generation the starting pattern, to which Reset returns";
    Faster: "Faster", [Symbol('+'), Symbol('=')], "Run faster";
    Slower: "Slower", [Symbol('-')], "Run slower";
    StopWhenSettled: "Stop when empty or still", [], "Pause a run once nothing changes any more";
    StopWhenCycling: "Stop when cycling", [], "Pause a run once the pattern has repeated itself";

    SlowMotion: "Slow motion", [Letter(Key::M)], "Walk through one step square by square";
    InPlace: "Update in place", [Letter(Key::I)], "In slow motion, show what goes wrong with only one board";
    Checker: "Check my program…", [Chord(CTRL, Key::K)], "Find the first wrong square in what your Life program printed";
    GradeClass: "Grade a class…", [], "Check a folder that has a folder of outputs for each student";
    Predict: "Predict the next generation", [Chord(CTRL, Key::P)], "Mark the next generation yourself, and get a score";
    Worksheet: "Worksheet…", [], "Make a printable exercise from this board, and its answer key";
    FindCommand: "Find a command…", [Chord(CTRL_SHIFT, Key::P)], "Find any command by its name";
    Help: "Rules and keys", [Chord(NONE, Key::F1)], "Show the rules and every key";
}

impl Action {
    /// With `swapped`, Space steps and Enter runs, as in Golly.
    pub const fn shortcuts(self, swapped: bool) -> &'static [KeyShortcut] {
        match self {
            Self::Step if swapped => Self::Run.usual_shortcuts(),
            Self::Run if swapped => Self::Step.usual_shortcuts(),
            _ => self.usual_shortcuts(),
        }
    }

    /// The label and the tooltip of an action that names a state, under a rule whose states are not the
    /// regular and the fertile critter of the table.
    pub fn words_under(self, rule: Rule) -> Option<(String, String)> {
        if rule.is_life_like() {
            return None;
        }
        let [first, second] = match rule.higher_states() {
            HigherStates::Marks | HigherStates::Numbered => [rule.state_names()[0], "the brush's state"],
            _ => rule.state_names(),
        };
        let brush = |name: &str| (capitalized(name), format!("Draw critters as {name}"));
        let change = |name| (format!("Make {name}"), format!("Make the selected critters {name}"));
        match self {
            Self::CopyGrid => Some((
                self.label().to_owned(),
                "Copy the selection, or the whole board, as X and -".to_owned(),
            )),
            Self::FirstBrush => Some(brush(first)),
            Self::SecondBrush => Some(brush(second)),
            Self::MakeFirstState => Some(change(first)),
            Self::MakeSecondState => Some(change(second)),
            _ => None,
        }
    }

    /// Whether the action's key works even while a text field, a menu or a dialog has the keyboard.
    pub const fn works_anywhere(self) -> bool {
        matches!(self, Self::FullScreen | Self::LargerText | Self::SmallerText | Self::UsualText)
    }

    /// Whether the action repeats while its key is held down. A key that needs Shift, such as Plus, also seems
    /// to be held if Shift was let go first.
    pub const fn repeats(self) -> bool {
        matches!(
            self,
            Self::Step
                | Self::Back
                | Self::AdvanceAlone
                | Self::RewindAlone
                | Self::Undo
                | Self::Redo
                | Self::LargerText
                | Self::SmallerText
        )
    }
}

/// The keys and gestures that take a direction, a number or a place, with what they do.
pub(crate) const GESTURES: [(&str, &str); 13] = [
    ("Click or drag", "Place the brush's critter, or remove it if it is there"),
    ("Right button", "Erase"),
    ("Shift+drag", "Draw a straight line"),
    ("Wheel, pinch or Ctrl+scroll", "Zoom at the pointer"),
    ("Two fingers", "Pan"),
    ("Middle button", "Pan"),
    ("Arrows", "Pan"),
    ("Up and Down", "In a list of patterns, open the one before or after"),
    ("Shift+arrows", "Move the keyboard's cursor"),
    ("Ctrl+Shift+arrows", "Select from the cursor"),
    ("Alt+arrows", "Move the paste or the selection"),
    ("F10", "Go to the menus"),
    ("1 to 9", "Open a starting biosphere"),
];
