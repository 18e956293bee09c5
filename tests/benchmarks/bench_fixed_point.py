"""60 iterations of the propagation on a batch of 484 graphs: on two cores, and on a GPU if there is one."""

from itertools import cycle, islice

import torch
from timing import in_turns
from torch_geometric.data import Batch

from gistgraph.corpora.nist import read_nist
from gistgraph.rankers.fixed_point import FixedPoint, LinearSystem
from gistgraph.rankers.ranker import Prepared
from gistgraph.rankers.two_layer import TwoLayer
from gistgraph.text.analysis import analyze
from gistgraph.topics.slda import SentenceLda

GRAPHS = 484


def measure(corpora):
    torch.set_num_threads(2)
    model = SentenceLda(chains=1, burn_in=50)
    texts = [analyze(cluster.documents, cluster.query) for cluster in read_nist("tac2010", corpora)]
    systems = [LinearSystem.of(*TwoLayer().matrices(Prepared(t, 100, None, model.fit(t, 0), model))[0]) for t in texts]
    batch, solve = Batch.from_data_list(list(islice(cycle(systems), GRAPHS))), FixedPoint(0, 60)
    work = f"fixed point, {GRAPHS} graphs of {batch.num_nodes // GRAPHS} nodes, 60 iterations"
    (on_cpu,) = in_turns(lambda: solve(batch), repeats=3)
    yield {"work": f"{work}, on the cpu", "ours_s": on_cpu}
    if torch.cuda.is_available():
        batch = batch.to("cuda")
        (on_gpu,) = in_turns(lambda: solve(batch).iterations.cpu(), repeats=9)
        yield {"work": f"{work}, on the gpu", "ours_s": on_gpu, "peer": "two cores", "peer_s": on_cpu}
