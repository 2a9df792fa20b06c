import gymnasium as gym
import pytest
from playing import spec_of


@pytest.fixture
def make():
    """Makes a toy env, and closes it afterwards."""
    envs = []

    def make(task_id="Toy/payment-001", **keywords):
        module = "toy_tasks.payment" if task_id.startswith("Toy") else "toy_tasks.broken"
        envs.append(gym.make(spec_of(task_id, module), **keywords))
        envs[-1].reset(seed=0)
        return envs[-1]

    yield make
    for env in envs:
        env.close()
