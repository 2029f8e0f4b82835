//! The controls for a rule, which its side panel and the board's dialog share.

use egui::{Button, ComboBox, DragValue, Id, Key, TextEdit, Ui, text::CCursor, text::CCursorRange, vec2};

use super::widgets::drop_down;
use crate::files::TypedRule;
use crate::life::{LifeLike, Rule, sentence};

/// The id of the side panel's text field.
pub(crate) fn panel_field_id() -> Id {
    Id::unique("rule in the side panel")
}

/// A text field for a rule, a list of named ones, and switches for the counts.
#[derive(Default)]
pub(crate) struct RuleEditor {
    text: String,
    /// Why the text that was entered is no rule.
    problem: Option<String>,
    had_focus: bool,
}

impl RuleEditor {
    pub const fn has_problem(&self) -> bool {
        self.problem.is_some()
    }

    /// Shows `rule`, and returns the one that the user chooses. Typed text counts when the field is left.
    pub fn show(&mut self, ui: &mut Ui, field: Id, rule: Rule) -> Option<TypedRule> {
        let typed = self.text_field(ui, field, rule);
        let named = named_rules(ui, rule);
        let chosen = switches(ui, named);
        if chosen == rule {
            return typed;
        }
        self.problem = None;
        Some(chosen.into())
    }

    fn text_field(&mut self, ui: &mut Ui, id: Id, rule: Rule) -> Option<TypedRule> {
        if !self.had_focus && self.problem.is_none() {
            self.text = rule.to_string();
        }
        let field = TextEdit::singleline(&mut self.text).id(id).hint_text("B36/S23, 345/2/4 or a name");
        let mut output = field.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)).show(ui);
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let had_focus = std::mem::replace(&mut self.had_focus, has_focus);
        if has_focus && !had_focus {
            // What is typed or pasted replaces the whole rule.
            output.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), output.galley.end())));
            output.state.store(ui.ctx(), id);
        }
        let response = output.response.response.accessible_name("Rule");
        let is_abandoned = ui.input(|input| input.key_pressed(Key::Escape));
        let mut typed = None;
        if response.changed() || is_abandoned {
            self.problem = None;
        }
        if had_focus && !has_focus && !is_abandoned {
            match self.text.parse() {
                Ok(parsed) => typed = Some(parsed).filter(|&parsed| parsed != TypedRule::from(rule)),
                Err(cause) => self.problem = Some(sentence(cause)),
            }
        }
        if self.problem.is_some() && response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        {
            // The user will correct the rule, and those keys must not reach the board.
            response.request_focus();
            self.had_focus = true;
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(ui.visuals().error_fg_color, problem);
        }
        typed
    }
}

fn named_rules(ui: &mut Ui, mut rule: Rule) -> Rule {
    let list = ComboBox::from_id_salt("named rules").width(ui.available_width());
    let list = drop_down(ui, list.selected_text(rule.name().unwrap_or("Your own rule")), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, named) in Rule::NAMED {
            ui.selectable_value(&mut rule, named, format!("{name} ({named})"));
        }
    });
    list.accessible_name("Named rules");
    rule
}

fn switches(ui: &mut Ui, rule: Rule) -> Rule {
    let (rule, mut stages) = rule.counts_and_stages();
    let birth = counts(ui, "Born with", 1, |count| rule.gives_birth(count));
    let survival = counts(ui, "Survives with", 0, |count| rule.lets_survive(count));
    if stages > 0 {
        ui.horizontal(|ui| {
            let label = ui.label("Stages of dying");
            let field = DragValue::new(&mut stages)
                .range(1..=Rule::MAX_STAGES)
                .speed(0.1)
                .update_while_editing(false);
            ui.add(field).labelled_by(label.id);
        });
    }
    let switched = LifeLike::from_fn(
        |count| rule.gives_birth(count) != (birth == Some(count)),
        |count| rule.lets_survive(count) != (survival == Some(count)),
    );
    Rule::with_stages(switched, stages)
}

/// A row of switches for the neighbor counts from `least` to 8. Tells which was clicked.
fn counts(ui: &mut Ui, label: &str, least: u8, is_on: impl Fn(u8) -> bool) -> Option<u8> {
    ui.label(format!("{label} so many neighbors"));
    let clicked = ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 4.0);
        let mut clicked = None;
        for count in 0..=8 {
            let switch = Button::new((egui::Atom::grow(), count.to_string(), egui::Atom::grow()))
                .gap(0.0)
                .selected(is_on(count))
                .min_size(vec2(24.0, 24.0));
            if ui.add_enabled(count >= least, switch).accessible_name(format!("{label} {count}")).clicked() {
                clicked = Some(count);
            }
        }
        clicked
    });
    clicked.inner
}
