import matplotlib.pyplot as plt
import pytest


@pytest.fixture(autouse=True)
def _off_screen():
    plt.switch_backend("agg")
    yield
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    plt.close("all")
