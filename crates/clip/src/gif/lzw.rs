//! GIF's LZW compression, with a dictionary that can say which indices would come for free.

pub(super) const INDEX_BITS: u8 = 8;
const CLEAR_CODE: u16 = 1 << INDEX_BITS;
const END_CODE: u16 = CLEAR_CODE + 1;
const MAX_CODES: usize = 1 << 12;

/// One string of the dictionary, as a node of a trie. Its code is its position.
#[derive(Clone, Copy, Default)]
struct Entry {
    last_index: u8,
    first_child: Option<u16>,
    next_sibling: Option<u16>,
}

pub(super) struct LzwEncoder {
    entries: Vec<Entry>,
    /// The code of the indices that are yet to be written.
    current: Option<u16>,
    bytes: Vec<u8>,
    /// The bits that do not yet fill a byte, and how many they are.
    pending: u32,
    pending_count: u32,
}

impl LzwEncoder {
    pub(super) fn new() -> Self {
        let mut encoder = Self { entries: Vec::new(), current: None, bytes: Vec::new(), pending: 0, pending_count: 0 };
        encoder.reset_dictionary();
        encoder.write(CLEAR_CODE);
        encoder
    }

    /// The indices that lengthen the current string, and so add nothing to the output.
    pub(super) fn continuations(&self) -> impl Iterator<Item = u8> {
        self.children().map(|code| self.entry(code).last_index)
    }

    pub(super) fn push(&mut self, index: u8) {
        let longer = self.children().find(|&code| self.entry(code).last_index == index);
        if let (None, Some(current)) = (longer, self.current) {
            self.write(current);
            self.learn(current, index);
        }
        self.current = longer.or(Some(index.into()));
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        if let Some(current) = self.current {
            self.write(current);
            // A decoder adds an entry for this code too, which may widen the next.
            self.learn(current, 0);
        }
        self.write(END_CODE);
        self.bytes.extend((self.pending_count > 0).then_some(self.pending as u8));
        self.bytes
    }

    fn entry(&self, code: u16) -> Entry {
        self.entries[usize::from(code)]
    }

    fn children(&self) -> impl Iterator<Item = u16> {
        let first = self.current.and_then(|code| self.entry(code).first_child);
        std::iter::successors(first, |&code| self.entry(code).next_sibling)
    }

    /// Adds the string of `prefix` and then `index`, or starts again if the dictionary is full.
    fn learn(&mut self, prefix: u16, index: u8) {
        if self.entries.len() == MAX_CODES {
            self.write(CLEAR_CODE);
            return self.reset_dictionary();
        }
        let code = self.entries.len() as u16;
        let next_sibling = self.entries[usize::from(prefix)].first_child.replace(code);
        self.entries.push(Entry { last_index: index, first_child: None, next_sibling });
    }

    fn reset_dictionary(&mut self) {
        self.entries.clear();
        self.entries.resize(usize::from(END_CODE) + 1, Entry::default());
    }

    /// In as many bits as the highest code so far needs, the lowest first.
    fn write(&mut self, code: u16) {
        self.pending |= u32::from(code) << self.pending_count;
        self.pending_count += (self.entries.len() - 1).ilog2() + 1;
        while self.pending_count >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.pending_count -= 8;
        }
    }
}
