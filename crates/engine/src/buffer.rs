//! Vectors that are handed from one level to the next, so that a steady batch allocates nothing.
//!
//! Plain vectors are 10% to 20% slower here, and still up to 9% slower with mimalloc.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// Beside the work on more bytes than this, their allocation is not worth saving.
const LARGEST: usize = 1 << 18;
/// The spare vectors that a thread keeps for each type of item.
const MOST_SPARES: usize = 48;

pub(crate) type Spares<T> = RefCell<Vec<Vec<T>>>;

/// A type that has [`Buffer`]s. [`buffered!`] makes it one.
pub(crate) trait Item: Copy + 'static {
    fn spares() -> &'static LocalKey<Spares<Self>>;
}

/// Gives each of some types its own spare vectors.
macro_rules! buffered {
    ($($item:ty),*) => {$(
        impl $crate::buffer::Item for $item {
            #[inline]
            fn spares() -> &'static std::thread::LocalKey<$crate::buffer::Spares<Self>> {
                thread_local! {
                    static SPARES: $crate::buffer::Spares<$item> =
                        const { std::cell::RefCell::new(Vec::new()) };
                }
                &SPARES
            }
        }
    )*};
}

pub(crate) use buffered;

buffered!(
    bool,
    u8,
    i16,
    u16,
    u32,
    u64,
    usize,
    Option<u8>,
    Option<u32>,
    [usize; 2],
    [u32; 2],
    [u32; 3],
    [u32; 4]
);

/// A vector that is kept by its thread when it is dropped, for the next one to use.
///
/// The default one has no memory, and is for what mostly stays empty.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Buffer<T: Item>(Vec<T>);

impl<T: Item> Buffer<T> {
    /// An empty one, with the room that an earlier one grew.
    #[inline]
    pub fn new() -> Self {
        Self(take_spare(0))
    }

    #[inline]
    pub fn filled(item: T, length: usize) -> Self {
        if length * size_of::<T>() > LARGEST {
            // Fresh zeroes take no memory until they are written.
            return Self(vec![item; length]);
        }
        let mut items = take_spare(length);
        items.extend(std::iter::repeat_n(item, length));
        Self(items)
    }

    pub fn copy_of(items: &[T]) -> Self {
        if items.is_empty() {
            return Self::default();
        }
        let mut buffer = Self::new();
        buffer.extend_from_slice(items);
        buffer
    }
}

#[inline(never)]
fn take_spare<T: Item>(room: usize) -> Vec<T> {
    let spare = T::spares().try_with(|spares| spares.borrow_mut().pop());
    let mut items = spare.ok().flatten().unwrap_or_default();
    items.reserve_exact(room);
    items
}

/// By value, so that no buffer's address is taken, and a hot loop can keep it in registers.
#[inline(never)]
fn keep_spare<T: Item>(mut items: Vec<T>) {
    items.clear();
    // A thread that is ending has no spares any more.
    let _ = T::spares().try_with(|spares| {
        let mut spares = spares.borrow_mut();
        if spares.len() < MOST_SPARES && items.capacity() * size_of::<T>() <= LARGEST {
            spares.push(items);
        }
    });
}

impl<T: Item> Drop for Buffer<T> {
    #[inline]
    fn drop(&mut self) {
        if self.0.capacity() > 0 {
            keep_spare(std::mem::take(&mut self.0));
        }
    }
}

impl<T: Item> Default for Buffer<T> {
    #[inline]
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Item> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self::copy_of(self)
    }
}

impl<T: Item> From<Vec<T>> for Buffer<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T: Item> FromIterator<T> for Buffer<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut buffer = Self::new();
        buffer.extend(items);
        buffer
    }
}

impl<'a, T: Item> IntoIterator for &'a Buffer<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<T: Item> Deref for Buffer<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T: Item> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T: Item + std::fmt::Debug> std::fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// A vector of fixed capacity with a conditional push that does not branch, for conditions that the
/// CPU cannot predict.
pub(crate) struct BranchlessVec<T: Item> {
    slots: Buffer<T>,
    length: usize,
}

impl<T: Item + Default> BranchlessVec<T> {
    /// An empty one that will never hold more than `most`.
    #[inline]
    pub fn new(most: usize) -> Self {
        Self { slots: Buffer::filled(T::default(), most + 1), length: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.slots[self.length] = item;
        self.length += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.length = self.length.checked_sub(1)?;
        Some(self.slots[self.length])
    }

    /// Takes the item at `place` out, and moves the last one there.
    #[inline(always)]
    pub fn swap_remove(&mut self, place: usize) -> T {
        self.length -= 1;
        let last = self.slots[self.length];
        std::mem::replace(&mut self.slots[place], last)
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[inline]
    pub fn into_buffer(mut self) -> Buffer<T> {
        self.slots.truncate(self.length);
        self.slots
    }

    /// Those of `items` that are `wanted`, in order.
    #[inline]
    pub fn keep(items: &[T], wanted: impl Fn(T) -> bool) -> Buffer<T> {
        let (mut kept, mut length) = (Buffer::copy_of(items), 0);
        let slots = &mut kept[..];
        for &item in items {
            slots[length] = item;
            length += usize::from(wanted(item));
        }
        kept.truncate(length);
        kept
    }
}

impl<T: Item> Deref for BranchlessVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.length]
    }
}

impl<T: Item> DerefMut for BranchlessVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.length]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_buffer_has_the_memory_of_the_last_and_none_of_its_items() {
        let memory = Buffer::filled(7_u32, 100).as_ptr();
        let next = Buffer::<u32>::new();
        assert_eq!((next.as_ptr(), next.len()), (memory, 0));
    }

    #[test]
    fn a_large_buffer_is_not_kept() {
        drop(Buffer::filled(0_u8, LARGEST + 1));
        assert_eq!(Buffer::<u8>::new().capacity(), 0);
    }
}
