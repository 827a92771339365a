//! `keymaze convert`.

mod folder;
mod target;

use std::fs;
use std::io::Write;
use std::path::{self, Path, PathBuf};

use target::Target::{self, Data, Html};

use super::exit::{Answer, Failure, Outcome};
use super::input::{Input, InputArgs, read_legend};
use super::{console, interrupt};
use crate::format::{Class, Export, ExportError, Exporter, ReadError, Style};
use crate::level::text::{Legend, decode};
use crate::measure::{Rated, rate};
use crate::run::StagedFile;
use crate::view::html::PlayPage;
use crate::words::counted;

/// Move levels between formats
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze convert levels.txt --to json -o levels.json
  keymaze convert my-pack --to unity -o MyGame/Assets
  keymaze convert maze.txt --legend 'X=wall,@=start' --write-legend standard --to text")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The format to write; html is a page to play the levels in
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// A file, or a folder for npy, unity, tiled and many CSV grids [default: stdout]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace files that are there already
    #[arg(long)]
    force: bool,
    /// Write text or CSV in these symbols, or `standard` ones [default: those of --legend]
    #[arg(long, value_name = "LEGEND", allow_hyphen_values = true)]
    write_legend: Option<String>,
    /// Write Unity assets for your own class, as this asset shows it
    #[arg(long, value_name = "ASSET")]
    like: Option<PathBuf>,
    /// The pack's name in Unity, which decides its GUIDs, or on the page [default: the input's]
    #[arg(long)]
    name: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    args.refuse_idle_flags()?;
    let input = args.input.open()?;
    let (style, inputs) = (args.style(&input)?, [input.files(), args.like.as_slice()].concat());
    let Some(path) = args.output.as_deref().filter(|&path| path != "-") else {
        args.stream(input, &mut console::stdout(), style)?;
        return Ok(Answer::Yes);
    };
    // Winding down removes what was staged. A wait on stdin could not be wound down.
    if args.input.files.iter().all(|file| file != "-") {
        interrupt::defer();
    }
    let written = if let Data(to) = args.to
        && is_folder(to, path)?
    {
        folder::write(&args, to, path, &inputs, style, |exporter| args.copy(input, exporter))
    } else {
        let mut file = StagedFile::create(path, args.force, &inputs)?;
        let written = args.stream(input, &mut file, style).map_err(|stop| stop.writing(path))?;
        file.commit()?;
        Ok(written)
    };
    console::note(format!("Wrote {} to {}", counted(written?, "level"), path.display()));
    Ok(Answer::Yes)
}

/// Why copying stopped. A failed write has yet to be tied to the output's path.
enum Stop {
    Failed(Failure),
    Export(ExportError),
}

impl Stop {
    fn writing(self, path: &Path) -> Failure {
        match self {
            Self::Export(ExportError::Io(error)) => Failure::writing(path, error),
            stop => stop.into(),
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Failed(failure) => failure,
            Stop::Export(error) => error.into(),
        }
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Io(error) => error.into(),
            unfit => Self::Input(super::hints::export_error(&unfit)),
        }
    }
}

impl Args {
    fn refuse_idle_flags(&self) -> Result<(), Failure> {
        let (is_unity, is_drawn) =
            (self.to == Data(Export::Unity), matches!(self.to, Data(Export::Text | Export::Csv)));
        let idle = match self {
            Self { like: Some(_), .. } if !is_unity => "--like goes with --to unity",
            Self { name: Some(_), .. } if !is_unity && self.to != Html => {
                "--name goes with --to unity or html"
            }
            Self { write_legend: Some(_), .. } if !is_drawn => {
                "--write-legend goes with --to text or csv"
            }
            _ => return Ok(()),
        };
        Err(Failure::input(format!("{idle}; drop it, or change the format")))
    }

    fn style(&self, input: &Input) -> Result<Style, Failure> {
        let options = input.options();
        // For these, the legend's symbols are tile ids and enum values.
        let has_ids = |file: &PathBuf| file.extension().is_some_and(|e| e == "tmx" || e == "asset");
        let legend = match self.write_legend.as_deref() {
            None if !input.files().iter().any(has_ids) => options.legend.clone(),
            None | Some("standard") => Legend::default(),
            Some(given) => read_legend(given)?,
        };
        let class = self.like.as_deref().map(|path| {
            let bytes = fs::read(path).map_err(|error| Failure::reading(path, error))?;
            let class = Class::like(&decode(&bytes), &options.fields, &options.legend);
            class.map_err(|fault| {
                Failure::from(ReadError::new(&path.to_string_lossy().into(), fault))
            })
        });
        Ok(Style { legend, class: class.transpose()?, grids_file: None })
    }

    fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| super::folder::title(&self.input.files[0]))
    }

    fn stream(&self, input: Input, out: &mut dyn Write, style: Style) -> Result<u64, Stop> {
        let exporter = match self.to {
            Data(to) => {
                to.begin_stream(out, style).ok_or_else(|| Stop::Failed(needs_folder(to)))?
            }
            Html => {
                let solver = super::solver().map_err(Stop::Failed)?;
                Box::new(PlayPage { out, title: self.title(), solver, cards: Vec::new() })
            }
        };
        self.copy(input, exporter)
    }

    /// Writes every level, and returns how many there were.
    fn copy(&self, input: Input, mut exporter: Box<dyn Exporter + '_>) -> Result<u64, Stop> {
        let solver = super::solver().map_err(Stop::Failed)?;
        let holds_rating = !matches!(self.to, Data(Export::Csv | Export::Npy) | Html);
        let mut written = 0;
        for entry in input {
            let entry = interrupt::check().and(entry).map_err(Stop::Failed)?;
            let rated = holds_rating.then(|| rate(&entry.level, solver)).flatten();
            let index = entry.level.labels().index.unwrap_or(entry.position);
            exporter
                .write(&entry.level, index, rated.as_ref().map(Rated::rating))
                .map_err(Stop::Export)?;
            written += 1;
        }
        exporter.finish().map_err(Stop::Export)?.into_iter().for_each(console::warn);
        Ok(written)
    }
}

fn is_folder(to: Export, path: &Path) -> Result<bool, Failure> {
    let is_marked = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
    let is_one_level = path.extension().is_some_and(|e| e == "tmx" || e == "asset");
    match to {
        _ if is_marked => Ok(true),
        Export::Text | Export::Json | Export::Jsonl => Ok(false),
        Export::Csv => Ok(path.extension().is_none() && !path.exists()),
        Export::Unity | Export::Tiled if is_one_level => Err(needs_folder(to)),
        Export::Npy | Export::Unity | Export::Tiled => Ok(true),
    }
}

fn needs_folder(to: Export) -> Failure {
    Failure::input(format!("--to {} writes several files; name a folder with --output", to))
}
