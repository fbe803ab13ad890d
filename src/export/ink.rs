//! Screen colours as a press's four inks, through an ICC profile.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use moxcms::{
    ColorProfile, DataColorSpace, Layout, ProfileClass, ProfileText, Transform8BitExecutor, TransformOptions,
};

use crate::base::{Color, Diagnostic};

/// Cyan, magenta, yellow and black, each from 0 to 1.
pub type Cmyk = [f32; 4];

/// Black ink alone.
pub const BLACK: Cmyk = [0.0, 0.0, 0.0, 1.0];

/// A printing condition.
pub struct Inks {
    /// The ICC profile's file.
    pub icc: Arc<[u8]>,
    /// What the profile calls itself.
    pub description: String,
    transform: Arc<Transform8BitExecutor>,
    /// The most ink at one point, where a solid plate is 255.
    limit: u32,
    known: Mutex<HashMap<[u8; 3], Cmyk>>,
}

impl Inks {
    /// Reads the profile in the file called `name`. Conversions use at most `limit` per cent of ink.
    pub fn new(name: &str, icc: Arc<[u8]>, limit: u32) -> Result<Self, Diagnostic> {
        let unusable = |why: &str| {
            Diagnostic::usage(format!("`{name}` {why}"))
                .with_hint("ask the printer for their CMYK output profile (.icc)")
        };
        let profile = ColorProfile::new_from_slice(&icc).map_err(|_| unusable("is not an ICC profile"))?;
        if profile.color_space != DataColorSpace::Cmyk || profile.profile_class != ProfileClass::OutputDevice {
            return Err(unusable("does not describe a CMYK press"));
        }
        let transform = ColorProfile::new_srgb()
            .create_transform_8bit(Layout::Rgb, &profile, Layout::Rgba, TransformOptions::default())
            .map_err(|error| unusable(&format!("cannot convert from sRGB: {error}")))?;
        let description = match profile.description {
            Some(ProfileText::PlainString(text)) => Some(text),
            Some(ProfileText::Localizable(texts)) => texts.into_iter().next().map(|text| text.value),
            Some(ProfileText::Description(text)) => Some(text.ascii_string),
            None => None,
        };
        let description = description.unwrap_or_else(|| name.to_owned()).trim_end_matches('\0').to_owned();
        // One step short, so that a reader's rounding cannot pass the limit.
        Ok(Self { icc, description, transform, limit: limit * 255 / 100 - 2, known: Mutex::default() })
    }

    /// The inks of an area or a line. Greys and near-blacks use the black plate alone.
    pub fn of(&self, color: Color) -> Cmyk {
        let (light, dark) = extremes(color);
        match color.cmyk {
            Some(inks) => inks.map(|ink| f32::from(ink) / 100.0),
            None if light < 56 && light - dark <= 20 => BLACK,
            None if light == dark => grey(color),
            None => *self.known.lock().unwrap_or_else(PoisonError::into_inner).entry(color.rgb).or_insert_with(|| {
                let inks = self.convert(&color.rgb);
                [0, 1, 2, 3].map(|plate| f32::from(inks[plate]) / 255.0)
            }),
        }
    }

    /// The inks of text. Small letters blur in four inks, so anything that reads as black or grey uses one.
    pub fn of_text(&self, color: Color) -> Cmyk {
        let (light, dark) = extremes(color);
        match color.cmyk {
            None if light < 80 && light - dark <= 36 => BLACK,
            None if light < 160 && light - dark <= 36 => grey(color),
            _ => self.of(color),
        }
    }

    /// Four bytes of ink for every three of sRGB, within the ink limit.
    pub fn convert(&self, rgb: &[u8]) -> Vec<u8> {
        let mut inks = vec![0; rgb.len() / 3 * 4];
        self.transform.transform(rgb, &mut inks).expect("both buffers hold the same whole number of pixels");
        for (inks, rgb) in inks.chunks_exact_mut(4).zip(rgb.chunks_exact(3)) {
            if rgb == [255; 3] { inks.fill(0) } else { self.restrain(inks) }
        }
        inks
    }

    /// Trades the grey that three colours make for black, and then thins the colours if it must.
    fn restrain(&self, inks: &mut [u8]) {
        let total = |inks: &[u8]| inks.iter().map(|&ink| u32::from(ink)).sum::<u32>();
        let Some(excess) = total(inks).checked_sub(self.limit) else { return };
        let traded =
            [inks[0], inks[1], inks[2], 255 - inks[3]].into_iter().fold(excess.div_ceil(2).min(255) as u8, u8::min);
        inks[..3].iter_mut().for_each(|ink| *ink -= traded);
        inks[3] += traded;
        let (colors, room) = (total(&inks[..3]), self.limit - u32::from(inks[3]));
        if colors > room {
            inks[..3].iter_mut().for_each(|ink| *ink = (u32::from(*ink) * room / colors) as u8);
        }
    }
}

fn extremes(color: Color) -> (u8, u8) {
    let [red, green, blue] = color.rgb;
    (red.max(green).max(blue), red.min(green).min(blue))
}

/// The tint of black that is as light as `color`, taking solid black to be sRGB 35.
fn grey(color: Color) -> Cmyk {
    let [red, green, blue] = color.rgb.map(f32::from);
    [0.0, 0.0, 0.0, ((255.0 - (2.0 * red + 7.0 * green + blue) / 10.0) / 220.0).clamp(0.0, 1.0)]
}
