"""Any game as a PettingZoo environment, for reinforcement learning. It needs the extra `rl`."""

try:
    from trickrules.rl.environment import Env, env
except ModuleNotFoundError as error:
    if str(error.name).partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        f'trickrules.rl needs {error.name}. Install it with: pip install "trickrules[rl]"',
        name=error.name,
    ) from None

__all__ = ["Env", "env"]
