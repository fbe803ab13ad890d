mod faults;
mod limits;
mod maps;
mod mutations;
mod variants;
