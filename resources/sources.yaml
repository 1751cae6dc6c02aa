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
  gold:  # annotations that the measures read
    en_gum-ud-dev.conllu:
      url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/3a451c416af52a8102d94be059a0f7b698c53622/en_gum-ud-dev.conllu
      sha256: 581997015a2d878ad49619032d265a9753e1b6b03d75ca18b04a00bb9ee8991d

arxiv:
  url: https://export.arxiv.org/api/query
  queries: ["cat:astro-ph*", "cat:cs.CR", "cat:cs.CV", "cat:cs.IT", "cat:cs.NI", "cat:econ*", "cat:gr-qc", "cat:hep-th", "cat:quant-ph"]
  # A closed window, read oldest first, so that new papers do not shift the pages.
  submitted: ["202504010000", "202603312359"]
  per_query: 2000
  page_size: 500
  seconds_between_requests: 3  # arXiv's terms of use allow no less

# docs/prose.md says what these are, and under which licences.
prose:
  host: https://github.com
  lists: null  # a folder with documents.txt.gz and withheld.txt; null is resources/prose
  genres:  # of two paragraphs that open alike, the one that comes first in this order is kept
    openstax:  # the books are CC BY 4.0 at these commits, and most became non-commercial later
      openstax/osbooks-american-government: &openstax
        commit: d8ce50dc1247652027a7d8216918f78bbc8511ed
        reader: openstax
        paths: ["modules/*/index.cnxml"]
      openstax/osbooks-anatomy-physiology: {<<: *openstax, commit: b0058a743bdd2cc08196abaaa7d5469970c0d80c}
      openstax/osbooks-astronomy: {<<: *openstax, commit: 63157f370b09c06a4cc12832384aaaf4de1ced3b}
      openstax/osbooks-business-ethics: {<<: *openstax, commit: d64573e2807a1e7ba5d7dec8c36cd815a942b5c7}
      openstax/osbooks-chemistry-bundle: {<<: *openstax, commit: 32c719622fbb7a0ca729cd645c1df4cf4e7d5b3a}
      openstax/osbooks-college-physics-bundle: {<<: *openstax, commit: f98d7a792138a6133fe7267d17e70aa04e9ccbed}
      openstax/osbooks-college-success-bundle: {<<: *openstax, commit: 4c04b87eb2753872c2d442fe9736859ddb27bb72}
      openstax/osbooks-entrepreneurship: {<<: *openstax, commit: c1fa2c872ba07dc864c3aeb5a510b08b4f657288}
      openstax/osbooks-introduction-anthropology: {<<: *openstax, commit: 418eedd9bef21ec1a6fa1b472c0d82c084e35c70}
      openstax/osbooks-introduction-business: {<<: *openstax, commit: d296f1422fca5a7151082f51d460840e66a480ba}
      openstax/osbooks-introduction-philosophy: {<<: *openstax, commit: d7bd4f0f520529b3ad83272448a9c2be25c9040a}
      openstax/osbooks-introduction-political-science: {<<: *openstax, commit: 4391e659b98eec43b71e8b3f08241215fb4dd4c4}
      openstax/osbooks-introduction-sociology: {<<: *openstax, commit: d35d5f3bdac40f93607d600134865d4f13ce1f9b}
      openstax/osbooks-life-liberty-and-pursuit-happiness: {<<: *openstax, commit: acb6fbe2744dd112187b6aff5946cfe969410fca}
      openstax/osbooks-microbiology: {<<: *openstax, commit: ecf34dad129d686703780e87ab5aa2e59c577a6a}
      openstax/osbooks-principles-economics-bundle: {<<: *openstax, commit: cd31beb103fffbc09cc81ebfe117d8c40cc12d1a}
      openstax/osbooks-principles-marketing: {<<: *openstax, commit: 40369d8ce3adb160cf8d2cc6528cd00be6a472eb}
      openstax/osbooks-principles-of-management-bundle: {<<: *openstax, commit: a995241fbc161854a1fab15bdd3bec3f98dfd64b}
      openstax/osbooks-psychology: {<<: *openstax, commit: e061043bf2f9e86ace51c4e8dc9555160f60a99d}
      openstax/osbooks-us-history: {<<: *openstax, commit: 046331cfcea0ac1b1a8fd461b3e6aae638845af3}
      openstax/osbooks-world-history: {<<: *openstax, commit: 3e17beda9130380d24be881e6d1942dfcc1be845}
      philschatz/biology-book:
        commit: cf3dc8c0d87f9dc4d0556464a4ac33b58dd9d726
        reader: biology
        paths: ["contents/m*.md"]
    wikipedia:
      jason-feng/wikiVisual:
        commit: 1c0fac92f29f17c1603bfffbe864e0dfdff66897
        reader: wikipedia
        paths: ["text/A?/wiki_*"]
    speeches:
      kfogel/presidential-speeches:
        commit: a4c8b38eeba49703f515a701db03e60417e042e6
        reader: speeches
        paths: ["data/*.txt"]
    medquad:  # folder 2 has lost its paragraph breaks, and 10 to 12 have no answers
      abachaa/MedQuAD:
        commit: 577bd37b96c02d1833b2c9eed2de9f96964e96cb
        reader: medquad
        paths: ["[13-9]_*/*.xml"]
    fairytales:
      uci-soe/FairytaleQAData:
        commit: a24ddc17364666b7c13a425b9970c87368b03417
        reader: fairytales
        paths: ["data-by-origin/section-stories/*/*.csv"]
    standardebooks:
      standardebooks/bertrand-russell_the-problems-of-philosophy: &standardebooks
        commit: 6d2f24b18a4263d7ca43022163cfa9e1f366c9ba
        reader: standardebooks
        paths: ["src/epub/text/chapter-*.xhtml"]
      standardebooks/booker-t-washington_up-from-slavery: {<<: *standardebooks, commit: 07585f67b8e268402e0356b48035f523c10a27d0}
      standardebooks/charles-darwin_the-voyage-of-the-beagle: {<<: *standardebooks, commit: 4ad3b795abbb155e21c100d17d0b4d3ed0e34c8a}
      standardebooks/h-g-wells_the-time-machine: {<<: *standardebooks, commit: 9fd22d612e6ed35cd07a8ed5e3ccdc4856c05088}
      standardebooks/helen-keller_the-story-of-my-life: {<<: *standardebooks, commit: 8bc78df2ae6258bc99cfa8dc939afc83ce4f1b47}
      standardebooks/jack-london_white-fang: {<<: *standardebooks, commit: dd68a8fde9ab9761e2030c21230a02e050c4988a}
      standardebooks/willa-cather_my-antonia: {<<: *standardebooks, commit: 515020190f4cfb4e3239edf70146ee4d36fc4d7c}
    blog18f:
      18F/18f.gsa.gov:
        commit: 0a55c75e6d9bc71c80136a3867dac52356177443
        reader: blog18f
        paths: ["content/posts/*.md"]
    onestop:
      nishkalavallabhi/OneStopEnglishCorpus:
        commit: 37f8db3945cd2f3cc0caafe45674147b224349be
        reader: onestop
        paths: ["Texts-SeparatedByReadingLevel/Adv-Txt/*.txt"]
