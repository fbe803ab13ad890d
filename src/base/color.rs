//! Colours, for screens and presses.

use std::fmt;
use std::str::FromStr;

/// An sRGB colour, with the exact inks to use on a press if the author gave them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color {
    /// What screens and home printers show.
    pub rgb: [u8; 3],
    /// Cyan, magenta, yellow and black, each from 0 to 100.
    pub cmyk: Option<[u8; 4]>,
}

impl Color {
    /// Prints with the black plate alone.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Bare paper.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// A colour with no inks of its own.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self { rgb: [red, green, blue], cmyk: None }
    }

    /// This colour moved `share` (0 to 1) of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        if share <= 0.0 {
            return self;
        }
        let blend = |i: usize| (f64::from(self.rgb[i]) * (1.0 - share) + f64::from(other.rgb[i]) * share).round() as u8;
        Self::rgb(blend(0), blend(1), blend(2))
    }

    /// Relative luminance from 0 to 1, as WCAG defines it.
    pub fn luminance(self) -> f64 {
        let [red, green, blue] = self.rgb.map(|channel| match f64::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// Black or white, whichever reads better on this colour. The contrast is always above 4.5.
    pub fn ink(self) -> Self {
        if self.contrast(Self::BLACK) >= self.contrast(Self::WHITE) { Self::BLACK } else { Self::WHITE }
    }

    /// This colour, darkened or lightened just enough to have this `contrast` with `under`.
    pub fn legible(self, under: Self, contrast: f64) -> Self {
        let mut steps = (0..20).map(|step| self.mix(under.ink(), f64::from(step) / 20.0));
        steps.find(|step| step.contrast(under) >= contrast).unwrap_or(under.ink())
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Color {
    type Err = String;

    /// Reads `#b5332e`, `#b33` or a CSS name, `cmyk(10, 90, 85, 5)`, or one of each. The error is a hint.
    fn from_str(text: &str) -> Result<Self, String> {
        parse(&text.trim().to_lowercase())
            .ok_or_else(|| "write a colour as \"#b5332e\", \"seagreen\" or \"cmyk(10, 90, 85, 5)\"".to_owned())
    }
}

fn parse(text: &str) -> Option<Color> {
    let Some((screen, inks)) = text.split_once("cmyk(") else {
        return Some(Color { rgb: on_screen(text)?, cmyk: None });
    };
    let ink = |part: &str| part.trim().trim_end_matches('%').parse().ok().filter(|&ink: &u8| ink <= 100);
    let inks: Vec<u8> = inks.strip_suffix(')')?.split(',').map(ink).collect::<Option<_>>()?;
    let cmyk: [u8; 4] = inks.try_into().ok()?;
    let light = |ink: u8| (255 * u32::from(100 - ink) * u32::from(100 - cmyk[3]) / 10_000) as u8;
    let rgb = match screen.trim() {
        "" => [cmyk[0], cmyk[1], cmyk[2]].map(light),
        screen => on_screen(screen)?,
    };
    Some(Color { rgb, cmyk: Some(cmyk) })
}

fn on_screen(text: &str) -> Option<[u8; 3]> {
    if text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ') {
        let named: svgtypes::Color = text.replace(' ', "").parse().ok()?;
        return (named.alpha == u8::MAX).then_some([named.red, named.green, named.blue]);
    }
    let digits: Vec<u8> =
        text.strip_prefix('#')?.chars().map(|c| c.to_digit(16).map(|d| d as u8)).collect::<Option<_>>()?;
    match digits[..] {
        [r, g, b] => Some([r * 17, g * 17, b * 17]),
        [r, r2, g, g2, b, b2] => Some([r * 16 + r2, g * 16 + g2, b * 16 + b2]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_read_as_hex_and_as_inks() {
        assert_eq!("#B5332e".parse(), Ok(Color::rgb(0xb5, 0x33, 0x2e)));
        assert_eq!("#f00 cmyk(0, 100, 90, 0)".parse(), Ok(Color { rgb: [255, 0, 0], cmyk: Some([0, 100, 90, 0]) }));
        assert_eq!("cmyk(0,0,0,100)".parse::<Color>().unwrap().rgb, [0, 0, 0]);
        assert_eq!("Dark Sea Green".parse(), Ok(Color::rgb(0x8f, 0xbc, 0x8f)));
        for text in ["reddish", "transparent", "#12345", "cmyk(0,0,0)", "cmyk(0,0,0,101)"] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }

    #[test]
    fn every_grey_has_a_readable_ink() {
        for grey in 0..=255 {
            let ground = Color::rgb(grey, grey, grey);
            assert!(ground.contrast(ground.ink()) >= 4.5);
        }
    }
}
