# Where corpora come from when data_dir does not hold them. To use a mirror, copy this file and
# name the copy in the `sources` setting.
files:
  rocstories:
    train.tsv:
      url: https://raw.githubusercontent.com/declare-lab/sentence-ordering/c6524778f60b7093166b3cf5f003b655becef498/data/roc/train.tsv
      git_sha1: ba1d659598ba7a0e7b8e3e9ffe64f5a5c27e85a7  # no SHA-256 is known for it
    valid.tsv:
      url: https://raw.githubusercontent.com/declare-lab/sentence-ordering/c6524778f60b7093166b3cf5f003b655becef498/data/roc/valid.tsv
      sha256: 2b6bfe3cf471a41ec84ecace9c0277591f0cf69f3cc590bb5a3a6e0b3b89a4ae
    test.tsv:
      url: https://raw.githubusercontent.com/declare-lab/sentence-ordering/c6524778f60b7093166b3cf5f003b655becef498/data/roc/test.tsv
      sha256: 258c44ccafeead151abd5834c590afea6a9879443bb46b9c967791bd5e37928b
  toefl:
    toefl.txt:
      url: https://raw.githubusercontent.com/smiles724/TOEFL-Sentence-Insertion-Dataset/9b61eb9754a60a221dfcf200e406217a685d4e41/toefl.txt
      sha256: 551702b6058f6ddc8612f7fa8b6cabac64e14fc9f853a275926a92cd8b4b64b2
  nips:
    train.lower:
      url: https://raw.githubusercontent.com/DeepLearnXMU/NSEG/5e6d623e333766e88c15dc6fa7236bac81d987ea/nips/train.lower
      sha256: d42582368635d0fb423738530c86e7d11e633b191dae5aa380b15e65427124e1
    val.lower:
      url: https://raw.githubusercontent.com/DeepLearnXMU/NSEG/5e6d623e333766e88c15dc6fa7236bac81d987ea/nips/val.lower
      sha256: ce8f232bb4a5becfefab728de6b1f8f20a8d1bc19142335c9e55da7344155401
    test.lower:
      url: https://raw.githubusercontent.com/DeepLearnXMU/NSEG/5e6d623e333766e88c15dc6fa7236bac81d987ea/nips/test.lower
      sha256: c5dfd0728055e738fab11c7915a3498063b8e7dd67c97ccaf75318937f2fc3a0

arxiv:
  url: https://export.arxiv.org/api/query
  queries: ["cat:astro-ph*", "cat:cs.CR", "cat:cs.CV", "cat:cs.IT", "cat:cs.NI", "cat:econ*", "cat:gr-qc", "cat:hep-th", "cat:quant-ph"]
  # A closed window, read oldest first, so that new papers do not shift the pages.
  submitted: ["202504010000", "202603312359"]
  per_query: 2000
  page_size: 500
  seconds_between_requests: 3  # arXiv's terms of use allow no less
