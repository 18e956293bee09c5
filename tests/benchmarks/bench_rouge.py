"""ROUGE-1, -2 and -SU4 with intervals, beside the Perl script, on DPP's published DUC 2004 summaries."""

from pathlib import Path
from runpy import run_path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import timeit

from gistgraph.corpora.jsonl import read_references, read_summary_folder
from gistgraph.evaluation.rouge import RougeSettings
from gistgraph.evaluation.scoring import evaluate
from gistgraph.evaluation.stemming import irregular_forms, stem

# By path, since an installed package named "tests" would hide this folder.
PerlRouge = run_path(str(Path(__file__).parents[1] / "evaluation/perl_rouge.py"))["PerlRouge"]

REPEATS = 5


def score_from_cold(summaries, references):
    stem.cache_clear()
    irregular_forms.cache_clear()
    return evaluate(summaries, references, RougeSettings()).to_dict()


def measure(corpora: Path) -> list[dict]:
    by_id = read_references(corpora / "references/duc2004.jsonl")
    published = read_summary_folder(corpora / "sumrepo_duc2004/SOAsums/DPP", by_id)
    summaries, references = [published[name] for name in by_id], list(by_id.values())
    ours, theirs = [], []
    with TemporaryDirectory() as folder:
        perl = PerlRouge(Path(folder))
        perl.write(summaries, references)
        for _ in range(REPEATS):
            ours.append(timeit(lambda: score_from_cold(summaries, references), number=1))
            theirs.append(timeit(lambda: perl.run("-l", "100", resamples=RougeSettings().resamples), number=1))
    work = f"ROUGE-1, -2 and -SU4 with intervals, {len(summaries)} clusters, no cached stems"
    return [{"work": work, "ours_s": median(ours), "peer": "ROUGE-1.5.5.pl", "peer_s": median(theirs)}]
