mod faults;
mod limits;
mod maps;
mod variants;
