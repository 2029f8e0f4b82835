use egui::{ComboBox, DragValue, Grid, Id, Ui};

use super::controls;
use crate::app::command::{Commands, EditCommand};
use crate::app::rule_editor::RuleEditor;
use crate::app::tab::Tab;
use crate::app::widgets::{drop_down, edges_choice, field, section};
use crate::engine::Biosphere;
use crate::files::TypedRule;
use crate::life::{Edges, MAX_BOARD_SIDE, Rule, Seam, SidePair, Size, World, counted};

const OTHER_EDGES: [(Edges, &str, &str); 6] = [
    (Edges::Strip, "Strip", "Two dead edges, and no end the other way"),
    (Edges::Tube, "Tube", "Two edges that touch, and no end the other way"),
    (Edges::Shifted, "Shifted torus", "Opposite sides touch, and one pair is shifted"),
    (Edges::Klein, "Klein bottle", "Opposite sides touch, and one pair is reversed"),
    (Edges::Cross, "Cross-surface", "Opposite sides touch, and both pairs are reversed"),
    (Edges::Sphere, "Sphere", "The top touches the left side, and the bottom the right side"),
];

pub(crate) struct WorldDialog {
    columns: u32,
    rows: u32,
    edges: Edges,
    seam: Seam,
    rule: Rule,
    rule_editor: RuleEditor,
    /// The board and the rule that were last compared, and what the change would lose. Finding that out
    /// visits every tile, so it is not done in each frame.
    loss: Option<(Biosphere, Rule, Option<String>)>,
}

impl WorldDialog {
    pub fn new(biosphere: &Biosphere) -> Self {
        // Coming from the open plane, suggest a board with room around the pattern.
        let roomy = |squares: u64| {
            squares.saturating_mul(2).clamp(Size::DEFAULT.columns().into(), MAX_BOARD_SIDE.into()) as u32
        };
        let (world, bounds) = (biosphere.world(), biosphere.bounds());
        Self {
            columns: world.columns().unwrap_or(roomy(bounds.map_or(0, |bounds| bounds.columns()))),
            rows: world.rows().unwrap_or(roomy(bounds.map_or(0, |bounds| bounds.rows()))),
            edges: world.edges(),
            seam: world.seam(),
            rule: biosphere.rule(),
            rule_editor: RuleEditor::default(),
            loss: None,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, tab: &Tab, commands: &mut Commands) {
        let mut typed = None;
        controls::scrolling(ui, |ui| {
            Grid::new("world").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| self.board_fields(ui));
            section(ui, "Rule");
            typed = self.rule_editor.show(
                ui,
                Id::unique("rule in the dialog"),
                self.rule,
                &tab.simulation.document().rule_folders(),
            );
        });
        if let Some(TypedRule { rule, world }) = typed {
            self.rule = rule;
            if let Some(world) = world {
                (self.edges, self.seam) = (world.edges(), world.seam());
                (self.columns, self.rows) =
                    (world.columns().unwrap_or(self.columns), world.rows().unwrap_or(self.rows));
            }
        }

        let world = self.world();
        let cut_off = tab.biosphere().cut_off_by(world);
        if cut_off > 0 {
            controls::problem(
                ui,
                format!("{} would be cut off. Undo brings them back.", counted(cut_off, "critter")),
            );
        }
        if let Some(loss) = self.loss_on(tab.biosphere()) {
            controls::problem(ui, format!("{loss} Undo takes that back."));
        }
        let label = if cut_off > 0 { "Cut off and apply" } else { "Apply" };
        // The Enter that ends the typing of a rule must not confirm a loss that has yet to be seen.
        let has_new_loss = typed.is_some() && (cut_off > 0 || self.loss_on(tab.biosphere()).is_some());
        if controls::confirm_buttons(ui, label, !self.rule_editor.has_problem() && !has_new_loss, commands) {
            commands.finish_dialog(EditCommand::SetWorld(world, self.rule));
        }
    }

    fn world(&self) -> World {
        let size = Size::new(self.columns.into(), self.rows.into()).unwrap_or(Size::DEFAULT);
        World::with_seam(size, self.edges, self.seam)
    }

    fn board_fields(&mut self, ui: &mut Ui) {
        ui.label("Edges");
        ui.horizontal(|ui| {
            edges_choice(ui, &mut self.edges);
            self.other_edges(ui);
        });
        ui.end_row();
        let (world, length) = (self.world(), |length| DragValue::new(length).range(1..=MAX_BOARD_SIDE));
        if self.edges == Edges::Sphere {
            field(ui, "Side", length(&mut self.columns));
            self.rows = self.columns;
            return;
        }
        for (label, value, has_end) in
            [("Columns", &mut self.columns, world.columns()), ("Rows", &mut self.rows, world.rows())]
        {
            if has_end.is_some() {
                field(ui, label, length(value));
            }
        }
        let (label, longest_shift) = match self.edges {
            Edges::Strip | Edges::Tube => ("Its edges", 0),
            Edges::Shifted => ("Shifted edges", MAX_BOARD_SIDE.cast_signed()),
            Edges::Klein => ("Reversed edges", 1),
            Edges::Dead | Edges::Wrap | Edges::Open | Edges::Cross | Edges::Sphere => return,
        };
        ui.label(label);
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.seam.sides, SidePair::TopAndBottom, "Top and bottom");
            ui.radio_value(&mut self.seam.sides, SidePair::LeftAndRight, "Left and right");
        });
        ui.end_row();
        if longest_shift > 0 {
            let least = if self.edges == Edges::Klein { 0 } else { -longest_shift };
            field(ui, "Shift", DragValue::new(&mut self.seam.shift).range(least..=longest_shift).speed(0.1));
        }
    }

    fn other_edges(&mut self, ui: &mut Ui) {
        let chosen =
            OTHER_EDGES.iter().find(|(edges, ..)| *edges == self.edges).map_or("Other", |(_, name, _)| name);
        let list =
            drop_down(ui, ComboBox::from_id_salt("other edges").selected_text(chosen).width(60.0), |ui| {
                for (edges, name, tooltip) in OTHER_EDGES {
                    if ui.selectable_value(&mut self.edges, edges, name).on_hover_text(tooltip).clicked() {
                        self.seam.shift = (edges == Edges::Shifted).into();
                    }
                }
            });
        list.accessible_name("Other edges");
    }

    fn loss_on(&mut self, board: &Biosphere) -> Option<&str> {
        self.loss.take_if(|(compared, rule, _)| !compared.is_clone_of(board) || *rule != self.rule);
        self.loss.get_or_insert_with(|| (board.clone(), self.rule, board.loss_under(self.rule))).2.as_deref()
    }
}
