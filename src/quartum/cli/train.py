"""`quartum train`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from quartum.base.errors import QuartumError, needs_extra
from quartum.cli.console import note, progress_bar
from quartum.cli.options import Encoding, OutputFolder, Seed
from quartum.cli.parameters import Argument, Option
from quartum.formats.equations import read_equations

LOSS_PICTURE = "loss.png"
SHAPE, SCHEDULE = "The network (default: as in the preset)", "Training (default: as in the preset)"


def train(
    equations: Annotated[Path, Argument(metavar="FILE", help="Solved equations: A, B, C and D on each line.")],
    output: OutputFolder,
    validation: Annotated[
        Path | None, Option(metavar="FILE", help="Equations to validate on; without it, some of FILE's are held out.")
    ] = None,
    preset: Annotated[
        Literal["convolution", "paper", "paper-large"],
        Option(help="The shipped design, or the paper's base or large setting."),
    ] = "convolution",
    size: Annotated[
        int | None, Option("--size", "-z", metavar="N", help="Side of the re-sampled matrices.", heading=SHAPE)
    ] = None,
    layers: Annotated[int | None, Option("--layers", "-p", metavar="N", help="Hidden layers.", heading=SHAPE)] = None,
    nodes: Annotated[int | None, Option("--nodes", "-q", metavar="N", help="Nodes in a layer.", heading=SHAPE)] = None,
    resampler: Annotated[
        Literal["overlap", "nearest", "bilinear", "bicubic"] | None,
        Option(help="How matrices are re-sampled.", heading=SHAPE),
    ] = None,
    filters: Annotated[
        Literal["both", "morphology", "diagonal", "none"] | None,
        Option(help="Filters of the inputs.", heading=SHAPE),
    ] = None,
    decoder: Annotated[
        Literal["lattice", "assignment", "greedy"] | None,
        Option(help="How predictions become answers.", heading=SHAPE),
    ] = None,
    epochs: Annotated[int | None, Option(metavar="N", help="Passes over the data.", heading=SCHEDULE)] = None,
    batch_size: Annotated[int | None, Option(metavar="N", help="Equations in a step.", heading=SCHEDULE)] = None,
    learning_rate: Annotated[
        float | None, Option(metavar="RATE", help="The rate at its peak.", heading=SCHEDULE)
    ] = None,
    seed: Seed = 0,
    device: Annotated[str, Option(metavar="cpu|cuda", help="Where to train.")] = "cpu",
    restart: Annotated[bool, Option("--restart", help="Start afresh, though DIR holds an unfinished run.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Train a network on solved equations. After Ctrl-C, the same command resumes.

    Example: `quartum train equations.tsv -o my-network`
    """
    from quartum.formats import checkpoints, store
    from quartum.network.model import KIND
    from quartum.network.train import train_network

    with needs_extra("train"):
        from quartum.plots.losses import loss_picture

    store.check_target(output, KIND, [LOSS_PICTURE])
    try:
        with progress_bar() as progress:
            network = train_network(
                _read_analogies(equations, encoding),
                output=output,
                validation=_read_analogies(validation, encoding) if validation else None,
                preset=preset,
                size=size,
                layers=layers,
                nodes=nodes,
                resampler=resampler,
                filters=filters,
                decoder=decoder,
                epochs=epochs,
                batch_size=batch_size,
                learning_rate=learning_rate,
                seed=seed,
                device=device,
                restart=restart,
                progress=progress,
                report=note,
            )
    except KeyboardInterrupt:
        note("Stopped. Run the same command to resume.")
        if checkpoints.holds_state(checkpoint := output / checkpoints.FOLDER):
            note(f"To solve with the network so far: --method network --model {checkpoint}")
        raise
    store.add_picture(output, KIND, LOSS_PICTURE, loss_picture(network))
    note(f"Saved the network in {output}, with its loss curve. Solve with: --method network --model {output}")


def _read_analogies(path: Path, encoding: str) -> Iterator[tuple[str, ...]]:
    for row in read_equations(path, encoding=encoding, gaps=False, on_note=note):
        if row.error:
            raise row.error
        if len(row.terms) != 4:
            raise QuartumError("it has no fourth term. Training needs A, B, C and D.", path=path, line=row.line)
        yield row.terms
