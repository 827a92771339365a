//! Levels as a stack of grids, with what else is known of them in arrays beside it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use engine::grid::Size;
use engine::level::Level;
use engine::level::text::Rating;

use super::files;
use super::files::{HEADER_BYTES, RuleArray, header_bytes, text_bytes};
use crate::format::destination::{OutputFile, Subfolder};
use crate::format::export::Losses;
use crate::format::{ExportError, Exporter};

const ID_LENGTH: usize = 17;

/// The fields that go into arrays, and so are not lost.
const KEPT_FIELDS: [&str; 2] = ["split", "searched"];

pub(crate) struct Writer {
    folder: Subfolder,
    grids_file: Option<PathBuf>,
    grids: Box<dyn OutputFile>,
    indices: Box<dyn OutputFile>,
    ids: Box<dyn OutputFile>,
    /// Begun by the first level that has a cost.
    costs: Option<Box<dyn OutputFile>>,
    /// Each split that came, and for each level the place of its own among them. An array of text is
    /// as wide as its longest item, so these wait for the last level.
    split_names: Vec<String>,
    splits: Vec<u32>,
    /// A number for each level. These are written only if one is not the usual.
    searched: Vec<i8>,
    rules: [Vec<i8>; 5],
    size: Option<Size>,
    count: u64,
    losses: Losses,
}

/// Begins an array, with room for the header that [`finish`] fills in once the count is known.
fn begin(folder: &Subfolder, name: &str) -> io::Result<Box<dyn OutputFile>> {
    let mut file = folder.create(name)?;
    file.write_all(&[0; HEADER_BYTES])?;
    Ok(file)
}

fn finish(file: &mut dyn OutputFile, dtype: &str, shape: &[u64]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(&header_bytes(dtype, shape))?;
    file.flush()
}

impl Writer {
    /// Writes `grids.npy`, `indices.npy` and so on, or `X.npy` and `X.indices.npy` if the grids' file
    /// is given.
    pub fn new(folder: Subfolder, grids_file: Option<&Path>) -> io::Result<Self> {
        let grids = grids_file.unwrap_or(Path::new(files::GRIDS)).to_string_lossy();
        Ok(Self {
            grids: begin(&folder, &grids)?,
            indices: begin(&folder, &files::companion_name(grids_file, files::INDICES))?,
            ids: begin(&folder, &files::companion_name(grids_file, files::IDS))?,
            folder,
            grids_file: grids_file.map(Path::to_owned),
            costs: None,
            split_names: Vec::new(),
            splits: Vec::new(),
            searched: Vec::new(),
            rules: Default::default(),
            size: None,
            count: 0,
            losses: Losses::default(),
        })
    }

    fn begin_companion(&self, name: &str) -> io::Result<Box<dyn OutputFile>> {
        begin(&self.folder, &files::companion_name(self.grids_file.as_deref(), name))
    }

    fn write_costs(&mut self, level: &Level) -> io::Result<()> {
        let ones = || 1_u16.to_le_bytes().repeat(level.size().squares());
        if self.costs.is_none() && !level.costs().is_empty() {
            let mut costs = self.begin_companion(files::COSTS)?;
            let ones = ones();
            for _ in 0..self.count {
                costs.write_all(&ones)?;
            }
            self.costs = Some(costs);
        }
        let Some(array) = &mut self.costs else { return Ok(()) };
        let bytes = match level.costs() {
            [] => ones(),
            costs => costs.iter().flat_map(|cost| cost.get().to_le_bytes()).collect(),
        };
        array.write_all(&bytes)
    }

    fn add_labels(&mut self, level: &Level) {
        let split = level.labels().field("split").unwrap_or_default();
        let place = self.split_names.iter().position(|name| name == split);
        self.splits.push(place.unwrap_or(self.split_names.len()) as u32);
        if place.is_none() {
            self.split_names.push(split.to_owned());
        }
        self.searched.push(level.labels().is_searched().into());
        for (numbers, number) in self.rules.iter_mut().zip(files::rule_numbers(level)) {
            numbers.push(number);
        }
    }

    /// Writes each array of labels that has anything to say.
    fn write_labels(&self) -> io::Result<()> {
        let width = self.split_names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        if width > 0 {
            let mut file = self.begin_companion(files::SPLITS)?;
            for &place in &self.splits {
                file.write_all(&text_bytes(&self.split_names[place as usize], width))?;
            }
            finish(&mut file, &format!("<U{width}"), &[self.count])?;
        }
        let searched =
            (RuleArray { name: files::SEARCHED, dtype: "|b1", usual: 0 }, &self.searched);
        let rules = files::RULE_ARRAYS.into_iter().zip(&self.rules);
        for (RuleArray { name, dtype, usual }, numbers) in [searched].into_iter().chain(rules) {
            if numbers.iter().any(|&number| number != usual) {
                let mut file = self.begin_companion(name)?;
                file.write_all(bytemuck::cast_slice(numbers))?;
                finish(&mut file, dtype, &[self.count])?;
            }
        }
        Ok(())
    }
}

impl Exporter for Writer {
    fn write(&mut self, level: &Level, index: u64, _: Option<Rating>) -> Result<(), ExportError> {
        let size = *self.size.get_or_insert(level.size());
        if size != level.size() {
            return Err(ExportError::MixedSizes { index, found: level.size(), expected: size });
        }
        self.grids.write_all(level.codes())?;
        self.indices.write_all(&index.to_le_bytes())?;
        self.ids.write_all(&text_bytes(&level.id().to_string(), ID_LENGTH))?;
        self.add_labels(level);
        self.write_costs(level)?;
        self.count += 1;
        self.losses.name(level);
        self.losses.fields_but(&KEPT_FIELDS, level);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<String>, ExportError> {
        let (width, height) = self.size.map_or((0, 0), |size| (size.width(), size.height()));
        let shape = [self.count, height.into(), width.into()];
        finish(&mut self.grids, "|u1", &shape)?;
        if let Some(costs) = &mut self.costs {
            finish(costs, "<u2", &shape)?;
        }
        finish(&mut self.indices, "<u8", &[self.count])?;
        finish(&mut self.ids, &format!("<U{ID_LENGTH}"), &[self.count])?;
        self.write_labels()?;
        Ok(self.losses.notes("a NumPy array"))
    }
}
