"""Train a tiny but real set of Stanza models, laid out as Stanza's downloads are."""

import hashlib
import json
from pathlib import Path

from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
from stanza.resources.common import DEFAULT_RESOURCES_VERSION
from stanza.utils.datasets import prepare_tokenizer_data

TREEBANK = Path(__file__).parent / "data" / "parses.conllu"


def train(model_dir):
    folder, work = model_dir / "stanza" / "en", model_dir / "work"
    work.mkdir(parents=True)
    # Stanza leaves out of its vocabularies what occurs fewer than seven times.
    conllu, text, labels, mwt = (
        str(work / name) for name in ("a.conllu", "a.txt", "a.toks", "a.json")
    )
    Path(conllu).write_text(TREEBANK.read_text() * 8)
    sentences = [line[9:] for line in Path(conllu).read_text().splitlines() if "# text" in line]
    Path(text).write_text(" ".join(sentences))
    prepare_tokenizer_data.main([text, conllu, "-o", labels, "-m", mwt])

    def fit(module, name, flags):
        (folder / name).mkdir(parents=True)
        shared = ["--shorthand", "en_tiny", "--save_dir", str(folder / name), "--cpu"]
        module.main([*shared, "--save_name", "tiny.pt", *flags.split()])

    files = f"--train_file {conllu} --eval_file {conllu}"
    network = f"{files} --no_pretrain --no_char --hidden_dim 32 --num_layers 1 --dropout 0"
    network += " --word_dropout 0 --deep_biaff_hidden_dim 32 --max_steps 150 --eval_interval 50"
    fit(
        tokenizer,
        "tokenize",
        f"--txt_file {text} --label_file {labels} --mwt_json_file {mwt} --dev_txt_file {text} "
        f"--dev_label_file {labels} --dev_conll_gold {conllu} --conll_file {work}/out.conllu "
        "--lang en --steps 150 --eval_steps 50 --batch_size 4 --max_seqlen 100 --lr0 0.01",
    )
    fit(mwt_expander, "mwt", f"{files} --gold_file {conllu} --lang en --dict_only")
    fit(tagger, "pos", f"{network} --lang en --lr 0.02")
    fit(lemmatizer, "lemma", f"{files} --dict_only")
    fit(parser, "depparse", f"{network} --lang en --optim adam --lr 0.02")

    models = {path.parent.name: path for path in folder.glob("*/tiny.pt")}
    index = {
        name: {"tiny": {"md5": hashlib.md5(p.read_bytes()).hexdigest()}}
        for name, p in models.items()
    }
    index |= {"lang_name": "English", "packages": {"default": dict.fromkeys(models, "tiny")}}
    # With every checksum right, Stanza downloads nothing; if it tried, it would stay on loopback.
    resources = {"en": index, "url": f"http://127.0.0.1:9/{DEFAULT_RESOURCES_VERSION}"}
    (folder.parent / "resources.json").write_text(json.dumps(resources))
