//! Drops the code that describes a panic. In WebAssembly nothing shows that text, and the panic
//! ends in a trap, so the trap alone does the same.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, Module};

/// Parts of the names of the standard library's functions that start a panic.
const PANICS: [&str; 2] = ["panicking", "_fail"];

/// The module must still have its functions' names.
pub(crate) fn trap_at_once(module: &mut Module) {
    let is_panic =
        |name: &str| name.starts_with("core") && PANICS.iter().any(|part| name.contains(part));
    let panics = module.funcs.iter().filter(|func| func.name.as_deref().is_some_and(is_panic));
    let mut panics = Panics(panics.map(|func| func.id()).collect());
    for (_, func) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut panics, func, func.entry_block());
    }
}

struct Panics(HashSet<FunctionId>);

impl VisitorMut for Panics {
    /// Removes a last call that panics, and the instructions that only make its arguments.
    fn end_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        if let [before @ .., (Instr::Call(call), _), (Instr::Unreachable(_), _)] = &block[..]
            && self.0.contains(&call.func)
        {
            let arguments = before.iter().rev().take_while(|(instr, _)| is_pure(instr)).count();
            let call = before.len();
            block.drain(call - arguments..=call);
        }
    }
}

fn is_pure(instr: &Instr) -> bool {
    matches!(instr, Instr::Const(_) | Instr::LocalGet(_) | Instr::Binop(_) | Instr::Load(_))
}
