// Parses regular expressions with regex-syntax.
fn main() {
    for pattern in [r"(?-u:\w+)@[a-f&&[^c]]{2,5}?|\bx$", "(a|b", "[z-a]", r"é*\x41"] {
        match regex_syntax::Parser::new().parse(pattern) {
            Ok(parsed) => println!("{parsed} {parsed:?}"),
            Err(error) => println!("{error}"),
        }
    }
}
