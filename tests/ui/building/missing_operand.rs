use ptx_instructions::ld;
use ptx_instructions::tree::Name;

fn main() {
    ld::Ld::new(ld::Type::F32, Name::new("value"));
}
