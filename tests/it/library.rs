//! The library, as another crate sees it.

use hexpress::{
    BuildOptions, CheckOptions, ExportFormat, ExportOptions, Finish, LoadOptions, Part, Project, Recording,
};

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

#[test]
fn memory_gives_the_same_bytes_as_the_disk() -> Result<(), Box<dyn std::error::Error>> {
    let (desk, load) = (Desk::new(), LoadOptions::default());
    let names = hexpress::new_scenario(desk.path("mine"), None)?.files;
    let files = names.iter().map(|name| (format!("./{name}"), std::fs::read(desk.path("mine").join(name)).unwrap()));
    let (in_memory, on_disk) =
        (Project::load_from_memory("mine", files, &load)?, Project::load(desk.path("mine"), &load)?);

    let mut build = BuildOptions::default();
    (build.out, build.only) = (Some(desk.path("out")), vec![Part::Counters, Part::Tables, Part::Cut]);
    let mut export = ExportOptions::default();
    export.out = build.out.clone();
    let (built, kit) = in_memory.build_in_memory(&build)?;
    let (exported, pictures) = in_memory.export_in_memory(ExportFormat::Svg, &export)?;
    assert!(!desk.path("out").exists());

    assert_eq!(built.files, on_disk.build(&build)?.files);
    assert_eq!(exported.files, on_disk.export(ExportFormat::Svg, &export)?.files);
    assert!(kit.len() == built.files.len() + 1 && pictures.keys().eq(&exported.files));
    for (name, bytes) in kit.iter().chain(&pictures) {
        assert!(*bytes == std::fs::read(desk.path("out").join(name))?, "{name}");
    }
    Ok(())
}

#[test]
fn it_proof_reads_the_notes() {
    let files =
        [("scenario.toml", "extends = 'alder-ford@1'\nnotes = 'mine.md'"), ("mine.md", "Text.\n\n![](counter:nobody)")];
    let faults = Project::load_from_memory("mine", files, &LoadOptions::default()).unwrap().proof_read().unwrap_err();
    let fault = faults.iter().next().unwrap();
    assert!(
        fault.message().contains("nobody") && (fault.file(), fault.line()) == (Some("mine.md"), Some(3)),
        "{fault}"
    );
}
