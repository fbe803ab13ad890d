//! Rebuilds a release when a built-in scenario or template is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A debug build embeds nothing: it reads these folders as it runs.
    if std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        println!("cargo::rerun-if-changed=scenarios");
        println!("cargo::rerun-if-changed=templates");
    }
}
