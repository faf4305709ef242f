//! Imports point one way, in the order that ARCHITECTURE.md gives. Test modules are exempt.

use std::collections::{BTreeMap, BTreeSet};

use syn::{UseTree, visit::Visit};

use crate::support::project;

/// A module's path from the crate's root.
type Module = Vec<String>;
/// For each file, the files that it names.
type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// The paths that a file mentions, and the files that it declares.
#[derive(Default)]
struct Mentions {
    paths: Vec<Vec<String>>,
    children: Vec<String>,
}

impl Mentions {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_tree(prefix, tree)),
            UseTree::Name(name) => self.paths.push(with(&name.ident)),
            UseTree::Rename(rename) => self.paths.push(with(&rename.ident)),
            UseTree::Glob(_) => self.paths.push(prefix.to_vec()),
        }
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    /// `pub(super)` names a path but imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            assert!(item.content.is_none(), "give the module {} a file", item.ident);
            self.children.push(item.ident.to_string());
        }
    }
}

/// Reads `module` and its descendants, with every path made absolute.
fn read(module: Module, paths: &mut BTreeMap<Module, Vec<Module>>) {
    let stem = project("src").join(module.join("/"));
    let file = [stem.with_extension("rs"), stem.join("mod.rs")].into_iter().find(|file| file.exists());
    let mut mentions = Mentions::default();
    mentions.visit_file(&syn::parse_file(&std::fs::read_to_string(file.unwrap()).unwrap()).unwrap());
    let absolute = |path: &Vec<String>| match path.iter().take_while(|&name| name == "super").count() {
        0 => (path[0] == "crate").then(|| path[1..].to_vec()),
        ups => Some([&module[..module.len() - ups], &path[ups..]].concat()),
    };
    let children = mentions.children.iter().map(|child| [&module[..], std::slice::from_ref(child)].concat());
    children.clone().for_each(|child| read(child, paths));
    paths.insert(module.clone(), mentions.paths.iter().filter_map(absolute).chain(children).collect());
}

/// The folders in the first column of the table of modules.
fn documented_order() -> Vec<String> {
    let page = std::fs::read_to_string(project("ARCHITECTURE.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Under `src/`"));
    let first_cells = table
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    first_cells.filter_map(|cell| cell.strip_suffix('/')).map(str::to_owned).collect()
}

fn graph(order: &[String]) -> Graph {
    let mut paths = BTreeMap::new();
    order.iter().for_each(|folder| read(vec![folder.clone()], &mut paths));
    let owner = |from: &Module, path: &Module| {
        let file =
            (1..=path.len()).rev().map(|length| &path[..length]).find(|&file| paths.contains_key(file));
        file.unwrap_or_else(|| panic!("{from:?} takes {path:?} from the crate's root, not from its owner"))
            .to_vec()
    };
    let owners = |(from, named): (&Module, &Vec<Module>)| {
        (from.clone(), named.iter().map(|path| owner(from, path)).filter(|file| file != from).collect())
    };
    paths.iter().map(owners).collect()
}

/// What is left after removing, again and again, each file that imports nothing that is left.
fn entangled(mut graph: Graph) -> Graph {
    let is_leaf = |graph: &Graph, file: &Module| !graph[file].iter().any(|other| graph.contains_key(other));
    while let Some(leaf) = graph.keys().find(|file| is_leaf(&graph, file)).cloned() {
        graph.remove(&leaf);
    }
    graph
}

#[test]
fn folders_import_only_from_earlier_ones() {
    let order = documented_order();
    let entries = std::fs::read_dir(project("src")).unwrap().map(|entry| entry.unwrap());
    let folders: BTreeSet<String> = entries
        .filter(|entry| entry.path().is_dir())
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    assert_eq!(folders, order.iter().cloned().chain(["testing".to_owned()]).collect());

    let rank = |file: &Module| order.iter().position(|folder| *folder == file[0]);
    for (file, imports) in graph(&order) {
        assert_eq!(imports.iter().find(|other| rank(other) > rank(&file)), None, "imported by {file:?}");
    }
}

#[test]
fn no_files_import_one_another() {
    let mut graph = graph(&documented_order());
    assert_eq!(entangled(graph.clone()).keys().collect::<Vec<_>>(), Vec::<&Module>::new());

    let file = |path: &str| path.split('/').map(str::to_owned).collect::<Module>();
    graph.get_mut(&file("board/size")).unwrap().insert(file("board/site"));
    assert!(entangled(graph).contains_key(&file("board/size")));
}
