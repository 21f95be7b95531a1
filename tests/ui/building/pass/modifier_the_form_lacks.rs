use ptx_instructions::ld;
use ptx_instructions::tree::Name;

fn main() {
    let (value, address) = (Name::new("value"), Name::new("address"));
    ld::Ld::new(ld::Type::F32, &value, &address).with_weak();
}
