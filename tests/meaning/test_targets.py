import numpy as np
import pytest

from quartum import QuartumError, Vectors


@pytest.mark.parametrize("name", ["vectors.csv", "vectors.npy"])
def test_the_name_of_another_format_does_not_become_a_folder(name, tmp_path):
    with pytest.raises(QuartumError, match="cannot be written"):
        Vectors(["cat", "dog"], np.eye(2)).save(tmp_path / name)
    assert not (tmp_path / name).exists()
