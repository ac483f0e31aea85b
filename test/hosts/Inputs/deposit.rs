//! Without +bmi2 this aborts the back end.
#![feature(link_llvm_intrinsics)]
#![allow(internal_features)]

extern "C" {
    #[link_name = "llvm.x86.bmi.pdep.32"]
    fn pdep(a: u32, b: u32) -> u32;
}

fn main() {
    let n = std::env::args().count() as u32;
    println!("{}", unsafe { pdep(n, n) });
}
