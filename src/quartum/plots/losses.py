"""The loss curve of a network's training."""

from io import BytesIO

from matplotlib.ticker import MaxNLocator, PercentFormatter

from quartum.network.dense import Dense
from quartum.network.model import Network
from quartum.plots.canvas import drawing


def loss_picture(network: Network) -> bytes:
    """A PNG of the training and validation loss, and beside them the validation accuracy."""
    training, validation = network.history["training"], network.history["validation"]
    epochs = [point["epoch"] for point in validation]
    dots = "o" if len(epochs) <= 30 else ""
    png = BytesIO()
    with drawing(png, ".png", (10, 4)) as figure:
        loss, accuracy = figure.subplots(1, 2)
        loss.plot([point["epoch"] for point in training], [point["loss"] for point in training], label="training")
        loss.plot(epochs, [point["loss"] for point in validation], marker=dots, label="validation")
        meaning = "mean squared error" if isinstance(network.design, Dense) else "−log probability of the answer"
        loss.set(title="Loss", ylabel=meaning)
        loss.set_ylim(bottom=0)
        loss.legend()
        accuracy.plot(epochs, [point["accuracy"] for point in validation], marker=dots, color="C1")
        accuracy.set(title=f"Validation accuracy, {network.decoder} decoder", ylim=(0, 1.03))
        accuracy.yaxis.set_major_formatter(PercentFormatter(1))
        for panel in (loss, accuracy):
            panel.set(xlabel="epoch", xlim=(0, 1.02 * max(epochs)))
            panel.xaxis.set_major_locator(MaxNLocator(integer=True))
            panel.grid(alpha=0.3)
    return png.getvalue()
