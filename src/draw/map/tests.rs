//! The map's geometry, lettering and ink.

use super::*;
use crate::base::Log;
use crate::canvas::Fonts;
use crate::model::{Scenario, Theme};

#[test]
#[ignore]
fn look() {
    let var = |name: &str| std::env::var(name).unwrap();
    let (scenario, log) = (Scenario::sample(&var("S")), Log::default());
    let theme = Theme::load(&var("T"), &scenario.sources, &log);
    eprintln!("{}", log.finish().unwrap_or_else(|e| e));
    let (theme, fonts) = (theme.unwrap(), Fonts::bundled(scenario.language.as_deref()));
    let studio = Studio::new(&scenario, &theme, &fonts, &log);
    let part = MapPart {
        boxes: vec![("Lost".into(), Some(scenario.sides[0].color)), ("Exited".into(), None)],
        ..MapPart::default()
    };
    let sheet = sheet(&studio, &part).unwrap();
    eprintln!("{} {}", sheet.frame.size, log.finish().unwrap_or_else(|e| e));
    for (index, job) in var("J").split(';').enumerate() {
        let n: Vec<f64> = job.split(',').map(|n| n.parse().unwrap()).collect();
        let mut frame = sheet.frame.clone();
        if n.len() > 1 {
            frame = Frame::new((n[3], n[4]));
            frame.place((-n[1], -n[2]), sheet.frame.clone());
        }
        crate::export::png::save(&frame, &format!("/tmp/hx/scratch/map/{}{index}.png", var("O")), n[0]);
    }
}
