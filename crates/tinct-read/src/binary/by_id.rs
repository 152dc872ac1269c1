use hashbrown::HashMap;
use spirv::Word;

/// A table with a row for every id. Its size follows that of the module, whatever bound the header
/// claims: only an id that is higher than the module is long costs a hash.
pub(crate) struct ById<T> {
    dense: Vec<T>,
    sparse: HashMap<Word, T>,
    blank: T,
}

impl<T: Copy + Default> ById<T> {
    pub(crate) fn new(dense_ids: usize) -> Self {
        ById { dense: vec![T::default(); dense_ids], sparse: HashMap::new(), blank: T::default() }
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: Word) -> &T {
        self.dense.get(id as usize).unwrap_or_else(|| self.get_sparse(id))
    }

    #[inline(always)]
    pub(crate) fn row(&mut self, id: Word) -> &mut T {
        match self.dense.get_mut(id as usize) {
            Some(row) => row,
            None => Self::sparse_row(&mut self.sparse, id),
        }
    }

    #[cold]
    fn get_sparse(&self, id: Word) -> &T {
        self.sparse.get(&id).unwrap_or(&self.blank)
    }

    #[cold]
    fn sparse_row(sparse: &mut HashMap<Word, T>, id: Word) -> &mut T {
        sparse.entry(id).or_default()
    }
}
