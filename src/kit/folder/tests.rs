use tempfile::TempDir;

use super::*;
use crate::source::testing::{at_and_past, says};

/// Every file under `root` with its text, but for the ledger.
fn listing(root: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.push(format!("{name}/"));
            found.extend(listing(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
        } else if name != ".hexpress-job.json" {
            found.push(format!("{name}={}", fs::read_to_string(entry.path()).unwrap()));
        }
    }
    found.sort();
    found
}

fn run(root: &Path, files: &[(&str, &str)]) -> Result<(), Diagnostic> {
    let folder = Folder::open(root, "job")?;
    files.iter().try_for_each(|(name, text)| folder.add(name, text))?;
    folder.commit()
}

#[test]
fn a_second_run_replaces_its_own_files_and_removes_only_its_own_stale_ones() {
    let root = TempDir::new().unwrap();
    run(root.path(), &[("a", "1"), ("gone/b", "1"), ("edited", "1")]).unwrap();
    fs::write(root.path().join("mine"), "notes").unwrap();
    fs::write(root.path().join("edited"), "2").unwrap();
    run(root.path(), &[("a", "2")]).unwrap();
    assert_eq!(listing(root.path()), ["a=2", "edited=2", "mine=notes"]);
}

#[test]
fn a_strangers_file_or_an_edited_one_stops_the_whole_run() {
    let root = TempDir::new().unwrap();
    run(root.path(), &[("a", "1"), ("b", "1")]).unwrap();
    fs::write(root.path().join("b"), "x").unwrap();
    fs::write(root.path().join("c"), "y").unwrap();
    for (name, why) in [("b", "has been changed"), ("c", "was not written"), ("c/d", "not a plain folder")] {
        let error = run(root.path(), &[("a", "2"), (name, "2")]).unwrap_err();
        assert!(error.message().contains(why), "{error}");
        assert_eq!(listing(root.path()), ["a=1", "b=x", "c=y"]);
    }
}

#[test]
fn a_run_that_fails_leaves_no_trace() {
    let root = TempDir::new().unwrap();
    let folder = Folder::open(&root.path().join("deep/out"), "job").unwrap();
    folder.add("a", "1").unwrap();
    assert!(folder.stream("b", LedgerFacts::new(), &|_| Err(Diagnostic::usage("the disk is full"))).is_err());
    drop(folder);
    assert_eq!(listing(root.path()), [""; 0]);
}

#[test]
fn a_rename_that_fails_takes_back_those_before_it() {
    let root = TempDir::new().unwrap();
    run(root.path(), &[("a", "1"), ("stale", "1")]).unwrap();
    let stage = StagingFolder::new(root.path()).unwrap();
    for name in ["a", "b"] {
        stage.create(name).unwrap().write_all(b"2").unwrap();
    }
    let fault = stage.swap(&["a", "b", "never staged"].map(String::from), &["stale".to_owned()]).unwrap_err();
    says(Diagnostic::from(fault), &["never staged`"]);
    drop(stage);
    assert_eq!(listing(root.path()), ["a=1", "stale=1"]);
}

#[test]
fn fresh_files_never_replace_anything() {
    let root = TempDir::new().unwrap();
    let write = || Folder::fresh(root.path()).and_then(|folder| folder.add("a", "1").and_then(|()| folder.commit()));
    write().unwrap();
    assert!(write().unwrap_err().message().contains("is there already"));
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
}

#[test]
fn neither_a_name_nor_a_ledger_reaches_outside() {
    let desk = TempDir::new().unwrap();
    let root = desk.path().join("out");
    for name in ["../a", "/a", "", "a/../../b"] {
        assert!(run(&root, &[(name, "1")]).is_err(), "{name}");
    }
    run(&root, &[("a", "1")]).unwrap();
    fs::write(desk.path().join("a"), "1").unwrap();
    let ledger = root.join(".hexpress-job.json");
    fs::write(&ledger, fs::read_to_string(&ledger).unwrap().replace("\"a\"", "\"../a\"")).unwrap();
    run(&root, &[]).unwrap();
    assert!(desk.path().join("a").exists());
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let (root, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    std::os::unix::fs::symlink(elsewhere.path(), root.path().join("sub")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path().join("a"), root.path().join("a")).unwrap();
    assert!(run(root.path(), &[("sub/a", "1")]).is_err() && run(root.path(), &[("a", "1")]).is_err());
    assert_eq!(listing(elsewhere.path()), [""; 0]);
}

#[test]
fn a_killed_runs_stage_is_swept_and_a_live_one_is_not() {
    let root = TempDir::new().unwrap();
    fs::create_dir(root.path().join(".hexpress-stage-dead")).unwrap();
    fs::write(root.path().join(".hexpress-stage-dead/lock"), "").unwrap();
    // This one was killed before it had a lock, or while it cleared up.
    #[cfg(unix)]
    fs::create_dir_all(root.path().join(".hexpress-stage-early/new")).unwrap();
    let live = Folder::fresh(root.path()).unwrap();
    live.add("b", "1").unwrap();
    run(root.path(), &[("a", "1")]).unwrap();
    live.commit().unwrap();
    assert_eq!(listing(root.path()), ["a=1", "b=1"]);
}

#[test]
fn a_run_killed_between_its_renames_is_mended_by_the_next() {
    let (root, other) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    run(root.path(), &[("a", "1"), ("b", "1")]).unwrap();
    // What is left of a run that had moved `a` and `added` into place, but not `b` or its ledger.
    run(other.path(), &[("a", "2"), ("added", "2"), ("b", "2")]).unwrap();
    let stage = root.path().join(".hexpress-stage-dead");
    fs::create_dir_all(stage.join("old")).unwrap();
    fs::write(stage.join("lock"), "").unwrap();
    fs::rename(other.path(), stage.join("new")).unwrap();
    for name in ["a", "added"] {
        fs::rename(stage.join("new").join(name), root.path().join(name)).unwrap();
    }
    drop(Folder::open(root.path(), "job").unwrap());
    run(root.path(), &[("a", "3"), ("b", "3")]).unwrap();
    assert_eq!(listing(root.path()), ["a=3", "b=3"]);
}

#[test]
fn a_ledger_is_read_up_to_the_limit() {
    let root = TempDir::new().unwrap();
    let [at, past] = at_and_past(limits::MANIFEST_BYTES, |bytes| {
        File::create(root.path().join(".hexpress-job.json")).unwrap().set_len(bytes as u64).unwrap();
        run(root.path(), &[]).unwrap_err()
    });
    says(at, &["was not written by hexpress"]);
    says(past, &[".hexpress-job.json` is larger than the limit of 64 MiB"]);
}

#[test]
fn the_loser_of_two_runs_at_once_is_told_so_unless_it_made_the_same_files() {
    for earlier in [&[][..], &[("a", "1")]] {
        let root = TempDir::new().unwrap();
        run(root.path(), earlier).unwrap();
        let [loser, twin] = ["2", "3"].map(|text| {
            let folder = Folder::open(root.path(), "job").unwrap();
            folder.add("a", text).unwrap();
            folder
        });
        run(root.path(), &[("a", "3")]).unwrap();
        says(loser.commit().unwrap_err(), &["another run of hexpress wrote to", "run it again"]);
        twin.commit().unwrap();
        assert_eq!(listing(root.path()), ["a=3"]);
    }
}

#[test]
fn a_failed_write_names_its_file_and_its_cause() {
    let root = TempDir::new().unwrap();
    let path = root.path().join("kit.pdf");
    fs::write(&path, "").unwrap();
    for (kind, cause, mend) in [
        (ErrorKind::StorageFull, "kit.pdf`: the disk is full", "make room"),
        (ErrorKind::ResourceBusy, "kit.pdf`: another program has it open", "PDF viewer"),
        (ErrorKind::PermissionDenied, "kit.pdf`: it is open in another program, or protected", "PDF viewer"),
    ] {
        says(unwritable(&path, kind.into()), &[cause, mend]);
    }
    says(unwritable(root.path(), ErrorKind::PermissionDenied.into()), &["permission denied", "you can write to"]);
}

#[cfg(windows)]
#[test]
fn a_file_that_a_viewer_holds_open_is_not_taken_for_an_edited_one() {
    use std::os::windows::fs::OpenOptionsExt;
    let root = TempDir::new().unwrap();
    run(root.path(), &[("a", "1")]).unwrap();
    for sharing in [0, 1] {
        let _viewer = File::options().read(true).share_mode(sharing).open(root.path().join("a")).unwrap();
        says(run(root.path(), &[("a", "2")]).unwrap_err(), &["another program", "PDF viewer"]);
    }
}
