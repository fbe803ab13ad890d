//! Rebuilds a release when a built-in scenario or template is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A release has `hexpress.html` inside it, for `export --to web`. This names that file, by its whole path.
    println!("cargo::rerun-if-env-changed=HEXPRESS_EMBED");
    println!("cargo::rustc-check-cfg=cfg(has_page)");
    if std::env::var_os("HEXPRESS_EMBED").is_some() {
        println!("cargo::rustc-cfg=has_page");
    }
    // A debug build with a disk embeds nothing: it reads these folders as it runs.
    if ["CARGO_CFG_DEBUG_ASSERTIONS", "CARGO_FEATURE_CLI"].iter().any(|name| std::env::var_os(name).is_none()) {
        println!("cargo::rerun-if-changed=scenarios");
        println!("cargo::rerun-if-changed=templates");
    }
}
