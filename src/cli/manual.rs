//! `hexpress completions` and `hexpress man`: the command line describing itself.

use clap_complete::Shell;
use clap_mangen::Man;

use super::{Done, Status, console};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hexpress completions bash > ~/.local/share/bash-completion/completions/hexpress")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut cli: clap::Command) -> Done {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "hexpress", &mut script);
        console::result(String::from_utf8_lossy(&script));
        Ok(Status::Done)
    }
}

/// Print the manual page, with every command in it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hexpress man | man -l -")]
pub struct Manual {}

impl Manual {
    pub fn run(self, cli: clap::Command) -> Done {
        console::result(String::from_utf8_lossy(&page(cli).expect("writing to memory cannot fail")));
        Ok(Status::Done)
    }
}

fn page(cli: clap::Command) -> std::io::Result<Vec<u8>> {
    let (mut cli, mut page) = (cli.disable_help_subcommand(true), Vec::new());
    cli.build();
    let man = Man::new(cli.clone());
    for section in
        [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_description_section]
    {
        section(&man, &mut page)?;
    }
    for command in cli.get_subcommands() {
        let (man, mut text) = (Man::new(command.clone()), Vec::new());
        for section in [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section] {
            section(&man, &mut text)?;
        }
        let heading = format!(".SH \"HEXPRESS {}\"\n", command.get_name().to_uppercase());
        page.extend((heading + &String::from_utf8_lossy(&text).replace(".SH ", ".SS ")).bytes());
    }
    man.render_extra_section(&mut page)?;
    Ok(page)
}
