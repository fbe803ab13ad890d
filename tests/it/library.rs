//! The library, as another crate sees it.

use hexpress::{CheckOptions, ExportFormat, ExportOptions, Finish, LoadOptions, Project, Recording};

use crate::support::Desk;

#[test]
fn it_starts_checks_replays_scores_and_exports_a_game() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let desk = Desk::new();
    hexpress::new_scenario(desk.path("mine"), None)?;
    let game = std::thread::spawn({
        let folder = desk.path("mine");
        move || Project::load(folder, &LoadOptions::default())
    });
    let game = game.join().unwrap()?;
    assert_eq!((game.name(), game.title(), game.warnings().is_empty()), ("mine", "Alder Ford", true));

    let mut check = CheckOptions::default();
    check.games = 2;
    let mut report = game.check(&check)?;
    game.save_evidence(&mut report, desk.path("games"), false)?;
    let outcomes = serde_json::to_value(&report)?["simulation"]["outcomes"].take();
    let seen = outcomes.as_array().unwrap().iter().find(|outcome| outcome["witness"].is_string()).unwrap();
    let ending = Recording::open(seen["witness"].as_str().unwrap(), None, &LoadOptions::default())?.replay()?;
    assert_eq!(ending.grade.as_deref(), seen["grade"].as_str());
    assert_eq!(game.score(&Finish::default())?.ending.margin, report.bounds().unwrap().opening);

    let mut export = ExportOptions::default();
    export.out = Some(desk.path("pictures"));
    let exported = game.export(ExportFormat::Svg, &export)?;
    assert!(exported.files.len() > 20 && exported.files.iter().all(|file| exported.folder.join(file).is_file()));
    Ok(())
}
