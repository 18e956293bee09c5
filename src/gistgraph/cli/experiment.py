"""Hydra's side of `gistgraph train`: composing configs, running jobs, and saying how they went."""

import json
import logging
import os
import re
import sys
import traceback
import warnings
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from gistgraph import atomic
from gistgraph.cli.console import show_warning, tell
from gistgraph.errors import GistgraphError, MissingExtraError, SettingsError, require
from gistgraph.reports.experiments.runs import FAILURE
from gistgraph.training.plan import make_plan
from gistgraph.training.schemas import config_folder, register

if TYPE_CHECKING:
    from gistgraph.training.run import Outcome

_FREE_ON_RESUME = ("trainer", "logger", "cache", "overrides", "choices", "resume")
_ONE_JOB = "hydra.mode=RUN"  # A sweep's job names its experiment, which would otherwise start the whole sweep again.
# Lightning's advice about choices that are deliberate here.
_NOISE = (
    r".*(does not have many workers|exists and is not empty|LeafSpec|resuming from a checkpoint|dataloader is not"
    r" resumable|sync_dist=True|but have no logger|torch\.jit\.script|already in progress|IProgress)"
)


class _JobFailedError(Exception):
    """Carries the sweep's folder from a worker, whose own messages may have gone to a log on another machine."""


def run_hydra(arguments: Sequence[str]) -> None:
    register()
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, where it would print and exit.
    sys.argv = [sys.argv[0], *_expand_resume(list(arguments))]
    try:
        hydra.main(str(config_folder()), "train", version_base="1.3")(_job)()
    except _JobFailedError as error:
        raise GistgraphError(_failures(Path(error.args[0]))) from None
    except BrokenExecutor as error:
        raise GistgraphError("a worker was killed, perhaps for memory; try a lower hydra.launcher.n_jobs") from error
    except RuntimeError as error:
        require(
            '"srun"' not in str(error), "SLURM's srun is not on this machine; hydra/launcher=slurm_local needs none"
        )
        raise
    except (HydraException, OmegaConfBaseException) as error:
        if re.search("Could not (find|load) 'hydra/launcher/submitit", str(error)):
            raise MissingExtraError("slurm") from error
        raise SettingsError(_one_line(error)) from error


def _failures(sweep: Path) -> str:
    jobs = sorted((file.parent.name for file in sweep.glob(f"*/{FAILURE}")), key=lambda name: (len(name), name))
    return f"these jobs failed: #{', #'.join(jobs)}; the cause of each is in {sweep / 'JOB' / FAILURE}"


def _one_line(error: Exception) -> str:
    message = str(error).partition("Config search path")[0].partition("See https")[0]
    if unknown := re.match(r"Could not override '(.*?)'", message):
        return f"{unknown[1]} is not an option of this model and its parts; `--cfg job` lists those that are"
    cause = str(error.__cause__ or "").partition("\n")[0] if message.startswith("Error merging") else ""
    return " ".join(f"{message}{cause and ': '}{cause}".split())


def _expand_resume(arguments: list[str]) -> list[str]:
    """`resume=RUN` stands for that run's own overrides, in its own folder."""
    runs = [argument.removeprefix("resume=") for argument in arguments if argument.startswith("resume=")]
    if not runs:
        return arguments
    folder = Path(runs[0])
    require((folder / "config.yaml").is_file(), f"resume: {folder} is not a run folder (it has no config.yaml)")
    given = {argument.partition("=")[0] for argument in arguments}
    earlier = [o for o in _stored_config(folder)["overrides"] if o.partition("=")[0] not in given]
    rest = [argument for argument in arguments if not argument.startswith("resume=")]
    place = f"hydra.run.dir={json.dumps(str(folder.resolve()), ensure_ascii=False)}"
    return [*earlier, *rest, "resume=true", _ONE_JOB, place]


def _stored_config(folder: Path) -> dict[str, Any]:
    return cast(dict[str, Any], OmegaConf.to_container(OmegaConf.load(folder / "config.yaml")))


def _job(composed: DictConfig) -> None:
    context = HydraConfig.get()
    folder, overrides = Path(context.runtime.output_dir), [o for o in context.overrides.task if o != "resume=true"]
    sweeping = context.mode == RunMode.MULTIRUN
    warnings.showwarning = show_warning
    try:
        config = cast(dict[str, Any], OmegaConf.to_container(composed, resolve=True, throw_on_missing=True))
        choices = {group: choice for group, choice in context.runtime.choices.items() if "/" not in group}
        plan = make_plan(config | {"overrides": overrides, "choices": choices})
        _check_folder(folder, plan.config)
        (folder / FAILURE).unlink(missing_ok=True)
        spread = plan.trains and plan.trainer.devices * plan.trainer.nodes > 1
        require(not (sweeping and spread), "a sweep cannot use DDP: give each job one device, or run the jobs singly")
        # Under DDP Lightning starts this command again, which must then run this one job.
        sys.argv = [sys.argv[0], *_command_words(), *overrides, _ONE_JOB, *["resume=true"] * config["resume"]]
        warnings.filterwarnings("ignore", _NOISE)
        from gistgraph.training.run import run

        for library in ("pytorch_lightning", "lightning_fabric"):
            logging.getLogger(library).setLevel(logging.ERROR)
        if outcome := run(plan, folder, folder.parent.name if sweeping else None):
            _show(outcome, overrides if sweeping else None)
    except Exception as error:
        if not sweeping:
            raise
        _record_failure(folder, f"job {context.job.num} ({' '.join(overrides)}) failed", error)
        raise _JobFailedError(str(folder.parent)) from None


def _record_failure(folder: Path, job: str, error: Exception) -> None:
    expected = isinstance(error, GistgraphError | OSError)
    message = f"{job}: {error if expected else repr(error)}"
    tell(message)
    atomic.write_text(folder / FAILURE, f"{message}\n{'' if expected else traceback.format_exc()}")


def _command_words() -> list[str]:
    return [] if Path(sys.argv[0]).name == "train.py" else ["train"]


def _check_folder(folder: Path, config: dict[str, Any]) -> None:
    """A folder's checkpoints must never meet another experiment's settings."""
    if (folder / "config.yaml").is_file():
        stored = _stored_config(folder)
        changed = [key for key in config if key not in _FREE_ON_RESUME and config[key] != stored.get(key)]
        require(not changed, f"{folder} holds a run with other settings for {', '.join(changed)}")


def _show(outcome: "Outcome", overrides: list[str] | None) -> None:
    lines = [] if overrides is None else [" ".join(overrides)]
    for split, assessment in outcome.assessments.items():
        scores = [
            f"{name} {score['recall']:.2f}" for name, score in assessment.metrics.items() if name.startswith("ROUGE")
        ]
        lines.append(f"{split:<5} {'  '.join(scores) or 'no references'}  ({len(assessment.summaries)} clusters)")
    if outcome.assessments and overrides is None:
        name, summary = next(iter(list(outcome.assessments.values())[-1].summaries.items()))
        lines += ["", "".join(c if c.isprintable() else " " for c in f"{name}: {summary.text}"), ""]
    print("\n".join([*lines, f"run: {outcome.folder}"]), flush=True)
