"""What the trained networks share: the optimiser, the validation loss and the export of weights."""

from abc import abstractmethod

import numpy as np
import pytorch_lightning as pl
import torch
from torch import Tensor, nn
from torch_geometric.data import Batch


class NetworkModule(pl.LightningModule):
    def __init__(self, network: nn.Module, learning_rate: float, seed: int) -> None:
        super().__init__()
        self.network, self.learning_rate, self.seed = network, learning_rate, seed
        self._validation: list[Tensor] = []

    @abstractmethod
    def losses(self, batch: Batch) -> Tensor:
        """One for each cluster of the batch."""

    def weights(self) -> dict[str, np.ndarray]:
        return {name: tensor.detach().cpu().numpy() for name, tensor in self.state_dict().items()}

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), lr=self.learning_rate, fused=True)

    def configure_gradient_clipping(
        self,
        optimizer: torch.optim.Optimizer,
        gradient_clip_val: float | None = None,
        gradient_clip_algorithm: str | None = None,
    ) -> None:
        nn.utils.clip_grad_norm_(self.parameters(), gradient_clip_val or np.inf, foreach=True)

    def training_step(self, batch: Batch, batch_index: int) -> Tensor:
        # Dropout then depends on the step alone, and a resumed run repeats an unbroken one.
        torch.manual_seed(np.random.SeedSequence([self.seed, self.global_step, self.global_rank]).generate_state(1)[0])
        loss = self.losses(batch).mean()
        self.log("train/loss", loss, batch_size=batch.num_graphs, prog_bar=True, sync_dist=True)
        return loss

    def validation_step(self, batch: Batch, batch_index: int) -> None:
        self._validation.append(self.losses(batch))

    def on_validation_epoch_end(self) -> None:
        losses, self._validation = torch.cat(self._validation), []
        has_share = self.global_rank < len(self.trainer.datamodule.examples["val"])  # type: ignore[attr-defined]
        own = torch.stack([losses.sum(), losses.new_tensor(len(losses))]) * has_share
        total, clusters = self.trainer.strategy.reduce(own, reduce_op="sum")
        self.log("val/loss", total / clusters, prog_bar=True, sync_dist=True)
