"""Runs the benchmarks and prints one Markdown table. Each bench_*.py has `measure(corpora)`, which gives its rows."""

import argparse
from importlib import import_module
from pathlib import Path

# Whole processes come first: a child's peak memory starts from its parent's, which torch would swell.
NAMES = ["batch", "scale", "rouge", "gibbs", "gcn", "fixed_point"]


def cells(row):
    memory = f", {row['peak_gb']:.2f} GB" if "peak_gb" in row else ""
    peer = (
        [f"{row['peer']}: {row['peer_s']:.3g} s", f"{row['peer_s'] / row['ours_s']:.2f}x"]
        if "peer" in row
        else ["", ""]
    )
    return [row["work"], f"{row['ours_s']:.3g} s{memory}", *peer]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("names", nargs="*", default=NAMES, help=f"any of {', '.join(NAMES)}")
    arguments = parser.parse_args()
    print("| Work | gistgraph | Beside | Ratio |\n|---|---|---|---|")
    for name in arguments.names:
        for row in import_module(f"bench_{name}").measure(arguments.corpora.resolve()):
            print(f"| {' | '.join(cells(row))} |", flush=True)
