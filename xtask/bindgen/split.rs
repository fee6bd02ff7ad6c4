//! Splits a WebAssembly module in two, so that a page downloads only the part that it calls.
//!
//! The *core* has some of the exports, all that those reach, and the state. The *extras* have the
//! other exports, and import the rest from the core.

use std::collections::HashSet;

use anyhow::Result;
use walrus::passes::gc;
use walrus::{ExportItem, FunctionKind, GlobalKind, ImportKind, ImportedFunction, Module};

/// The name under which the extras import the core's exports.
const CORE: &str = "core";

/// Gives the core and the extras. Each is cut from its own copy, in which all ids have the same indices.
pub(crate) fn split(whole: &[u8], is_core: impl Fn(&str) -> bool) -> Result<[Vec<u8>; 2]> {
    let (mut core, mut extras) = (Module::from_buffer(whole)?, Module::from_buffer(whole)?);
    keep_exports(&mut core, &is_core);
    // Only the core is given the host's functions, so it passes on those that it does not call too.
    for func in core.funcs.iter().filter(|func| matches!(func.kind, FunctionKind::Import(_))) {
        core.exports.add(&name(func.id().into()), func.id());
    }
    gc::run(&mut core);

    keep_exports(&mut extras, |name| !is_core(name));
    import_state(&mut extras);
    import_functions(&mut extras, &core.funcs.iter().map(|func| func.id().index()).collect());
    gc::run(&mut extras);

    let functions = core.funcs.iter().map(|func| ExportItem::Function(func.id()));
    let globals = core.globals.iter().map(|global| ExportItem::Global(global.id()));
    let tables = core.tables.iter().map(|table| ExportItem::Table(table.id()));
    let memories = core.memories.iter().map(|memory| ExportItem::Memory(memory.id()));
    for item in functions.chain(globals).chain(tables).chain(memories) {
        let name = name(item);
        if extras.imports.find(CORE, &name).is_some() && core.exports.get_func(&name).is_err() {
            core.exports.add(&name, item);
        }
    }
    Ok([core, extras].map(|mut module| {
        module.producers.clear();
        module.emit_wasm()
    }))
}

/// What both parts call an item.
fn name(item: ExportItem) -> String {
    match item {
        ExportItem::Function(id) => id.index().to_string(),
        ExportItem::Global(id) => format!("global{}", id.index()),
        ExportItem::Table(id) => format!("table{}", id.index()),
        ExportItem::Memory(id) => format!("memory{}", id.index()),
        ExportItem::Tag(id) => format!("tag{}", id.index()),
    }
}

fn keep_exports(module: &mut Module, is_kept: impl Fn(&str) -> bool) {
    let others = module.exports.iter().filter(|export| !is_kept(&export.name));
    for id in Vec::from_iter(others.map(|export| export.id())) {
        module.exports.delete(id);
    }
}

/// Imports the memory, the tables and the globals, and drops whatever would set them up again.
fn import_state(module: &mut Module) {
    let Module { imports, memories, tables, globals, data, elements, start, .. } = module;
    *imports = Default::default();
    let mut import = |item, kind: ImportKind| imports.add(CORE, &name(item), kind);
    for memory in memories.iter_mut() {
        memory.import = Some(import(memory.id().into(), memory.id().into()));
        memory.data_segments.drain().for_each(|id| data.delete(id));
    }
    for table in tables.iter_mut() {
        table.import = Some(import(table.id().into(), table.id().into()));
        table.elem_segments.drain().for_each(|id| elements.delete(id));
    }
    for id in Vec::from_iter(globals.iter().map(|global| global.id())) {
        globals.get_mut(id).kind = GlobalKind::Import(import(id.into(), id.into()));
    }
    *start = None;
}

/// Imports the functions with these indices. Those of the host must be among them.
fn import_functions(module: &mut Module, indices: &HashSet<usize>) {
    for func in module.funcs.iter_mut().filter(|func| indices.contains(&func.id().index())) {
        let import = module.imports.add(CORE, &name(func.id().into()), func.id());
        func.kind = FunctionKind::Import(ImportedFunction { import, ty: func.ty() });
    }
}
