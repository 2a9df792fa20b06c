"""Vector envs that suit chat messages."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import gymnasium as gym
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv, VectorEnv


class _Opaque(VectorEnv[Any, Any, Any]):
    def _add_info(self, vector_infos: dict[str, Any], env_info: dict[str, Any], env_num: int) -> dict[str, Any]:
        # Gymnasium would take a dict apart key by key, and force each value into the type that it met first.
        dicts = {key: value for key, value in env_info.items() if isinstance(value, dict)}
        vector_infos = super()._add_info(vector_infos, env_info | dict.fromkeys(dicts), env_num)
        for key, value in dicts.items():
            vector_infos[key][env_num] = value
        return vector_infos


class _Sync(_Opaque, SyncVectorEnv):
    pass


class _Async(_Opaque, AsyncVectorEnv):
    pass


def make_vector(task_ids: Sequence[str], asynchronous: bool = False, **keywords: Any) -> VectorEnv[Any, Any, Any]:
    """One env for each id, with the keywords of `gym.make`. `infos["message"][i]` is env i's message, whole."""
    specs = [gym.spec(task_id) for task_id in task_ids]
    if not asynchronous:
        return _Sync([partial(gym.make, spec, **keywords) for spec in specs])
    # Without shared memory, Gymnasium's worker forgets to cancel a pending autoreset on `reset`, and drops the next
    # action. So each env resets itself.
    makers = [partial(_resetting_itself, spec, keywords) for spec in specs]
    vector = _Async(makers, shared_memory=False, context="spawn", autoreset_mode=AutoresetMode.DISABLED)
    vector.metadata = vector.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    return vector


def _resetting_itself(spec: EnvSpec, keywords: dict[str, Any]) -> gym.Env[Any, Any]:
    return gym.wrappers.Autoreset(gym.make(spec, **keywords))
