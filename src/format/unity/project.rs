//! The files that a Unity project needs: assets, scripts, and the `.meta` files that tie them.

use std::io;

use xxhash_rust::xxh3::xxh3_128;

use super::class::UnityClass;
use super::fill::fill;
use super::scripts::{PACK_SCRIPT, PREAMBLE, SCRIPTS, asset_text};
use super::yaml::{Node, write_members};
use crate::format::destination::Folder;
use crate::format::export::{ExportError, Exporter, Losses, is_numbered};
use crate::format::file_name;
use crate::level::Level;
use crate::level::text::Rating;

const FOLDER_IMPORTER: &str = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n";
const SCRIPT_IMPORTER: &str = "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  \
                               defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n";
const ASSET_IMPORTER: &str =
    "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 11400000\n";

/// The same `kind` and `name` give the same GUID for ever, so that links survive a new export.
fn guid(kind: &str, name: &str) -> String {
    format!("{:032x}", xxh3_128(format!("keymaze/{kind}/{name}").as_bytes()))
}

fn write_meta(folder: &Folder, name: &str, guid: &str, importer: &str) -> io::Result<()> {
    let bundle = "  userData:\n  assetBundleName:\n  assetBundleVariant:\n";
    let meta = format!("fileFormatVersion: 2\nguid: {guid}\n{importer}{bundle}");
    folder.write(&format!("{name}.meta"), meta)
}

fn subfolder(folder: &Folder, name: &str, kind: &str) -> io::Result<Folder> {
    write_meta(folder, name, &guid(kind, name), FOLDER_IMPORTER)?;
    Ok(folder.subfolder(name))
}

/// Whether the file `name` is a script, or belongs to a folder that all packs share.
pub(in crate::format) fn is_shared(name: &str) -> bool {
    name.to_lowercase().starts_with("keymaze")
        && !name.starts_with("Keymaze/Packs/")
        && !is_numbered(name)
}

/// Unity rewrites a `.meta` file, and only the GUID on its second line matters.
pub(in crate::format) fn stands_for(name: &str, old: &[u8], new: &[u8]) -> bool {
    let guid = |bytes| String::from_utf8_lossy(bytes).lines().nth(1).map(str::to_owned);
    old == new || name.ends_with(".meta") && guid(old) == guid(new)
}

pub(in crate::format) struct Writer {
    /// Where the assets go.
    folder: Folder,
    title: String,
    /// The title as part of a file name.
    stem: String,
    class: UnityClass,
    /// Whether the class is keymaze's own, and so has scripts and a pack to go with it.
    is_own: bool,
    written: u64,
    losses: Losses,
}

impl Writer {
    /// Writes for the user's `class` straight into `folder`. For keymaze's own it writes
    /// `Keymaze/Scripts` and `Keymaze/Packs/<title>` there, so that packs share their scripts.
    pub fn new(mut folder: Folder, title: &str, class: Option<UnityClass>) -> io::Result<Self> {
        let (mut stem, is_own) = (file_name::LEVEL.clean(title), class.is_none());
        if stem.is_empty() {
            stem.push_str("levels");
        }
        if is_own {
            let root = subfolder(&folder, "Keymaze", "folder")?;
            let scripts = subfolder(&root, "Scripts", "folder")?;
            for (name, guid, source) in SCRIPTS {
                scripts.write(name, source)?;
                write_meta(&scripts, name, guid, SCRIPT_IMPORTER)?;
            }
            folder = subfolder(&subfolder(&root, "Packs", "folder")?, &stem, "pack folder")?;
        }
        let (title, class) = (title.to_owned(), class.unwrap_or_else(UnityClass::own));
        Ok(Self { folder, title, stem, class, is_own, written: 0, losses: Losses::default() })
    }

    fn level_guid(&self, slot: u64) -> String {
        guid(&format!("level {slot}"), &self.title)
    }

    fn write_asset(&self, name: &str, guid: &str, mut text: String, body: &Node) -> io::Result<()> {
        write_members(&mut text, body.members(), 2);
        let file = format!("{name}.asset");
        self.folder.write(&file, text)?;
        write_meta(&self.folder, &file, guid, ASSET_IMPORTER)
    }
}

impl Exporter for Writer {
    fn write(&mut self, level: &Level, _: u64, rating: Option<Rating>) -> Result<(), ExportError> {
        self.written += 1;
        // Named by slot alone: a second file with the slot's GUID would break the links to it.
        let name = format!("{}-{:03}", self.stem, self.written);
        let body = fill(&self.class, &name, level, rating)?;
        self.class.count_losses(level, &mut self.losses);
        Ok(self.write_asset(&name, &self.level_guid(self.written), PREAMBLE.into(), &body)?)
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        if self.is_own {
            let link = |slot| {
                let guid = Node::Plain(self.level_guid(slot));
                Node::map([
                    ("fileID", Node::plain(11_400_000)),
                    ("guid", guid),
                    ("type", Node::plain(2)),
                ])
            };
            let levels = Node::List((1..=self.written).map(link).collect());
            let body = Node::map([("title", Node::Quoted(self.title.clone())), ("levels", levels)]);
            let text = asset_text(PACK_SCRIPT, &self.stem);
            self.write_asset(&self.stem, &guid("pack", &self.title), text, &body)?;
        }
        Ok(self.losses.notes("this Unity class"))
    }
}
