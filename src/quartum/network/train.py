"""Train a network on analogies."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from quartum.base.errors import needs_extra
from quartum.base.progress import Progress, silent
from quartum.formats import checkpoints, store
from quartum.formats.text import PathName
from quartum.network.model import KIND, Network
from quartum.network.presets import make_plan
from quartum.network.training.examples import describe_left_out, prepare


def train_network(
    analogies: Iterable[Sequence[str]],
    *,
    output: PathName | None = None,
    validation: Iterable[Sequence[str]] | None = None,
    preset: str = "convolution",
    size: int | None = None,
    layers: int | None = None,
    nodes: int | None = None,
    resampler: str | None = None,
    filters: str | None = None,
    decoder: str | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    seed: int = 0,
    device: str = "cpu",
    restart: bool = False,
    progress: Progress = silent,
    report: Callable[[str], None] = lambda line: None,
) -> Network:
    """Train on analogies of four terms each. An option left at None is as the preset has it.

    With `output`, the network is saved in that folder, and the same call resumes a run that was stopped.
    `report` is called with a line about the data, and with one after each epoch.
    """
    shape = {"size": size, "layers": layers, "nodes": nodes, "resampler": resampler, "filters": filters}
    plan = make_plan(
        preset, **shape, decoder=decoder, epochs=epochs, batch_size=batch_size, learning_rate=learning_rate, seed=seed
    )
    if output is not None:
        store.check_target(output, KIND)
    with needs_extra("train"):
        from quartum.network.training.learner import find_device
        from quartum.network.training.run import Run
    place = find_device(device)

    examples = prepare(analogies, validation, plan.seed)
    report(f"Training on {len(examples.training):,} analogies, validating on {len(examples.validation):,}.")
    if examples.left_out:
        report(f"Left out: {describe_left_out(examples.left_out)}.")
    checkpoint = None if output is None else Path(output, checkpoints.FOLDER)
    run = Run(plan, examples, place, checkpoint)
    if checkpoint and checkpoints.prepare(checkpoint, KIND) and not restart:
        run.resume()
        report(f"Resuming after {run.epochs_done:.2f} epochs.")
    network = run.finish(progress, report)
    if checkpoint:
        network.save(checkpoint.parent)
        store.remove(checkpoint, KIND)
    return network
