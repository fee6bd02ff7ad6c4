//! Snapshots of the public API, so that a break shows as a diff.
//!
//! They are read from the source, since rustdoc's JSON changes with every compiler. The lint
//! `unreachable_pub` sees to it that what says `pub` is public.

use std::fs;
use std::path::{Path, PathBuf};

use syn::visit_mut::VisitMut;
use syn::{Attribute, Fields, ImplItem, Item, Meta, UseTree, Visibility, parse_quote};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn is_shown(attributes: &[Attribute], visibility: &Visibility) -> bool {
    let is_hidden = |attribute: &Attribute| matches!(&attribute.meta, Meta::List(list) if list.path.is_ident("doc"));
    matches!(visibility, Visibility::Public(_)) && !attributes.iter().any(is_hidden)
}

/// Leaves only what a caller can depend on.
struct Outline;

impl VisitMut for Outline {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| {
            ["derive", "non_exhaustive", "cfg"].iter().any(|name| attribute.path().is_ident(name))
        });
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.clear();
    }
}

/// The public part of an item. `private` names the types and traits that are not.
fn public(mut item: Item, private: &[String]) -> Option<Item> {
    let is_public = match &mut item {
        Item::Fn(item) => is_shown(&item.attrs, &item.vis),
        Item::Enum(item) => is_shown(&item.attrs, &item.vis),
        Item::Const(item) => is_shown(&item.attrs, &item.vis),
        Item::Trait(item) => is_shown(&item.attrs, &item.vis),
        Item::Use(item) => {
            // One from `self` only passes an item up through a private module.
            is_shown(&item.attrs, &item.vis)
                && !matches!(&item.tree, UseTree::Path(path) if path.ident == "self")
        }
        Item::Mod(item) => is_shown(&item.attrs, &item.vis),
        Item::Struct(item) => {
            if let Fields::Named(fields) = &mut item.fields {
                fields.named = fields
                    .named
                    .iter()
                    .filter(|field| is_shown(&field.attrs, &field.vis))
                    .cloned()
                    .collect();
            }
            is_shown(&item.attrs, &item.vis)
        }
        Item::Impl(item) => {
            let names = |path: &syn::Path| {
                path.segments.iter().any(|part| private.contains(&part.ident.to_string()))
            };
            let is_private = matches!(&*item.self_ty, syn::Type::Path(own) if names(&own.path))
                || item.trait_.iter().any(|of| names(&of.1));
            item.items.retain(|member| match member {
                ImplItem::Fn(member) => is_shown(&member.attrs, &member.vis),
                ImplItem::Const(member) => is_shown(&member.attrs, &member.vis),
                _ => true,
            });
            !is_private
                && is_shown(&item.attrs, &parse_quote!(pub))
                && (item.trait_.is_some() || !item.items.is_empty())
        }
        _ => false,
    };
    Outline.visit_item_mut(&mut item);
    is_public.then_some(item)
}

fn features(name: &str) -> Vec<String> {
    let manifest = fs::read_to_string(format!("../crates/gridwave-{name}/Cargo.toml")).unwrap();
    let table = manifest.lines().skip_while(|&line| line != "[features]").skip(1);
    let shown =
        table.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with(['#', '_']));
    shown.map(|line| format!("// feature {line}\n")).collect()
}

#[test]
fn rust() {
    // These hold nothing but what the crates share among themselves.
    let internal = ["kernel", "padded.rs", "strips.rs", "picture.rs", "pack.rs"];
    for name in ["grid", "bfs", "io", "problems"] {
        let mut paths = files(Path::new(&format!("../crates/gridwave-{name}/src")));
        paths.retain(|path| !path.iter().any(|part| internal.iter().any(|name| part == *name)));
        let items =
            |path: &PathBuf| syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items;
        let private_name = |item| match item {
            Item::Struct(item) if !is_shown(&item.attrs, &item.vis) => Some(item.ident.to_string()),
            Item::Trait(item) if !is_shown(&item.attrs, &item.vis) => Some(item.ident.to_string()),
            _ => None,
        };
        let private: Vec<String> =
            paths.iter().flat_map(items).filter_map(private_name).chain(["Rule".into()]).collect();
        let mut outline = Vec::new();
        for path in &paths {
            // Each judge's items have the same names, so they are told apart by their module.
            let module = path.file_stem().filter(|_| path.parent().unwrap().ends_with("judges"));
            let module =
                module.map(|module| format!("// {}\n", module.display())).unwrap_or_default();
            for item in items(path).into_iter().filter_map(|item| public(item, &private)) {
                outline.push(module.clone() + &prettyplease::unparse(&parse_quote!(#item)));
            }
        }
        outline.sort();
        outline.extend(features(name));
        insta::assert_snapshot!(name, outline.concat());
    }
}

#[test]
fn python() {
    insta::assert_snapshot!(
        fs::read_to_string("../crates/gridwave-py/python/gridwave/_native.pyi").unwrap()
    );
}

/// The source does not show these.
#[test]
fn threads_can_share() {
    use gridwave_bfs::*;

    fn shared<T: Send + Sync + Unpin>() {}
    shared::<(Grid, Moves, CellSet, DistanceMap, Error, Search, Race, Scratch, Table, LiveMap)>();
    shared::<(Path, Escape, Safety, Flow, Nearest, Regions, Matrix, StatePath)>();
    shared::<(gridwave_io::Reader, gridwave_io::Map, gridwave_io::Scene<'_>, gridwave_io::Error)>();
    shared::<(gridwave_problems::Problem, gridwave_problems::Sample<'_>, gridwave_problems::Error)>(
    );
}
