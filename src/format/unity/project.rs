//! The files that a Unity project needs: assets, scripts, and the `.meta` files that tie them.

use std::io;

use engine::level::Level;
use engine::level::text::Rating;
use xxhash_rust::xxh3::xxh3_128;

use super::asset::{PREAMBLE, asset_text};
use super::class::UnityClass;
use super::fill::fill;
use super::scripts::{self, Script};
use super::yaml::{Node, object_name, write_members};
use crate::format::declaring::declares_any;
use crate::format::destination::Subfolder;
use crate::format::export::{Losses, is_numbered};
use crate::format::{ExportError, ExportVersion, Exporter, Style, file_name};

const FOLDER_IMPORTER: &str = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n";
const SCRIPT_IMPORTER: &str = "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  \
                               defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n";
const ASSET_IMPORTER: &str =
    "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 11400000\n";

/// The same `kind` and `name` give the same GUID for ever, so that links survive a new export.
fn guid(kind: &str, name: &str) -> String {
    format!("{:032x}", xxh3_128(format!("keymaze/{kind}/{name}").as_bytes()))
}

fn write_meta(folder: &Subfolder, name: &str, guid: &str, importer: &str) -> io::Result<()> {
    let bundle = "  userData:\n  assetBundleName:\n  assetBundleVariant:\n";
    let meta = format!("fileFormatVersion: 2\nguid: {guid}\n{importer}{bundle}");
    folder.write(&format!("{name}.meta"), meta)
}

fn subfolder(folder: &Subfolder, name: &str, guid: &str) -> io::Result<Subfolder> {
    write_meta(folder, name, guid, FOLDER_IMPORTER)?;
    Ok(folder.subfolder(name))
}

fn write_script(scripts: &Subfolder, Script { name, guid, source }: Script) -> io::Result<()> {
    scripts.write(name, source)?;
    write_meta(scripts, name, guid, SCRIPT_IMPORTER)
}

/// Whether the file `name` is a script, or belongs to a folder that all packs share.
pub(crate) fn is_shared(name: &str) -> bool {
    name.to_lowercase().starts_with("keymaze")
        && !name.starts_with("Keymaze/Packs/")
        && !is_numbered(name)
}

/// Whether the file `name` holds the GUID that a pack's scenes and its own list link to.
pub(crate) fn identifies(name: &str) -> bool {
    name.contains("Keymaze/Packs/") && name.ends_with(".asset.meta")
}

pub(crate) fn is_meta(name: &str) -> bool {
    name.ends_with(".meta")
}

/// The line of a `.meta` file that gives its GUID, if keymaze's own assets link to that. All else in
/// the file is the user's.
pub(crate) fn linked_guid<'a>(name: &str, text: &'a str) -> Option<&'a str> {
    text.lines().nth(1).filter(|_| identifies(name) || name.ends_with(".cs.meta"))
}

/// A `.meta` file holds the user's settings, and the GUID that their scenes link to. It stays, unless
/// keymaze's own assets link to another GUID.
pub(crate) fn is_equivalent(name: &str, old: &[u8], new: &[u8]) -> bool {
    if !is_meta(name) && !name.ends_with(".asset") {
        return false;
    }
    let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(new));
    if is_meta(name) {
        return linked_guid(name, &old) == linked_guid(name, &new);
    }
    // Version 1 left a name that is not ASCII without its quotes.
    let same =
        |(old, new): (&str, &str)| old == new || !old.is_ascii() && new.starts_with("  m_Name: \"");
    old.lines().count() == new.lines().count() && old.lines().zip(new.lines()).all(same)
}

pub(crate) struct Writer {
    /// Where the assets go.
    folder: Subfolder,
    title: String,
    /// The title as part of a file name.
    stem: String,
    class: UnityClass,
    /// Where the scripts go, if the class is keymaze's own. Only then does a pack go with it.
    scripts: Option<Subfolder>,
    /// keymaze's class for levels with mechanics, once one has needed it.
    subclass: Option<UnityClass>,
    /// What each level so far is filed under.
    numbers: Vec<u64>,
    next_number: u64,
    /// Each stretch of levels that have the same chapter, or none, with its length.
    chapters: Vec<(String, usize)>,
    version: ExportVersion,
    losses: Losses,
}

impl Writer {
    /// Writes for the user's class straight into `folder`. For keymaze's own it writes
    /// `Keymaze/Scripts` and `Keymaze/Packs/<title>` there, so that packs share their scripts.
    pub fn new(mut folder: Subfolder, title: &str, style: Style) -> io::Result<Self> {
        let Style { class, version, .. } = style;
        let stem = file_name::of_pack(title);
        let mut scripts = None;
        if class.is_none() {
            let shared = |folder: &Subfolder, name| subfolder(folder, name, &guid("folder", name));
            let root = shared(&folder, "Keymaze")?;
            let scripts = scripts.insert(shared(&root, "Scripts")?);
            for script in scripts::of_every_export(version) {
                write_script(scripts, script)?;
            }
            folder = subfolder(&shared(&root, "Packs")?, &stem, &guid("pack folder", title))?;
        }
        let title = title.to_owned();
        let class = class.unwrap_or_else(UnityClass::own);
        Ok(Self {
            folder,
            title,
            stem,
            class,
            scripts,
            subclass: None,
            numbers: Vec::new(),
            next_number: 1,
            chapters: Vec::new(),
            version,
            losses: Losses::default(),
        })
    }

    /// Assets of the user's class have no folder named after the pack to tell them apart, so their
    /// class and their place count too.
    fn level_guid(&self, number: u64) -> String {
        let scope = if self.scripts.is_some() { String::new() } else { self.class.scope() };
        guid(&format!("level {number}{scope}"), &self.title)
    }

    /// Named by number alone: a second file with its GUID would break the links to it.
    fn asset_name(&self, number: u64) -> String {
        format!("{}-{number:03}", self.stem)
    }

    fn write_asset(&self, name: &str, guid: &str, mut text: String, body: &Node) -> io::Result<()> {
        write_members(&mut text, body.members(), 2);
        let file = format!("{name}.asset");
        self.folder.write(&file, text)?;
        write_meta(&self.folder, &file, guid, ASSET_IMPORTER)
    }

    /// The asset that lists the levels. With chapters it is of a subclass.
    fn write_pack(&self) -> io::Result<()> {
        let link = |number| {
            let guid = Node::plain(self.level_guid(number));
            Node::map([
                ("fileID", Node::plain(11_400_000)),
                ("guid", guid),
                ("type", Node::plain(2)),
            ])
        };
        let title = ("title", Node::Quoted(self.title.as_str().into()));
        let levels = ("levels", Node::List(self.numbers.iter().copied().map(link).collect()));
        let has_chapters = self.chapters.iter().any(|(title, _)| !title.is_empty());
        let (script, body) = if has_chapters && self.version >= ExportVersion::Two {
            (scripts::CAMPAIGN, Node::map([title, levels, ("chapters", self.chapter_list())]))
        } else {
            (scripts::PACK, Node::map([title, levels]))
        };
        let text = asset_text(script.guid, &object_name(&self.stem));
        self.write_asset(&self.stem, &guid("pack", &self.title), text, &body)
    }

    fn chapter_list(&self) -> Node {
        let chapters = self.chapters.iter().scan(0, |next, (title, count)| {
            let first = std::mem::replace(next, *next + count);
            Some(Node::map([
                ("title", Node::Quoted(title.as_str().into())),
                ("first", Node::plain(first)),
                ("count", Node::plain(count)),
            ]))
        });
        Node::List(chapters.collect())
    }
}

impl Exporter for Writer {
    fn write(&mut self, level: &Level, _: u64, rating: Option<Rating>) -> Result<(), ExportError> {
        let (name, guid) = (self.asset_name(self.next_number), self.level_guid(self.next_number));
        self.skip(level)?;
        let class = self.subclass.as_ref().filter(|_| declares_any(level)).unwrap_or(&self.class);
        let body = fill(class, &name, level, rating)?;
        class.count_losses(level, &mut self.losses)?;
        Ok(self.write_asset(&name, &guid, PREAMBLE.into(), &body)?)
    }

    fn skip(&mut self, level: &Level) -> Result<(), ExportError> {
        if let Some(scripts) = &self.scripts
            && self.subclass.is_none()
            && declares_any(level)
        {
            write_script(scripts, scripts::MECHANICS_LEVEL)?;
            self.subclass = Some(UnityClass::own_with_mechanics());
        }
        let chapter = level.labels().field("chapter").unwrap_or_default();
        match self.chapters.last_mut() {
            Some((title, count)) if title == chapter => *count += 1,
            _ => self.chapters.push((chapter.to_owned(), 1)),
        }
        self.numbers.push(self.next_number);
        self.next_number = self.next_number.saturating_add(1);
        Ok(())
    }

    fn files_of(&self, number: u64, _: &Level) -> Vec<String> {
        let asset = self.folder.name_of(&self.asset_name(number));
        vec![format!("{asset}.asset"), format!("{asset}.asset.meta")]
    }

    fn number_next(&mut self, number: u64) {
        self.next_number = number;
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        if self.scripts.is_some() {
            self.write_pack()?;
        }
        Ok(self.losses.notes("this Unity class"))
    }
}
