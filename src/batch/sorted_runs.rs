//! Levels that are too many to sort in memory: sorted runs in one file, merged as they are read.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

const BUFFER: usize = 1 << 16;

/// A level's text and where it belongs.
pub struct Ranked {
    pub rank: u64,
    pub text: Box<[u8]>,
}

impl Ranked {
    /// With what the list that it is in, and the allocator, may add.
    pub fn memory(&self) -> usize {
        self.text.len() + 3 * size_of::<Self>()
    }
}

/// In the file, a level is its rank, its length and its text.
pub struct SortedRuns {
    file: File,
    /// Where each run begins, and how many levels it has.
    runs: Vec<(u64, usize)>,
}

impl SortedRuns {
    pub fn new(file: File) -> Self {
        Self { file, runs: Vec::new() }
    }

    /// Adds `levels`, which are in order.
    pub fn add(&mut self, levels: Vec<Ranked>) -> io::Result<()> {
        self.runs.push((self.file.stream_position()?, levels.len()));
        let mut writer = BufWriter::with_capacity(BUFFER, &self.file);
        for Ranked { rank, text } in levels {
            writer.write_all(bytemuck::cast_slice(&[rank, text.len() as u64]))?;
            writer.write_all(&text)?;
        }
        writer.flush()
    }

    /// All the levels in order. Of equals, those of an earlier run come first.
    pub fn merged(&self) -> io::Result<impl Iterator<Item = io::Result<Ranked>>> {
        let (mut runs, mut heads) = (Vec::new(), BinaryHeap::new());
        for (number, &(position, left)) in self.runs.iter().enumerate() {
            let reader = BufReader::with_capacity(BUFFER, Cursor { file: &self.file, position });
            runs.push(Run { reader, left });
            heads.extend(runs[number].head(number)?);
        }
        Ok(std::iter::from_fn(move || {
            let Reverse((rank, number, length)) = heads.pop()?;
            let (run, mut text) = (&mut runs[number], vec![0; length as usize].into_boxed_slice());
            Some(run.reader.read_exact(&mut text).and_then(|()| {
                heads.extend(run.head(number)?);
                Ok(Ranked { rank, text })
            }))
        }))
    }
}

/// The rank of a run's next level, the number of the run, and the level's length.
type Head = Reverse<(u64, usize, u64)>;

struct Run<'a> {
    reader: BufReader<Cursor<'a>>,
    left: usize,
}

impl Run<'_> {
    fn head(&mut self, number: usize) -> io::Result<Option<Head>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        let mut head = [0_u64; 2];
        self.reader.read_exact(bytemuck::cast_slice_mut(&mut head))?;
        Ok(Some(Reverse((head[0], number, head[1]))))
    }
}

/// One of several places from which a file is read.
struct Cursor<'a> {
    file: &'a File,
    position: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.position))?;
        let count = self.file.read(out)?;
        self.position += count as u64;
        Ok(count)
    }
}
