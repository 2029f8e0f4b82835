//! Every color of the window, for the light and the dark theme.

use egui::{Color32, Context, FontId, Stroke, TextStyle, Theme, Ui, Visuals, vec2};

use crate::life::{Fate, Rule, State, StateColor, StateStyle};

pub(crate) const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// How a state is drawn in one theme.
#[derive(Clone, Copy)]
pub(crate) struct StateLook {
    pub symbol: char,
    pub fill: Color32,
    /// For the symbol or a digit on top of the fill.
    pub ink: Color32,
}

#[derive(PartialEq)]
pub(crate) struct Palette {
    pub text: Color32,
    pub weak_text: Color32,
    /// The quietest text that can still be read on the board.
    pub faint_text: Color32,
    pub panel: Color32,
    pub button: Color32,
    pub hovered_button: Color32,
    pub selected: Color32,
    pub line: Color32,
    pub accent: Color32,
    /// Around the board.
    pub backdrop: Color32,
    pub board: Color32,
    pub grid: Color32,
    /// For every tenth line.
    pub major_grid: Color32,
    pub blue: Color32,
    orange: Color32,
    /// The first and the last stage of [`StateColor::Fading`].
    fading: [Color32; 2],
    /// Blue and orange at full contrast, for critters that are only a pixel or two wide.
    strong: [Color32; 2],
    pub is_dark: bool,
    /// For text on top of blue.
    pub on_blue: Color32,
    on_orange: Color32,
    /// Orange that can be read on the board.
    pub orange_text: Color32,
    pub born: Color32,
    pub dies: Color32,
    /// For counts of 0 to 8 and more, where squares are too small for digits.
    pub counts: [Color32; 9],
}

const LIGHT: Palette = Palette {
    text: rgb(0x1b2028),
    weak_text: rgb(0x555e6b),
    faint_text: rgb(0x707784),
    panel: rgb(0xf7f8fa),
    button: rgb(0xe5e8ed),
    hovered_button: rgb(0xd6dbe3),
    selected: rgb(0xc9e2f5),
    line: rgb(0xd0d5dd),
    accent: rgb(0x005a8e),
    backdrop: rgb(0xebeef2),
    board: rgb(0xffffff),
    grid: rgb(0xdadfe6),
    major_grid: rgb(0xa4adba),
    blue: rgb(0x0072b2),
    orange: rgb(0xe69f00),
    fading: [rgb(0xad76d1), rgb(0xdac0ec)],
    strong: [rgb(0x001a2e), rgb(0xb35c00)],
    is_dark: false,
    on_blue: rgb(0xffffff),
    on_orange: rgb(0x1b1400),
    orange_text: rgb(0x8f5600),
    born: rgb(0x00734f),
    dies: rgb(0xb81d45),
    counts: [
        rgb(0xffffff),
        rgb(0xdbe7f3),
        rgb(0x8fc1e3),
        rgb(0x1b9e77),
        rgb(0xf0c24b),
        rgb(0xe8833a),
        rgb(0xcf4446),
        rgb(0x8c2981),
        rgb(0x2d1160),
    ],
};

const DARK: Palette = Palette {
    text: rgb(0xe8ebf0),
    weak_text: rgb(0xafb7c4),
    faint_text: rgb(0x78808d),
    panel: rgb(0x21252c),
    button: rgb(0x323842),
    hovered_button: rgb(0x3f4652),
    selected: rgb(0x1f4a69),
    line: rgb(0x3a414c),
    accent: rgb(0x9bd3f5),
    backdrop: rgb(0x1a1d23),
    board: rgb(0x101217),
    grid: rgb(0x2c313a),
    major_grid: rgb(0x4d5563),
    blue: rgb(0x56b4e9),
    orange: rgb(0xe69f00),
    fading: [rgb(0x8455ad), rgb(0x422e60)],
    strong: [rgb(0xf2faff), rgb(0xffc247)],
    is_dark: true,
    on_blue: rgb(0x06141d),
    on_orange: rgb(0x1b1400),
    orange_text: rgb(0xf2b632),
    born: rgb(0x4fd6a0),
    dies: rgb(0xff8098),
    counts: [
        rgb(0x101217),
        rgb(0x223349),
        rgb(0x35688f),
        rgb(0x3fcf9a),
        rgb(0xf0c24b),
        rgb(0xe8833a),
        rgb(0xe0555a),
        rgb(0xd07bd0),
        rgb(0xffffff),
    ],
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub fn fill(&self, color: StateColor) -> Color32 {
        match color {
            StateColor::Blue => self.blue,
            StateColor::Orange => self.orange,
            StateColor::Fading(share) => self.fading[0].lerp_to_gamma(self.fading[1], share),
            StateColor::Own(own) => {
                let [red, green, blue] = own.on([self.board.r(), self.board.g(), self.board.b()]);
                Color32::from_rgb(red, green, blue)
            }
        }
    }

    /// For a symbol or a digit on top of that fill.
    pub fn ink(&self, color: StateColor) -> Color32 {
        match color {
            StateColor::Blue => self.on_blue,
            StateColor::Orange => self.on_orange,
            StateColor::Fading(_) => self.text,
            StateColor::Own(_) => Self::ink_on(self.fill(color)),
        }
    }

    pub fn look(&self, rule: Rule, state: State) -> StateLook {
        let StateStyle { symbol, color, .. } = rule.style(state);
        StateLook { symbol, fill: self.fill(color), ink: self.ink(color) }
    }

    /// The look of every state of `rule`, by its number. The empty state has none.
    pub fn looks(&self, rule: Rule) -> Vec<Option<StateLook>> {
        [None].into_iter().chain(rule.states().map(|state| Some(self.look(rule, state)))).collect()
    }

    /// The color of a dot that is a pixel or two wide. It has full contrast, so that a lone glider shows. As
    /// `crowding` goes to 1 it turns to the usual fill, so that dense parts keep their shape.
    pub fn dot(&self, color: StateColor, crowding: f32) -> Color32 {
        let strong = match color {
            StateColor::Blue => self.strong[0],
            StateColor::Orange => self.strong[1],
            StateColor::Fading(_) | StateColor::Own(_) => self.fill(color),
        };
        strong.lerp_to_gamma(self.fill(color), crowding)
    }

    /// The color that marks a coming birth, death or other change.
    pub const fn change(&self, fate: Fate) -> Color32 {
        match fate {
            Fate::Born => self.born,
            Fate::Changes => self.text,
            _ => self.dies,
        }
    }

    /// What covers the squares that slow motion has yet to write.
    pub fn unwritten(&self) -> Color32 {
        self.faint_text.gamma_multiply(0.25)
    }

    /// The ink that is easiest to read on any `fill`.
    pub fn ink_on(fill: Color32) -> Color32 {
        if luminance(fill) > 0.18 { Color32::BLACK } else { Color32::WHITE }
    }

    /// The color of a square that is too small for its count. A square that has no count is gray.
    pub fn count(&self, count: Option<i32>) -> Color32 {
        count.map_or(self.faint_text, |count| self.counts[(count.max(0) as usize).min(self.counts.len() - 1)])
    }

    fn apply(&self, visuals: &mut Visuals) {
        (visuals.panel_fill, visuals.window_fill) = (self.panel, self.panel);
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (self.board, self.backdrop);
        (visuals.warn_fg_color, visuals.error_fg_color) = (self.orange_text, self.dies);
        visuals.weak_text_color = Some(self.weak_text);
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.selection.bg_fill = self.selected;
        visuals.selection.stroke = Stroke::new(1.0, self.accent);
        visuals.slider_trailing_fill = true;
        // The default for a light theme leaves this thin font too pale.
        if !visuals.dark_mode {
            visuals.text_options.color_transfer_function =
                egui::epaint::FontColorTransferFunction::Gamma(0.7);
        }
        let widgets = &mut visuals.widgets;
        for (widget, fill, outline) in [
            (&mut widgets.noninteractive, self.panel, self.line),
            (&mut widgets.inactive, self.button, self.line),
            (&mut widgets.hovered, self.hovered_button, self.weak_text),
            (&mut widgets.active, self.hovered_button, self.accent),
            (&mut widgets.open, self.hovered_button, self.line),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            widget.bg_stroke = Stroke::new(1.0, outline);
            widget.fg_stroke.color = self.text;
            widget.corner_radius = 5.into();
            widget.expansion = 0.0;
        }
    }
}

fn luminance(color: Color32) -> f32 {
    let color = egui::Rgba::from(color);
    0.2126 * color.r() + 0.7152 * color.g() + 0.0722 * color.b()
}

pub(crate) fn install(ctx: &Context) {
    for (theme, palette) in [(Theme::Light, &LIGHT), (Theme::Dark, &DARK)] {
        ctx.style_mut_of(theme, |style| {
            palette.apply(&mut style.visuals);
            style.spacing.button_padding = vec2(8.0, 4.0);
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.interact_size.y = 24.0;
            style.interaction.selectable_labels = false;
            for (text, size) in [
                (TextStyle::Small, 12.0),
                (TextStyle::Body, 14.0),
                (TextStyle::Button, 14.0),
                (TextStyle::Heading, 18.0),
            ] {
                style.text_styles.insert(text, FontId::proportional(size));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b].map(|color| luminance(color) + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn a_lone_regular_dot_has_nearly_the_contrast_of_black_on_white() {
        for palette in [&LIGHT, &DARK] {
            assert!(contrast(palette.dot(StateColor::Blue, 0.0), palette.board) > 17.0);
        }
    }

    #[test]
    fn all_text_has_wcag_aa_contrast() {
        for p in [&LIGHT, &DARK] {
            let mut pairs = vec![(p.faint_text, p.board)];
            for rule in ["Life", "23/3/256", "LifeSuper", "WireWorld"].map(|rule| rule.parse().unwrap()) {
                pairs.extend(p.looks(rule).into_iter().flatten().map(|look| (look.ink, look.fill)));
            }
            for text in [p.text, p.weak_text, p.accent, p.orange_text, p.born, p.dies] {
                pairs.extend([p.panel, p.backdrop, p.board].map(|ground| (text, ground)));
            }
            for text in [p.text, p.accent] {
                pairs.extend([p.button, p.hovered_button, p.selected].map(|ground| (text, ground)));
            }
            pairs.extend([(p.weak_text, p.button), (p.weak_text, p.hovered_button)]);
            for (text, ground) in pairs {
                assert!(contrast(text, ground) >= 4.5, "{text:?} on {ground:?}: {}", contrast(text, ground));
            }
        }
    }
}
