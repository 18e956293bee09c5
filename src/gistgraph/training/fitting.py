"""Fitting a recipe to the training split."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from pytorch_lightning.callbacks import EarlyStopping, ModelCheckpoint, TQDMProgressBar
from pytorch_lightning.loggers import Logger

from gistgraph.errors import SettingsError
from gistgraph.rankers.concept import Concept
from gistgraph.rankers.gcn import Gcn
from gistgraph.rankers.ranker import Learned
from gistgraph.recipe import Recipe
from gistgraph.training.concept_module import set_up_concept
from gistgraph.training.data_module import ClusterDataModule
from gistgraph.training.gcn_module import set_up_gcn
from gistgraph.training.network_module import NetworkModule
from gistgraph.training.progress import on_terminal
from gistgraph.training.settings import EmbeddingSettings, TrainerSettings


class LearningCurve(pl.Callback):
    """The mean training loss and the validation loss at each validation."""

    def __init__(self) -> None:
        self.points: list[dict[str, float]] = []
        self._recent: list[torch.Tensor] = []

    def on_train_batch_end(self, trainer: pl.Trainer, *_: Any, **__: Any) -> None:
        self._recent.append(trainer.callback_metrics["train/loss"].clone())

    def on_validation_end(self, trainer: pl.Trainer, module: pl.LightningModule) -> None:
        if self._recent:
            losses = torch.stack(self._recent).mean().item(), trainer.callback_metrics["val/loss"].item()
            self.points.append({"step": trainer.global_step, "train_loss": losses[0], "val_loss": losses[1]})
        self._recent = []

    def state_dict(self) -> dict[str, Any]:
        return {"points": self.points}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.points = state_dict["points"]


def make_trainer(settings: TrainerSettings, **options: Any) -> pl.Trainer:
    defaults: dict[str, Any] = {
        "devices": 1,
        "logger": False,
        "enable_progress_bar": False,
        "enable_checkpointing": False,
    }
    try:
        return pl.Trainer(accelerator=settings.accelerator, enable_model_summary=False, **defaults | options)
    except (ValueError, pl.utilities.exceptions.MisconfigurationException) as error:
        raise SettingsError(f"trainer: {error}") from error


def fit(
    data: ClusterDataModule,
    settings: TrainerSettings,
    embeddings: EmbeddingSettings,
    folder: Path,
    logger: Logger | None,
) -> tuple[Recipe, list[dict[str, float]]]:
    """The trained recipe and its learning curve."""
    data.fit_graph()
    recipe, curve = data.recipe, LearningCurve()
    if isinstance(recipe.ranker, Gcn):
        module, vocabulary = set_up_gcn(data, embeddings, settings.learning_rate)
        _descend(module, data, settings, folder / "checkpoints", logger, curve)
        learned = Learned(module.weights(), vocabulary)
    elif isinstance(recipe.ranker, Concept):
        network = set_up_concept(data, settings.learning_rate)
        _descend(network, data, settings, folder / "checkpoints", logger, curve)
        learned = Learned(network.weights())
    else:
        learned = recipe.ranker.fit(data.with_references("train"))
    return replace(
        recipe, learned=replace(learned, weights={**recipe.learned.weights, **learned.weights})
    ), curve.points


def _descend(
    module: NetworkModule,
    data: ClusterDataModule,
    settings: TrainerSettings,
    folder: Path,
    logger: Logger | None,
    curve: LearningCurve,
) -> None:
    """Leaves `module` with the weights that validated best. Goes on from last.ckpt if `folder` has one."""
    interval, validating = min(settings.validate_every, settings.max_steps), bool(data.examples["val"])
    best = ModelCheckpoint(folder, "best", "val/loss", save_weights_only=True, enable_version_counter=False)
    # With validation, saving waits for it, so that the checkpoint holds what early stopping has just seen.
    last = ModelCheckpoint(
        folder, "last", every_n_train_steps=None if validating else interval, enable_version_counter=False
    )
    callbacks = [curve, EarlyStopping("val/loss", patience=settings.patience), best, last] if validating else [last]
    trainer = make_trainer(
        settings,
        devices=settings.devices,
        num_nodes=settings.nodes,
        strategy="ddp" if settings.devices * settings.nodes > 1 else "auto",
        use_distributed_sampler=False,
        max_steps=settings.max_steps,
        gradient_clip_val=settings.clip,
        val_check_interval=interval,
        check_val_every_n_epoch=None,
        limit_val_batches=None if validating else 0,
        num_sanity_val_steps=0,
        log_every_n_steps=max(1, interval // 10),
        logger=logger or False,
        callbacks=callbacks + [TQDMProgressBar()] * on_terminal(),
        enable_checkpointing=True,
        enable_progress_bar=on_terminal(),
    )
    data.batch_size, resumed = settings.batch_size, folder / "last.ckpt"
    trainer.fit(module, datamodule=data, ckpt_path=resumed if resumed.is_file() else None, weights_only=True)
    if validating and trainer.is_global_zero:
        module.load_state_dict(torch.load(folder / "best.ckpt", "cpu", weights_only=True)["state_dict"])
