use egui::{DragValue, Grid, Id, Ui};

use super::controls;
use crate::app::command::{Commands, EditCommand};
use crate::app::rule_editor::RuleEditor;
use crate::app::tab::Tab;
use crate::app::widgets::{edges_choice, field, section};
use crate::engine::Biosphere;
use crate::files::TypedRule;
use crate::life::{Edges, MAX_BOARD_SIDE, Rule, Size, World, counted};

pub(crate) struct WorldDialog {
    columns: u32,
    rows: u32,
    edges: Edges,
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
            rule: biosphere.rule(),
            rule_editor: RuleEditor::default(),
            loss: None,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, tab: &Tab, commands: &mut Commands) {
        Grid::new("world").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| {
            ui.label("Edges");
            edges_choice(ui, &mut self.edges);
            ui.end_row();
            if self.edges != Edges::Open {
                field(ui, "Columns", DragValue::new(&mut self.columns).range(1..=MAX_BOARD_SIDE));
                field(ui, "Rows", DragValue::new(&mut self.rows).range(1..=MAX_BOARD_SIDE));
            }
        });
        section(ui, "Rule");
        let typed = self.rule_editor.show(ui, Id::unique("rule in the dialog"), self.rule);
        if let Some(TypedRule { rule, world }) = typed {
            self.rule = rule;
            if let Some(world) = world {
                self.edges = world.edges();
                (self.columns, self.rows) =
                    world.columns().zip(world.rows()).unwrap_or((self.columns, self.rows));
            }
        }
        let world = World::board(self.columns, self.rows, self.edges).unwrap_or_default();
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

    fn loss_on(&mut self, board: &Biosphere) -> Option<&str> {
        self.loss.take_if(|(compared, rule, _)| !compared.is_clone_of(board) || *rule != self.rule);
        self.loss.get_or_insert_with(|| (board.clone(), self.rule, board.loss_under(self.rule))).2.as_deref()
    }
}
