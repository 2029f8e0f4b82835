use egui::{Button, ComboBox, DragValue, Grid, Ui, vec2};

use super::controls;
use crate::app::command::{Commands, EditCommand};
use crate::app::tab::Tab;
use crate::app::widgets::{edges_choice, field};
use crate::engine::Biosphere;
use crate::life::{Edges, LifeLike, MAX_BOARD_SIDE, Rule, Size, World, counted};

pub(crate) struct WorldDialog {
    columns: u32,
    rows: u32,
    edges: Edges,
    rule: Rule,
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
            self.rule_choice(ui);
        });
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
        if controls::confirm_buttons(ui, label, true, commands) {
            commands.finish_dialog(EditCommand::SetWorld(world, self.rule));
        }
    }

    fn loss_on(&mut self, board: &Biosphere) -> Option<&str> {
        self.loss.take_if(|(compared, rule, _)| !compared.is_clone_of(board) || *rule != self.rule);
        self.loss.get_or_insert_with(|| (board.clone(), self.rule, board.loss_under(self.rule))).2.as_deref()
    }

    fn rule_choice(&mut self, ui: &mut Ui) {
        let label = ui.label("Rule");
        let named = |rule: Rule| format!("{} ({rule})", rule.name().unwrap_or("Your own"));
        let list = ComboBox::from_id_salt("rule")
            .width(300.0)
            .height(f32::INFINITY)
            .selected_text(named(self.rule))
            .show_ui(ui, |ui| {
                // A press and release within one frame raise the dialog too, which would then cover the list.
                ui.ctx().move_to_top(ui.layer_id());
                ui.spacing_mut().item_spacing.y = 0.0;
                for (_, rule) in Rule::NAMED {
                    ui.selectable_value(&mut self.rule, rule, named(rule));
                }
            });
        list.response.labelled_by(label.id);
        ui.end_row();

        let (rule, mut stages) = self.rule.counts_and_stages();
        let birth = counts(ui, "Born with", 1, |count| rule.gives_birth(count));
        let survival = counts(ui, "Survives with", 0, |count| rule.lets_survive(count));
        let switched = LifeLike::from_fn(
            |count| rule.gives_birth(count) != (birth == Some(count)),
            |count| rule.lets_survive(count) != (survival == Some(count)),
        );
        if stages > 0 {
            field(ui, "Stages of dying", DragValue::new(&mut stages).range(1..=Rule::MAX_STAGES).speed(0.1));
        }
        self.rule = Rule::with_stages(switched, stages);
    }
}

/// A row of switches for the neighbor counts from `least` to 8. Tells which was clicked.
fn counts(ui: &mut Ui, label: &str, least: u8, is_on: impl Fn(u8) -> bool) -> Option<u8> {
    ui.label(label);
    let clicked = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut clicked = None;
        for count in 0..=8 {
            let switch = Button::new(count.to_string()).selected(is_on(count)).min_size(vec2(26.0, 24.0));
            if ui.add_enabled(count >= least, switch).accessible_name(format!("{label} {count}")).clicked() {
                clicked = Some(count);
            }
        }
        ui.weak(" neighbors");
        clicked
    });
    ui.end_row();
    clicked.inner
}
