"""The Gymnasium env, `clawgym.envs.task_env.TaskEnv`, and its registration."""
