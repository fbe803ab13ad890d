mod encodings;
mod folders;
mod parsers;
mod templates;
