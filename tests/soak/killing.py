"""Running Python with lines as its input, and killing it soon after a prompt."""

import os
import subprocess
import sys
import time

PROMPT = f"Move?{os.linesep}".encode()

_START_SECONDS = 0.15


def kill_after_prompts(rng, arguments, lines, wanted, *, within):
    """Kill Python up to `within` seconds after `wanted` prompts or, if that is 0, as it starts.

    Return how many prompts it had shown by then, and its standard error.
    """
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, *arguments], **pipes) as process:
        process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        process.stdin.flush()
        prompts = 0
        while prompts < wanted and (line := process.stdout.readline()):
            prompts += line == PROMPT
        time.sleep(rng.random() * (within if wanted else _START_SECONDS))
        process.kill()
        prompts += process.stdout.read().count(PROMPT)
        return prompts, process.stderr.read().decode()
