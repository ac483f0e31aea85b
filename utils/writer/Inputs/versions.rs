// Sorts and matches versions with semver, prints floats with ryu, and unwinds.
use std::collections::BTreeMap;

fn main() {
    let wanted = semver::VersionReq::parse(">=1.2.3, <1.8").unwrap();
    let mut seen = BTreeMap::new();
    for text in ["1.10.0", "1.2.3-rc.1", "1.5.0+b7", "0.9", "01.2.3", "1.2.3"] {
        match semver::Version::parse(text) {
            Ok(version) => drop(seen.insert(version, text.len() as f64 / 7.0)),
            Err(error) => println!("{text}: {error}"),
        }
    }
    let mut buffer = ryu::Buffer::new();
    for (version, ratio) in &seen {
        let big = (version.minor as u128 + 3).pow(30);
        let whole = (ratio * 300.0) as u8;
        let text = buffer.format(ratio.powi(40));
        println!("{version} {} {text} {big} {whole}", wanted.matches(version));
    }
    let caught = std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(seen.len())));
    println!("{:?}", caught.unwrap_err().downcast::<usize>().unwrap());
}
