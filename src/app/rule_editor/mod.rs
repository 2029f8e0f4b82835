//! The controls for a rule, which its side panel and the board's dialog share.

mod description;
mod switches;

use egui::{
    ComboBox, Id, Key, PopupCloseBehavior, RichText, ScrollArea, TextEdit, Ui, text::CCursor,
    text::CCursorRange, vec2,
};

pub(crate) use description::description;

use crate::app::widgets::{drop_down, has_words};
use crate::files::{RuleFolders, TypedRule};
use crate::life::{Rule, sentence};

const LIST_HEIGHT: f32 = 300.0;

/// The id of the side panel's text field.
pub(crate) fn panel_field_id() -> Id {
    Id::unique("rule in the side panel")
}

/// A text field for a rule, a list of named ones, and switches for the counts and the shapes.
pub(crate) struct RuleEditor {
    text: String,
    /// Why the text that was entered is no rule.
    problem: Option<String>,
    had_focus: bool,
    /// What the list of named rules is searched for.
    search: String,
    /// The count whose shapes are on view.
    detailed_count: u8,
}

impl Default for RuleEditor {
    fn default() -> Self {
        Self {
            text: String::new(),
            problem: None,
            had_focus: false,
            search: String::new(),
            detailed_count: 3,
        }
    }
}

impl RuleEditor {
    pub const fn has_problem(&self) -> bool {
        self.problem.is_some()
    }

    /// Shows `rule`, and returns the one that the user chooses. Typed text counts when the field is left.
    pub fn show(&mut self, ui: &mut Ui, field: Id, rule: Rule, folders: &RuleFolders) -> Option<TypedRule> {
        let typed = self.text_field(ui, field, rule, folders);
        let named = self.named_rules(ui, rule);
        let chosen = switches::show(ui, named, &mut self.detailed_count).unwrap_or_else(|| {
            for (term, meaning) in description(named) {
                ui.label(RichText::new(format!("{term}: {meaning}")).size(13.0));
            }
            named
        });
        if chosen == rule {
            return typed;
        }
        self.problem = None;
        Some(chosen.into())
    }

    fn named_rules(&mut self, ui: &mut Ui, mut rule: Rule) -> Rule {
        let name = rule.name().unwrap_or("Your own rule");
        let list = ComboBox::from_id_salt("named rules")
            .width(ui.available_width())
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let mut is_open = false;
        let list = drop_down(ui, list.selected_text(name), |ui| {
            is_open = true;
            let field = ui
                .add(
                    TextEdit::singleline(&mut self.search)
                        .hint_text("Search")
                        .desired_width(ui.available_width()),
                )
                .accessible_name("Search rules");
            let mut takes_first = field.lost_focus()
                && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical()
                .max_height(LIST_HEIGHT)
                .min_scrolled_height(LIST_HEIGHT)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    for &(name, named) in Rule::well_known() {
                        let line = if named.to_string() == name {
                            name.to_owned()
                        } else {
                            format!("{name} ({named})")
                        };
                        if has_words(&line, &self.search)
                            && (ui.selectable_label(named == rule, line).clicked()
                                | std::mem::take(&mut takes_first))
                        {
                            rule = named;
                            ui.close();
                        }
                    }
                });
        });
        list.accessible_name("Named rules");
        if !is_open {
            self.search.clear();
        }
        rule
    }

    fn text_field(&mut self, ui: &mut Ui, id: Id, rule: Rule, folders: &RuleFolders) -> Option<TypedRule> {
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
        // A rule that came within a pattern could not be found again by its name.
        if had_focus && !has_focus && !is_abandoned && self.text != rule.to_string() {
            match folders.typed(&self.text) {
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
