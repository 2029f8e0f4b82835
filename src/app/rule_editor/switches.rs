//! Switches for the counts of a rule, and for the shapes that neighbors make.

use egui::{Atom, AtomExt, Button, CollapsingHeader, DragValue, Rect, RichText, Ui, Vec2, vec2};

use crate::app::theme::Palette;
use crate::life::{AnyFamily, Direction, Family, NeighborSet, Notation, Rule, ShapeRule, hensel};

/// The side of one square in the picture of a shape.
const DOT: f32 = 8.0;

/// What a click switches: births or survivals, at a count, perhaps in one shape only.
#[derive(Clone, Copy)]
struct Switch {
    is_survival: bool,
    count: u8,
    shape: Option<char>,
}

impl Switch {
    fn covers(self, is_alive: bool, live: NeighborSet) -> bool {
        (is_alive, live.len()) == (self.is_survival, self.count)
            && self.shape.is_none_or(|shape| hensel::letter_of(live) == Some(shape))
    }

    /// Whether the rule says yes to any of what it covers, and to all.
    fn is_on(self, rule: &ShapeRule) -> [bool; 2] {
        let sets = (0..=255).filter(|set| set & !rule.adjacent().0 == 0).map(NeighborSet);
        let mut outcomes = sets
            .filter(|&set| self.covers(self.is_survival, set))
            .map(|set| rule.is_alive_next(self.is_survival, set));
        [outcomes.clone().any(|lives| lives), outcomes.all(|lives| lives)]
    }

    fn name(self) -> String {
        format!("{} {}{}", label(self.is_survival), self.count, String::from_iter(self.shape))
    }
}

const fn label(is_survival: bool) -> &'static str {
    if is_survival { "Survives with" } else { "Born with" }
}

/// Returns the rule as the user leaves it, or `None` for one that is not spelled with counts. `detailed` is the
/// count whose shapes are on view.
pub(super) fn show(ui: &mut Ui, rule: Rule, detailed: &mut u8) -> Option<Rule> {
    let base = rule.base().filter(|base| base.notation() == Notation::Counts)?;
    let mut clicked = counts(ui, &base, false).or(counts(ui, &base, true));
    let mut rule = stages(ui, rule);
    if base.adjacent() == NeighborSet::MOORE {
        // It opens by itself for a rule that has letters, and then stays open as they come and go.
        let (id, has_letters) = (ui.scope_id().with("has letters"), base.life_like().is_none());
        let had_letters =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), has_letters));
        CollapsingHeader::new("Shapes").open((has_letters && !had_letters).then_some(true)).show_unindented(
            ui,
            |ui| {
                clicked = clicked.or(shapes(ui, &base, detailed));
            },
        );
    }
    if let Some(switch) = clicked {
        let [_, was_on] = switch.is_on(&base);
        let switched = ShapeRule::new(Notation::Counts, base.adjacent(), &|is_alive, live| {
            if switch.covers(is_alive, live) { !was_on } else { base.is_alive_next(is_alive, live) }
        });
        rule = rule.with_base(switched).unwrap_or(rule);
    }
    Some(rule)
}

fn stages(ui: &mut Ui, rule: Rule) -> Rule {
    let AnyFamily::Generations(generations) = rule.by_family() else { return rule };
    let mut stages = generations.last_state.0 - 1;
    ui.horizontal(|ui| {
        let label = ui.label("Stages of dying");
        let field =
            DragValue::new(&mut stages).range(1..=Rule::MAX_STAGES).speed(0.1).update_while_editing(false);
        ui.add(field).labelled_by(label.id);
    });
    Rule::with_stages(generations.base, stages).unwrap_or(rule)
}

fn digit_button(text: impl Into<RichText>, is_on: bool) -> Button<'static> {
    Button::new((Atom::grow(), text.into(), Atom::grow())).gap(0.0).selected(is_on).min_size(vec2(24.0, 24.0))
}

/// A row with a switch for each count. One that holds for some shapes only is underlined. B0 must be typed, since
/// it would turn the whole picture over.
fn counts(ui: &mut Ui, rule: &ShapeRule, is_survival: bool) -> Option<Switch> {
    ui.label(format!("{} so many neighbors", label(is_survival)));
    let row = ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 4.0);
        let switches = (0..=rule.adjacent().len()).map(|count| Switch { is_survival, count, shape: None });
        switches.fold(None, |clicked, switch| {
            let ([any, all], text) = (switch.is_on(rule), RichText::new(switch.count.to_string()));
            let button = digit_button(if any && !all { text.underline() } else { text }, any);
            let response =
                ui.add_enabled(is_survival || switch.count > 0 || any, button).accessible_name(switch.name());
            clicked.or(response.clicked().then_some(switch))
        })
    });
    row.inner
}

fn shapes(ui: &mut Ui, rule: &ShapeRule, detailed: &mut u8) -> Option<Switch> {
    (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(2.0, 4.0), vec2(4.0, 3.0));
    ui.horizontal(|ui| {
        ui.label("Count ");
        for count in 1..8 {
            if ui
                .add(digit_button(count.to_string(), count == *detailed))
                .accessible_name(format!("Shapes of {count}"))
                .clicked()
            {
                *detailed = count;
            }
        }
    });
    let mut clicked = None;
    for is_survival in [false, true] {
        ui.label(format!("{} {detailed} in these shapes", label(is_survival)));
        ui.horizontal_wrapped(|ui| {
            for (letter, example) in hensel::shapes_of(*detailed) {
                let switch = Switch { is_survival, count: *detailed, shape: Some(letter) };
                let (room, [is_on, _]) =
                    (Atom::default().atom_size(Vec2::splat(3.0 * DOT)), switch.is_on(rule));
                let button = Button::new((room, RichText::new(letter).monospace())).gap(3.0).selected(is_on);
                let response = ui.add(button).accessible_name(switch.name());
                picture(
                    ui,
                    response.rect.left_center() + vec2(4.0 + 1.5 * DOT, 0.0),
                    example,
                    is_survival,
                    is_on,
                );
                clicked = clicked.or(response.clicked().then_some(switch));
            }
        });
    }
    clicked
}

fn picture(ui: &Ui, center: egui::Pos2, live: NeighborSet, is_survival: bool, is_on: bool) {
    let palette = Palette::of(ui);
    for way in Direction::within(1) {
        let color = match way {
            Direction::HERE if is_survival => palette.weak_text,
            _ if !live.ways().any(|neighbor| neighbor == way) => palette.board,
            _ if is_on => palette.blue,
            _ => palette.faint_text,
        };
        let side = if way == Direction::HERE && is_survival { DOT - 4.0 } else { DOT - 1.0 };
        let dot = Rect::from_center_size(
            center + vec2(way.columns as f32, way.rows as f32) * DOT,
            Vec2::splat(side),
        );
        ui.painter().rect_filled(dot, 1.0, color);
    }
}
