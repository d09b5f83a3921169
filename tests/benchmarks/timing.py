"""These helpers measure time and memory, and print the results."""

import re
import time
from pathlib import Path

import numpy as np


def seconds(task, *arguments, **options):
    start = time.perf_counter()
    task(*arguments, **options)
    return time.perf_counter() - start


def spread(times, percentile):
    return (
        f"{np.median(times) * 1000:.1f} ms median,"
        f" {np.percentile(times, percentile) * 1000:.1f} ms at p{percentile}"
    )


def beside(time_taken, floor):
    return f"{time_taken:.2f} s, {time_taken / floor:.2f} times the floor of {floor:.2f} s"


def megabytes(field="VmRSS"):
    """Return one of this process's memory figures. It works only on Linux."""
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) // 1000


def line(name, result):
    print(f"| {name} | {result} |", flush=True)
